"""The real window on large studies, and its start beside Python's."""

import json
import statistics
import subprocess
import sys
import time

import numpy as np
from PIL import Image
from program import ROOT, beside_program, link_copies, print_table

FASHION = ROOT / "resources/demos/fashion"


def saved_outputs(folder, count, classes=10, width=16):
    random = np.random.default_rng(0)
    means, labels = random.normal(0, 1, (classes, width)).astype(np.float32), random.integers(0, classes, count)
    features = means[labels] + random.standard_normal((count, width), np.float32)
    np.savez(folder / "data.npz", logits=features @ means.T - (means**2).sum(1) / 2, features=features, labels=labels)
    return [folder / "data.npz"]


def image_files(folder, count):
    test = np.load(FASHION / "test.npz")
    files = [folder / "originals" / f"{name}.png" for name in test["ids"]]
    for file, pixels in zip(files, test["images"], strict=True):
        file.parent.mkdir(parents=True, exist_ok=True)
        Image.fromarray(pixels).save(file)
    link_copies(files, folder / str(count), count)
    (folder / "model.pt").write_bytes((FASHION / "model.pt").read_bytes())
    card = {"classes": test["classes"].tolist(), "size": 28, "mean": [0.286], "std": [0.353]}
    (folder / "model.json").write_text(json.dumps(card))
    return [folder / str(count), folder / "model.pt"]


def browse(folder):
    rows, stalls = [], {}
    for kind, make, count in [
        ("saved outputs", saved_outputs, 100_000),
        ("saved outputs", saved_outputs, 1_000_000),
        ("image files", image_files, 10_000),
        ("image files", image_files, 100_000),
    ]:
        found = json.loads(
            subprocess.check_output([beside_program("window_bench"), *make(folder, count)], stderr=subprocess.DEVNULL)
        )
        stalls[f"{count:,} {kind}"] = found["stalls"]
        memory = [found["own_megabytes"], found["peak_megabytes"], 2 * found["array_megabytes"] + 300]
        redraw = [
            f"{found['redraw']:.1f}",
            f"{found['peer_redraw']:.0f}",
            f"{found['peer_redraw'] / found['redraw']:.0f}×",
        ]
        seconds = [f"{found[key]:.1f}" for key in ("opening_seconds", "checking_seconds")]
        rows.append([f"{count:,} {kind}", *seconds, *map(round, memory), *redraw])
    print_table(
        "The window",
        [
            "",
            "opening, s",
            "checking, s",
            "own MB",
            "with libraries",
            "allowed",
            "map redraw, ms",
            "QCustomPlot",
            "ratio",
        ],
        rows,
    )
    rows = [[name, *(f"{value:.0f}" for value in own.values())] for name, own in stalls.items()]
    print_table("The longest turn of the GUI thread, in ms", ["", *next(iter(stalls.values()))], rows)


def median_seconds(command):
    times = []
    for _ in range(5):
        start = time.perf_counter()
        subprocess.run(command, check=True, capture_output=True)
        times.append(time.perf_counter() - start)
    return statistics.median(times)


def compare_start(_):
    own = median_seconds([beside_program("window_bench")])
    peer = median_seconds([sys.executable, "-c", "import torch, torchvision, matplotlib.pyplot"])
    print_table(
        "Start to the first drawn demo",
        ["seconds", "Python's imports", "ratio"],
        [[f"{own:.2f}", f"{peer:.2f}", f"{peer / own:.1f}×"]],
    )
