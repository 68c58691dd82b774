"""The table of docs/results.md on what to label next: `suggest` beside random labels and scikit-activeml's strategies.

A scripted labeller answers from the true classes. Every strategy is judged by the program's own head, on a third of the
images that it was never offered.
"""

import subprocess
import tempfile
import warnings
from pathlib import Path

import numpy as np
from program import BUILD, DATA, PROGRAM, print_table, run, samples
from skactiveml import pool
from skactiveml.classifier import SklearnClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import balanced_accuracy_score

SEEDS = range(5)
# The side of the images, the labels in each round, and the numbers of labels to report.
SETS = {"steel": (126, 6, [24, 48, 96]), "tiles": (154, 12, [72, 144, 216, 288])}
WITH_MODEL = {
    "margin": lambda **options: pool.UncertaintySampling(method="margin_sampling", **options),
    "BADGE": pool.Badge,
    "CLUE": pool.Clue,
    "DropQuery": pool.DropQuery,
    "FALCUN": pool.Falcun,
}
WITHOUT_MODEL = {
    "CoreSet": pool.CoreSet,
    "MaxHerding": pool.MaxHerding,
    "ProbCover": pool.ProbCover,
    "TypiClust": pool.TypiClust,
}


def features_of(name):
    """Returns DINOv2-small's features as the program gives them, and the true classes."""
    folder = BUILD / "studies" / f"labelling-{name}"
    if not (folder / "outputs.npz").exists():
        model = folder / "dinov2.pt"
        command = [PROGRAM, "import", "facebook/dinov2-small", "--size", str(SETS[name][0]), "--fit", "squash"]
        subprocess.run([*command, "--out", model], check=True, capture_output=True)
        run("analyze", "--model", model, "--data", DATA / "inspection" / name, "--no-folder-labels", "--out", folder)
    saved = np.load(folder / "outputs.npz")
    classes = [Path(path).parents[name == "tiles"].name for path in saved["paths"]]
    return saved["features"], np.unique(classes, return_inverse=True)[1]


def known(labels, chosen, unknown=-1):
    some = np.full(len(labels), unknown)
    some[chosen] = labels[chosen]
    return some


def by_suggest(features, labels, step, total, seed, file):
    chosen = []
    while len(chosen) < total:
        np.savez(file, features=features, labels=known(labels, chosen))
        chosen += map(int, run("suggest", "--data", file, "--count", step, "--seed", seed)["ids"])
    return chosen


def by_peer(name, features, labels, step, total, seed):
    points = features / np.linalg.norm(features, axis=1, keepdims=True)
    points -= points.mean(0)
    strategy = (WITH_MODEL | WITHOUT_MODEL)[name](random_state=seed)
    head = SklearnClassifier(LogisticRegression(C=100, class_weight="balanced"), classes=np.unique(labels))
    chosen = []
    while len(chosen) < total:
        model = {"estimator" if name == "CLUE" else "clf": head} if name in WITH_MODEL else {}
        chosen += list(strategy.query(points, known(labels, chosen, np.nan), batch_size=step, **model))
    return chosen


def accuracy(features, labels, chosen, unseen, file):
    np.savez(file, features=features, labels=known(labels, chosen))
    answers = np.array([int(row["top"]) for row in samples("--data", file, "--method", "msp")[1]])
    return 100 * balanced_accuracy_score(labels[unseen], answers[unseen])


def compare(name, file):
    features, labels = features_of(name)
    _, step, budgets = SETS[name]
    results = {}
    for seed in SEEDS:
        unseen, offered = np.split(np.random.default_rng(seed).permutation(len(labels)), [len(labels) // 3])
        task = features[offered], labels[offered], step, budgets[-1], seed
        orders = {"`suggest`": by_suggest(*task, file), "random": list(range(budgets[-1]))}
        orders |= {peer: by_peer(peer, *task) for peer in WITH_MODEL | WITHOUT_MODEL}
        for strategy, order in orders.items():
            scores = [accuracy(features, labels, offered[order[:budget]], unseen, file) for budget in budgets]
            results.setdefault(strategy, []).append(scores)
    rows = [[strategy, *np.mean(scores, 0).round(1)] for strategy, scores in results.items()]
    print_table(f"{name}: balanced accuracy by labels, mean of {len(SEEDS)} seeds", ["strategy", *budgets], rows)


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    with tempfile.TemporaryDirectory() as scratch:
        for name in SETS:
            compare(name, Path(scratch) / "features.npz")
