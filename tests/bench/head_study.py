"""Compares the methods on a new head over an imported ResNet-18, and prints their mean AUROC.

Half of the CIFAR-10 study's test images train the head, and the other half are the data.
"""

import subprocess
import tempfile
from pathlib import Path

from program import DATA, PROGRAM, print_table, run

CIFAR = DATA / "cifar10"

with tempfile.TemporaryDirectory() as scratch:
    folder = Path(scratch)
    for index, image in enumerate(sorted((CIFAR / "test").glob("*/*"))):
        link = folder / ("data" if index % 2 else "training") / image.parent.name / image.name
        link.parent.mkdir(parents=True, exist_ok=True)
        link.symlink_to(image)
    backbone, head = folder / "resnet18.pt", folder / "head.pt"
    subprocess.run([PROGRAM, "import", "timm/resnet18.a1_in1k", "--size", "96", "--out", backbone], check=True)
    run("train", "--model", backbone, "--data", folder / "training", "--hold-out", 0, "--no-cache", "--out", head)
    study = ["--model", head, "--data", folder / "data", "--reference", CIFAR / "reference", "--no-cache"]
    found = run("compare", *study, *(part for name in sorted((CIFAR / "ood").iterdir()) for part in ("--ood", name)))

methods = sorted(found["methods"], key=lambda summary: -summary["mean_auroc"])
rows = [[summary["method"], f"{100 * summary['mean_auroc']:.2f}"] for summary in methods]
print_table(f"Accuracy {methods[0]['accuracy']:.4f}. {found['verdict']}", ["method", "mean AUROC"], rows)
