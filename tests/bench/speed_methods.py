"""PCBS beside its formula in PyTorch, Mahalanobis with its metrics beside pytorch-ood, and a large fusion."""

import subprocess
import time

import numpy as np
import torch
from program import beside_program, print_table, run


def bells_of(logits, classes):
    """The centres, half widths and powers, for samples that take the classes in turn."""
    by_class = logits.reshape(-1, classes, classes).astype(float)
    low, high = np.quantile(by_class, [0.05, 0.95], axis=0)
    return [
        torch.tensor(part) for part in ((low + high) / 2, (high - low) / 2, 2 * (high - low) / (by_class.max(0) - high))
    ]


def broadcast(logits, bells, chunk):
    centres, widths, powers = bells
    start = time.perf_counter()
    parts = [(1 / (1 + ((some[:, None] - centres) / widths).abs() ** powers)).mean(2) for some in logits.split(chunk)]
    return (time.perf_counter() - start) / len(logits), torch.cat(parts).numpy()


def compare_pcbs(folder, classes=1000, samples=2048):
    random = np.random.default_rng(0)
    labels = np.arange(30 * classes) % classes
    logits = random.normal(0, 2, (len(labels) + samples, classes)).astype(np.float32)
    logits[np.arange(len(logits)), np.arange(len(logits)) % classes] += 12
    reference, data = logits[: len(labels)], logits[len(labels) :]
    np.savez(folder / "reference.npz", logits=reference, labels=labels)
    np.savez(folder / "data.npz", logits=data)
    files = [folder / name for name in ("reference.npz", "data.npz", "own.npy")]
    own = float(subprocess.check_output([beside_program("pcbs_bench"), *files])) / samples

    bells, some = bells_of(reference, classes), torch.tensor(data[:128])
    single = [part.float() for part in bells]
    peers = {chunk: broadcast(some, single, chunk)[0] for chunk in (2, 1, 4, 16, 128)}
    best = min(peers, key=peers.get)
    difference = np.abs(broadcast(some.double(), bells, 1)[1] - np.load(files[2])[:128]).max()
    rows = [
        [name, f"{1000 * own:.3f}", f"{1000 * peers[chunk]:.2f}", f"{peers[chunk] / own:.1f}×", f"{difference:.0e}"]
        for name, chunk in [("a batch of 128", 128), (f"its best batch, {best}", best)]
    ]
    print_table("PCBS, 1,000 classes", ["PyTorch takes", "ms a sample", "PyTorch", "ratio", "from double"], rows)


def compare_mahalanobis(folder, classes=100, width=512):
    from pytorch_ood import detector
    from pytorch_ood.metrics import OODMetrics

    random = np.random.default_rng(0)
    means = random.normal(0, 0.2, (classes, width)).astype(np.float32)
    sets = {}
    for name, count in [("reference", 50_000), ("data", 40_000), ("foreign", 10_000)]:
        labels = np.arange(count) % classes
        features = random.standard_normal((count, width), np.float32) + means[labels] * (4 if name == "foreign" else 1)
        np.savez(folder / f"{name}.npz", logits=features @ means.T, features=features, labels=labels)
        sets[name] = torch.tensor(features), torch.tensor(labels)

    start = time.perf_counter()
    files = [
        part
        for flag, name in [("data", "data"), ("reference", "reference"), ("ood", "foreign")]
        for part in (f"--{flag}", folder / f"{name}.npz")
    ]
    found = run("analyze", *files, "--method", "mahalanobis", "--set", "covariance=plain")
    own = time.perf_counter() - start

    start = time.perf_counter()
    fitted, metrics = detector.Mahalanobis(None).fit_features(*sets["reference"]), OODMetrics()
    for name, label in [("data", 0), ("foreign", -1)]:
        for batch in sets[name][0].split(256):
            metrics.update(fitted.predict_features(batch), torch.full((len(batch),), label))
    auroc = metrics.compute()["AUROC"]
    peer = time.perf_counter() - start
    row = [f"{own:.1f}", f"{peer:.1f}", f"{peer / own:.1f}×", f"{found['ood']['foreign']['auroc']:.5f}, {auroc:.5f}"]
    print_table(
        "Fit, score and metrics, 100,000 × 512 × 100", ["seconds", "pytorch-ood", "ratio", "both AUROCs"], [row]
    )


def time_fusion(folder, samples=10_000):
    random = np.random.default_rng(0)
    models = {
        "birds": [*(f"bird {k}" for k in range(200)), "anything else"],
        "flowers": [*(f"flower {k}" for k in range(102)), "anything else"],
        "things": ["bird", "flower", *(f"thing {k}" for k in range(8))],
    }
    fine = [name for classes in list(models.values())[:2] for name in classes[:-1]]
    (folder / "frame.csv").write_text("class,fine\n" + "".join(f"{name.split()[0]},{name}\n" for name in fine))
    flags = ["--frame", folder / "frame.csv"]
    for name, classes in models.items():
        np.savez(folder / f"{name}.npz", logits=random.normal(0, 3, (samples, len(classes))), classes=classes)
        flags += ["--outputs", folder / f"{name}.npz"]
    start = time.perf_counter()
    found = run("fuse", *flags)
    row = [found["samples"], len(found["frame"]), f"{time.perf_counter() - start:.2f}"]
    print_table("Fusing models of 200, 102 and 10 classes", ["samples", "fine classes", "seconds"], [row])
