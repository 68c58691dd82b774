"""Prints how well wrong labels, new samples and duplicates are found, when they are planted in real data."""

import tempfile
from pathlib import Path

import numpy as np
from cleanlab.filter import find_label_issues
from inspection_studies import HELD_OUT, TUNING, given, made, name_of, sets_in
from PIL import Image
from program import DATA, print_table, samples
from scipy.special import softmax
from sklearn.metrics import f1_score, roc_auc_score

DRAWS = 5


def column(table, name):
    return np.array([float(row[name]) for row in table])


def print_means(title, header, results):
    results = results | {"mean": np.mean(list(results.values()), 0)}
    print_table(title, header, [[name, *(f"{value:.3f}" for value in values)] for name, values in results.items()])


def label_errors(logits, labels, seed, scratch):
    """Changes a tenth of the labels. Returns both finders' F1, and the estimated share."""
    random, classes = np.random.default_rng(seed), logits.shape[1]
    is_changed = random.permutation(len(labels)) < len(labels) // 10
    labels = np.where(is_changed, (labels + random.integers(1, classes, len(labels))) % classes, labels)
    np.savez(scratch / "data.npz", logits=logits, labels=labels)
    summary, table = samples("--data", scratch / "data.npz")
    found = column(table, "likely_label_error"), find_label_issues(labels, softmax(logits, 1), n_jobs=1)
    return *(f1_score(is_changed, flags) for flags in found), summary["label_error_share"]


def compare_label_errors(scratch):
    studies = {name_of(folder): [sets_in(folder)[1][key] for key in ("logits", "labels")] for folder in given()}
    probabilities, labels = sorted(map(np.load, (DATA / "saved-outputs").glob("*.npy")), key=lambda one: -one.ndim)
    studies["text"] = np.log(np.maximum(probabilities, 1e-30)), labels.astype(int)
    results = {
        name: np.mean([label_errors(*study, seed, scratch) for seed in range(DRAWS)], 0)
        for name, study in studies.items()
    }
    print_means("A tenth of the labels changed", ["study", "F1", "cleanlab's F1", "estimated share"], results)


def batch(folder, seed, scratch):
    """Makes a tenth of a batch foreign. Returns both scores' AUROC, the false alarms, and the estimated share."""
    _, test, foreign = sets_in(folder)
    new, ordinary = list(foreign.values())[seed % len(foreign)], len(test["logits"])
    rows = np.random.default_rng(seed).permutation(len(new["logits"]))[: ordinary // 9]
    np.savez(scratch / "data.npz", **{key: np.r_[test[key], new[key][rows]] for key in ("logits", "features")})
    summary, table = samples("--data", scratch / "data.npz", "--reference", folder / "reference.npz", "--seed", seed)
    is_new = np.arange(len(table)) >= ordinary
    areas = [roc_auc_score(is_new, column(table, name)) for name in ("novelty", "batch_novelty")]
    return *areas, np.mean(column(table, "batch_p")[~is_new] <= 0.05), summary["batch"]["new_share"]


def compare_batches(title, folders, scratch):
    results = {name_of(one): np.mean([batch(one, seed, scratch) for seed in range(DRAWS)], 0) for one in folders}
    print_means(title, ["study", "AUROC alone", "AUROC as a batch", "false alarms", "estimated share"], results)


COPIES = {
    "equal.png": lambda image: image,
    "quality 60.jpg": lambda image: image,
    "two thirds.png": lambda image: image.resize([side * 2 // 3 for side in image.size], Image.LANCZOS),
    "enlarged.jpg": lambda image: image.resize([side * 3 // 2 for side in image.size], Image.BICUBIC),
}


def duplicates(pattern, folder):
    """Copies 50 images in each way. Returns how many copies are found, and how many other images are flagged."""
    files = sorted(DATA.glob(pattern))
    folder.mkdir()
    for index, file in enumerate(files):
        (folder / f"{index:05}{file.suffix}").symlink_to(file)
    chosen = np.random.default_rng(0).permutation(len(files))[: 50 * len(COPIES)].reshape(len(COPIES), -1)
    for (name, copy), indices in zip(COPIES.items(), chosen, strict=True):
        for index in indices:
            copy(Image.open(files[index]).convert("RGB")).save(folder / f"copy {index:05} {name}", quality=60)
    _, table = samples("--model", DATA / "cifar10/resnet20.pt", "--data", folder, "--method", "msp", "--no-cache")
    firsts = {row["id"]: row["duplicate_of"].removeprefix("data:") or row["id"] for row in table}
    found = [
        sum(firsts[f"copy {index:05} {name}"] == firsts[f"{index:05}{files[index].suffix}"] for index in indices)
        for name, indices in zip(COPIES, chosen, strict=True)
    ]
    return len(files), *found, sum(first != name for name, first in firsts.items() if not name.startswith("copy"))


def compare_duplicates(scratch):
    patterns = {
        "steel": "inspection/steel/*/*",
        "tiles": "inspection/tiles/*/Imgs/*.jpg",
        "photos": "photos/*.jpg",
        "cifar10": "cifar10/test/*/*",
    }
    rows = [[name, *duplicates(pattern, scratch / name)] for name, pattern in patterns.items()]
    print_table("Copies found, of 50", ["set", "images", *COPIES, "others flagged"], rows)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        compare_label_errors(Path(temporary))
        compare_batches("A tenth of the batch foreign", given() + [made(*one) for one in TUNING], Path(temporary))
        compare_batches("The same on the held-out studies", [made(*one) for one in HELD_OUT], Path(temporary))
        compare_duplicates(Path(temporary))
