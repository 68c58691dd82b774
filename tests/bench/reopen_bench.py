"""Times the whole program on a project of 10,000 images: its first run, then reopening it.

Usage: reopen_bench.py MODEL IMAGES [FLAGS...]. The images are copied over and over, keeping their folders, until there
are enough; the flags, such as --mean, go to every run.
"""

import itertools
import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

PROGRAM = Path(__file__).parents[2] / "build/bin/beliefscope"
COUNT = 10_000


def make_project(folder, model, images):
    originals = sorted(path for path in images.rglob("*.*") if path.is_file())
    for index, original in zip(range(COUNT), itertools.cycle(originals)):
        copy = folder / "images" / original.relative_to(images).with_stem(str(index))
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(original, copy)
    study = {"model": str(model.resolve()), "data": "images"}
    project = folder / "bench.beliefscope"
    project.write_text(json.dumps({"format": "beliefscope-project", "version": 1, "study": study}))
    return project


def timed(folder, *arguments):
    environment = os.environ | {"XDG_CACHE_HOME": str(folder / "cache"), "XDG_STATE_HOME": str(folder / "state")}
    start = time.perf_counter()
    done = subprocess.run([PROGRAM, *arguments], env=environment, capture_output=True, check=True)
    return time.perf_counter() - start, done.stdout


def main(model, images, *flags):
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        command = ["analyze", "--project", make_project(folder, Path(model), Path(images)), "--trust-model", "--json"]
        start = min(timed(folder, "--version")[0] for _ in range(3))
        first, summary = timed(folder, *command, *flags)
        again = [timed(folder, *command, *flags) for _ in range(5)]
        assert all(printed == summary for _, printed in again), "reopening gave another summary"
        median = sorted(seconds for seconds, _ in again)[2]
        print(f"first run {first:.2f} s; reopening {median:.2f} s (median of 5), {median / first:.1%} of it")
        print(f"of each, starting the program takes {start:.2f} s")


if __name__ == "__main__":
    main(*sys.argv[1:])
