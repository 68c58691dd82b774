"""Installs the requirements on first use. Standard library only."""

import fcntl
import hashlib
import importlib
import os
import re
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

from protocol import Refusal, progress

REQUIREMENTS = Path(__file__).with_name("requirements.txt")


def install(requirements: Path = REQUIREMENTS, size: str = "several GB") -> None:
    if sys.prefix == sys.base_prefix:
        raise Refusal(f"--install needs a virtual environment, and {sys.executable} is not in one.")
    stamp = Path(sys.prefix, ".import-" + hashlib.sha256(requirements.read_bytes()).hexdigest()[:16])
    if stamp.exists():
        return
    once = f"({size} in all; this happens once)"
    progress(f"Installing the Python packages that read models {once}")
    with Path(sys.prefix, ".import-lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        forget_unfinished()
        run_pip(requirements, once)
        stamp.touch()
    importlib.invalidate_caches()


def forget_unfinished() -> None:
    # pip writes INSTALLER after a package's files, yet takes a package without it for complete.
    for record in Path(sysconfig.get_path("purelib")).glob("*.dist-info"):
        if not (record / "INSTALLER").exists():
            shutil.rmtree(record)


def run_pip(requirements: Path, once: str) -> None:
    # A cancelled pip leaves gigabytes in its temporary folder, so it gets one that the next run clears.
    scratch = Path(sys.prefix, ".import-downloads")
    scratch.mkdir(exist_ok=True)
    command = [sys.executable, "-um", "pip", "install", "--no-input", "--progress-bar=off", "-r", str(requirements)]
    environment = os.environ | {"TMPDIR": str(scratch)}
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, env=environment) as pip:
        log = [relay(line, once) for line in pip.stdout or ()]
    shutil.rmtree(scratch)
    if pip.returncode != 0:
        raise Refusal(f"The Python packages that read models could not be installed: {failure(log)}.")


def relay(line: str, once: str) -> str:
    print(line, end="", file=sys.stderr)
    if package := re.match(r"Collecting ([\w.-]+)", line):
        progress(f"Fetching {package[1]} {once}")
    elif line.startswith("Installing collected packages"):
        progress(f"Unpacking the Python packages {once}")
    return line


def failure(log: list[str]) -> str:
    errors = [line.removeprefix("ERROR: ").strip(". \n") for line in log if line.startswith("ERROR: ")]
    if any("connection broken" in line for line in log):
        return "check the network connection and try again"
    return errors[-1] if errors else "pip stopped early"
