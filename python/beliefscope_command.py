"""Finds and starts the program. It is apart from the package, so that the command does not wait for pandas."""

import os
import sys
from pathlib import Path

# Packages such as OpenCV's and conda's set these for their own Qt, whose plug-ins ours cannot load.
OF_ANOTHER_QT = ("QT_QPA_PLATFORM_PLUGIN_PATH", "QT_PLUGIN_PATH", "QT_QPA_FONTDIR")


def program() -> Path:
    own = Path(__file__).parent / "beliefscope/native/bin/beliefscope"
    return Path(os.environ.get("BELIEFSCOPE_PROGRAM", own))


def environment() -> dict[str, str]:
    return {name: value for name, value in os.environ.items() if name not in OF_ANOTHER_QT}


def main() -> None:
    os.execve(program(), [str(program()), *sys.argv[1:]], environment())
