"""Runs the program's commands."""

import os
import subprocess
from collections.abc import Mapping
from pathlib import Path

from beliefscope_command import environment, program


class BeliefScopeError(RuntimeError):
    """The program failed. The message is its own."""


class InputError(BeliefScopeError):
    """A file or an array cannot be used."""


class UsageError(BeliefScopeError):
    """An option is unknown, or has a bad value."""


def share_folder() -> Path:
    """Returns the folder that holds the demos and the lessons."""
    return program().resolve().parents[1] / "share/beliefscope"


def flags_of(options: Mapping[str, object]) -> list[str]:
    """Turns by_class=True into --by-class, and set={"alpha": 0.1} into --set=alpha=0.1. A list repeats its flag."""
    flags = []
    for name, value in options.items():
        flag = "--" + name.rstrip("_").replace("_", "-")
        if value is True:
            flags.append(flag)
        elif isinstance(value, Mapping):
            flags += [f"{flag}={key}={each}" for key, each in value.items()]
        elif isinstance(value, list | tuple) and name in ("mean", "std", "size"):
            flags.append(f"{flag}=" + ("x" if name == "size" else ",").join(map(str, value)))
        elif value is not None and value is not False:
            flags += [f"{flag}={each}" for each in (value if isinstance(value, list | tuple) else [value])]
    return flags


def failure(status: int, messages: str) -> BeliefScopeError:
    message = messages.rpartition("beliefscope: ")[2].removesuffix("Try --help.\n").strip()
    kind = {1: InputError, 2: UsageError}.get(status, BeliefScopeError)
    return kind(message or f"the program ended with the status {status}")


def call(command: str, options: Mapping[str, object], *, with_warnings: bool = False) -> str:
    """Returns what the command prints, followed by its warnings if they are asked for."""
    arguments = [os.fspath(program()), command, *flags_of(options)]
    done = subprocess.run(arguments, env=environment(), capture_output=True, encoding="utf-8", errors="replace")
    if done.returncode != 0:
        raise failure(done.returncode, done.stderr)
    warnings = [line for line in done.stderr.splitlines(keepends=True) if line.startswith("warning: ")]
    return done.stdout + "".join(warnings if with_warnings else [])


def open_window(project: Path) -> "subprocess.Popen[bytes]":
    """Waits a moment, since a machine with no display fails at once."""
    log = project.with_suffix(".log")
    with log.open("wb") as messages:
        # In a session of its own, it is not interrupted along with the notebook.
        window = subprocess.Popen(
            [program(), project], env=environment(), stdout=messages, stderr=messages, start_new_session=True
        )
    try:
        status = window.wait(1)
    except subprocess.TimeoutExpired:
        return window
    raise failure(status, log.read_text(errors="replace"))
