"""How soon the window follows a label, beside scikit-learn's fit of the same head."""

import os
import subprocess
import time

import numpy as np
from program import beside_program, print_table
from sklearn.linear_model import LogisticRegression

SAMPLES, LABELS, CLASSES = 10_000, 500, 6


def peer_seconds(features, labels):
    times = []
    for _ in range(9):
        start = time.perf_counter()
        points = (features - features.mean(0)) / np.sqrt((features**2).sum(1).mean())
        head = LogisticRegression(C=100, class_weight="balanced", max_iter=1000).fit(points[:LABELS], labels[:LABELS])
        head.predict_proba(points)
        times.append(time.perf_counter() - start)
    return np.median(times)


def time_refit(folder):
    rows = []
    for width in (384, 512):
        random = np.random.default_rng(0)
        labels = random.integers(0, CLASSES, SAMPLES)
        # The classes overlap among 32 directions that hold most of the variance, as a backbone's do.
        hidden = random.normal(0, 0.6, (CLASSES, 32))[labels] + random.standard_normal((SAMPLES, 32))
        features = hidden @ random.standard_normal((32, width)) + random.normal(5, 2, (SAMPLES, width))
        features = features.astype(np.float32)
        np.savez(folder / f"{width}.npz", features=features)
        np.savez(folder / "truth.npz", features=features[:, :1], labels=labels)
        command = [beside_program("label_bench"), folder / f"{width}.npz", folder / "truth.npz", str(LABELS)]
        printed = subprocess.check_output(command, env=os.environ | {"XDG_STATE_HOME": str(folder)}, text=True)
        times = np.loadtxt(printed.splitlines())
        last = times[-50:]
        figures = [np.median(last[:, 0]), last[:, 0].max(), times[:, 0].max(), np.median(last[:, 1])]
        rows.append([width, *(round(1000 * seconds) for seconds in [*figures, peer_seconds(features, labels)])])
    header = ["features", "median", "worst", "worst of all 500", "until it is on disk", "scikit-learn's head alone"]
    print_table(f"Milliseconds from a label to new beliefs, over the last 50 of {LABELS} labels", header, rows)
