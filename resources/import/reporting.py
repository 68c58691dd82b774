"""Turns the end of a script's work into a result or an error for BeliefScope."""

import sys
import traceback
from collections.abc import Callable
from pathlib import Path

from protocol import Refusal, reason, say


def explain(error: Exception, verb: str, requirements: Path) -> str:
    if isinstance(error, ModuleNotFoundError):
        return f"The Python package {error.name} is missing: run {sys.executable} -m pip install -r {requirements}"
    return str(error) if isinstance(error, Refusal) else f"The model could not be {verb}: {reason(error)}."


def report(work: Callable[[], str], verb: str, requirements: Path) -> int:
    """Returns the exit status. `verb` is what was to be done to the model, such as "imported"."""
    try:
        say("result", work())
    except Exception as error:
        traceback.print_exc()
        say("error", explain(error, verb, requirements))
        return 1
    return 0
