"""Reruns the experiments of Xie's thesis with the program's own commands. scripts/reproduce starts it.

Usage: reproduce.py [pcmo] [uci] [evidence]. With no names, it runs all three.
"""

import csv
import gzip
import os
import random
import struct
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import mean

from program import DATA, cifar_outputs, print_table, run

FASHION = Path("/usr/share/datasets/fashion-mnist")
SEEDS = range(3)
EPOCHS = 5
UCI = {
    "Balance Scale": ["balance-scale.data"],
    "Breast Tissue": ["BreastTissue.csv"],
    "Contraceptive": ["cmc.data"],
    "Ecoli": ["ecoli.data"],
    "Haberman": ["haberman.data"],
    "Hayes-Roth": ["hayes-roth.data"],
    "Ionosphere": ["ionosphere.data"],
    "Iris": ["iris.data"],
    "Lung Cancer": ["lung-cancer.data"],
    "Mushroom": ["agaricus-lepiota.data"],
    "SPECT Heart": ["SPECT.train", "SPECT.test"],
    "Wine Red": ["winequality-red.csv"],
}


def fashion_part(folder, name, split, classes, part=slice(None)):
    """Writes some classes of a split as an IDX file, with its labels beside it."""
    pixels = gzip.decompress((FASHION / f"{split}-images-idx3-ubyte.gz").read_bytes())[16:]
    labels = gzip.decompress((FASHION / f"{split}-labels-idx1-ubyte.gz").read_bytes())[8:]
    chosen = [i for i, label in enumerate(labels) if label in classes][part]
    images = folder / f"{name}-images-idx3-ubyte"
    header = struct.pack(">4I", 0x803, len(chosen), 28, 28)
    images.write_bytes(header + b"".join(pixels[784 * i : 784 * (i + 1)] for i in chosen))
    header = struct.pack(">2I", 0x801, len(chosen))
    (folder / f"{name}-labels-idx1-ubyte").write_bytes(header + bytes(labels[i] for i in chosen))
    return images


def train_lenet(data, out, *flags):
    run("train", "--data", data, "--hold-out", 0, "--no-class-weights", "--epochs", EPOCHS, "--out", out, *flags)
    return out


def pcmo(folder):
    training = FASHION / "train-images-idx3-ubyte.gz"
    models = [train_lenet(training, folder / f"lenet{seed}.pt", "--seed", seed) for seed in SEEDS]
    fashion = [
        "--data",
        FASHION / "t10k-images-idx3-ubyte.gz",
        *(part for file in models for part in ("--model", file)),
    ]
    shares = [0, 0.1, 0.2, 0.5]
    rows = []
    for study, flags, methods in [
        ("Fashion-MNIST", fashion, ["pcmo", "energy", "dropout", "ensemble"]),
        ("CIFAR-10", cifar_outputs(), ["pcmo", "energy"]),
    ]:
        normalised = [["pcmo", "--set", f"normalisation={name}"] for name in ("max", "softmax")]
        for method in [[name] for name in methods] + normalised:
            kept = [
                run("analyze", *flags, "--method", *method, "--reject", share)["reject"]["kept"] for share in shares
            ]
            name = ", ".join(method[::2]).replace("normalisation=", "")
            rows.append([study, name, *(f"{scores['ada']:.3f}" for scores in kept), f"{kept[0]['ac']:.2f}"])
    header = ["data", "method", *(f"ADA at {share:.0%}" for share in shares), "AC at 0%"]
    print_table("PCMO against energy, dropout and ensembles, by the share rejected", header, rows)


def read_table(files, folder):
    """As the program reads it, with the class last."""
    rows = []
    for file in files:
        run("analyze", "--data", DATA / "tables" / file, "--out", folder)
        with open(folder / "samples.csv", newline="") as table:
            rows += [[*(cell or "?" for cell in row[2:]), row[1]] for row in list(csv.reader(table))[1:]]
    return rows


def uci_split(rows, seed, folder):
    """Returns ADA and AC with a tenth rejected, for each of the four methods."""
    rows = random.Random(seed).sample(rows, len(rows))
    cut = round(0.7 * len(rows))
    training, test, classes = (folder / f"{name}{seed}.csv" for name in ("training", "test", "classes"))
    classes = classes.with_suffix(".txt")
    classes.write_text("\n".join(sorted({f"is {row[-1]}" for row in rows})))
    for file, part in [(training, rows[:cut]), (test, rows[cut:])]:
        with open(file, "w", newline="") as table:
            header = [*(f"a{i}" for i in range(len(rows[0]) - 1)), "class"]
            csv.writer(table).writerows([header, *([*row[:-1], f"is {row[-1]}"] for row in part)])

    def scores(model, *method):
        study = ["--model", model, "--data", test, "--reference", training, "--table-kind", "attributes"]
        kept = run("analyze", *study, "--reject", 0.1, "--method", *method)["reject"]["kept"]
        return kept["ada"], kept["ac"]

    plain, centred = folder / f"plain{seed}.pt", folder / f"centred{seed}.pt"
    for model, loss in [(plain, "cross-entropy"), (centred, "contrastive-center")]:
        flags = ["--classes", classes, "--hold-out", 0, "--dropout", 0, "--loss", loss, "--seed", seed]
        run("train", "--data", training, "--no-class-weights", *flags, "--out", model)
    return [
        scores(plain, "pcbs"),
        scores(centred, "pcbs"),
        scores(plain, "pcmo"),
        scores(plain, "softmax", "--rule", "owa"),
    ]


def uci(folder):
    def one_set(name):
        own = folder / name
        rows = read_table(UCI[name], own)
        return [uci_split(rows, seed, own) for seed in SEEDS]

    def cells(splits):
        return [f"{mean(s[i][0] for s in splits):.3f} ({mean(s[i][1] for s in splits):.2f})" for i in range(4)]

    with ThreadPoolExecutor(os.cpu_count()) as pool:
        results = dict(zip(UCI, pool.map(one_set, UCI), strict=True))
    results["mean"] = [split for splits in results.values() for split in splits]
    header = ["set", "PCBS", "PCBS, contrastive-center", "PCMO", "OWA"]
    print_table("ADA (and AC) with 10% rejected", header, [[name, *cells(splits)] for name, splits in results.items()])


def evidence(folder):
    seen, unseen = range(5), range(5, 10)
    training = fashion_part(folder, "training", "train", seen)
    test = fashion_part(folder, "test", "t10k", seen)
    foreign = fashion_part(folder, "unseen", "t10k", unseen)
    attacked = fashion_part(folder, "attacked", "t10k", seen, slice(1000))
    steps = [0.02, 0.05, 0.1, 0.2]
    rows, attacks = [], []
    for loss, method in [("cross-entropy", "msp"), ("edl", "edl"), ("slue", "slue")]:
        figures, under = [], []
        for seed in SEEDS:
            model = train_lenet(training, folder / f"{loss}.pt", "--loss", loss, "--seed", seed)
            fit = folder / "fit.npz"
            flags = ["--method", method, "--reject", 0.1, "--save-fit", fit]
            clean = run("analyze", "--model", model, "--data", test, "--ood", foreign, *flags)
            [found] = clean["ood"].values()
            figures.append([clean["accuracy"], clean["reject"]["extended_accuracy"], found["entropy"], found["auroc"]])
            study = ["--model", model, "--data", attacked, "--use-fit", fit]
            results = [run("analyze", *study, "--attack", step) for step in steps]
            under.append([(r["accuracy"], r["reject"]["extended_accuracy"], r["entropy"]) for r in results])
        rows.append([loss, *(f"{mean(column):.3f}" for column in zip(*figures, strict=True))])
        by_step = zip(*under, strict=True)
        attacks.append([loss, *(", ".join(f"{mean(c):.2f}" for c in zip(*s, strict=True)) for s in by_step)])
    header = ["loss", "accuracy", "extended accuracy", "entropy on unseen", "AUROC"]
    print_table("Five seen and five unseen classes of Fashion-MNIST", header, rows)
    print_table("Accuracy, extended accuracy and entropy under FGSM", ["loss", *(f"ε = {s}" for s in steps)], attacks)


if __name__ == "__main__":
    experiments = {"pcmo": pcmo, "uci": uci, "evidence": evidence}
    names = sys.argv[1:] or list(experiments)
    if not set(names) <= set(experiments):
        sys.exit(__doc__)
    if not (DATA / "tables").exists() and names != ["evidence"]:
        sys.exit("The UCI tables and CIFAR-10 outputs are not there; see docs/development.md.")
    with tempfile.TemporaryDirectory() as scratch:
        os.environ.update(XDG_CACHE_HOME=scratch, XDG_STATE_HOME=scratch)
        for name in names:
            experiments[name](Path(scratch))
