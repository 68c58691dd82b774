"""The built program, and the third-party data that the build unpacked, for the scripts beside this one."""

import csv
import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np

ROOT = Path(__file__).parents[2]
BUILD = ROOT / "build"
PROGRAM = os.environ.get("BELIEFSCOPE_PROGRAM", BUILD / "bin/beliefscope")
DATA = Path(os.environ.get("BELIEFSCOPE_TEST_DATA", BUILD / "tests/data"))


def run(*arguments):
    """Returns what the command prints with --json."""
    done = subprocess.run([PROGRAM, *map(str, arguments), "--json"], capture_output=True, text=True)
    if done.returncode != 0:
        sys.exit(done.stderr)
    return json.loads(done.stdout)


def samples(*flags, out=None):
    """Returns the summary of `analyze`, and the rows of its samples.csv. Its files are kept if `out` is a folder."""
    with tempfile.TemporaryDirectory() as scratch:
        out = out or scratch
        summary = run("analyze", *flags, "--out", out)
        with open(Path(out) / "samples.csv", newline="") as table:
            return summary, list(csv.DictReader(table))


def imported(name, folder):
    file = folder / f"{name.replace('/', '-')}.pt"
    subprocess.run([PROGRAM, "import", name, "--out", file], check=True, capture_output=True)
    return file


def measured(*arguments):
    """The command's JSON, and the least seconds and peak megabytes of three runs."""
    command = ["/usr/bin/time", "-f", "%e %M", PROGRAM, *map(str, arguments), "--json"]
    runs = [subprocess.run(command, capture_output=True, text=True, check=True) for _ in range(3)]
    seconds, kilobytes = np.min([[float(word) for word in done.stderr.split()[-2:]] for done in runs], axis=0)
    return json.loads(runs[0].stdout), seconds, kilobytes / 1000


def beside_program(name):
    return Path(PROGRAM).with_name(name)


def link_copies(files, folder, count):
    """So many links to the files in turn, each in a folder named as its own is."""
    for index in range(count):
        file = files[index % len(files)]
        link = folder / file.parent.name / f"{index:06}{file.suffix}"
        link.parent.mkdir(parents=True, exist_ok=True)
        link.symlink_to(file)


def cifar_outputs():
    folder = DATA / "cifar10/outputs"
    foreign = sorted(file for file in folder.glob("*.npz") if file.stem not in ("test", "reference"))
    flags = ["--data", folder / "test.npz", "--reference", folder / "reference.npz"]
    return flags + [part for file in foreign for part in ("--ood", file)]


def print_table(title, header, rows):
    print(f"\n{title}\n")
    for cells in [header, ["---"] * len(header), *rows]:
        print("|", " | ".join(map(str, cells)), "|", flush=True)
