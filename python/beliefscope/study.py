"""The results of an analysis, as Python values."""

import json
import os
import shutil
import subprocess
import tempfile
import weakref
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import pandas as pd

from beliefscope.commands import call, open_window

TEXT_COLUMNS = ["id", "label", "top", "decision", "tags", "corrected_label", "duplicate_of"]


@dataclass
class Figure:
    """A picture that shows inline in a notebook."""

    png: bytes = field(repr=False)

    def _repr_png_(self) -> tuple[bytes, dict[str, int]]:
        width = int.from_bytes(self.png[16:20], "big")
        return self.png, {"width": width // 2}  # it is drawn at twice its size


def read_samples(folder: Path) -> pd.DataFrame:
    types = dict.fromkeys(TEXT_COLUMNS, str)
    table = pd.read_csv(folder / "samples.csv", dtype=types, keep_default_na=False, na_values=[""])
    for name in table.columns.intersection(TEXT_COLUMNS):
        # The file guards spreadsheets against formulas with an apostrophe.
        table[name] = table[name].fillna("").str.replace(r"^'(?=[=+\-@])", "", regex=True)
    return table


class Study:
    """A model's outputs for some samples, with their beliefs and metrics. `run` and `analyze` make one.

    `summary` is summary.json as a dictionary, and `samples` is samples.csv as a table. `folder` holds those files.
    """

    def __init__(self, folder: "StudyFolder", options: Mapping[str, object]) -> None:
        self._folder = folder
        self.folder = folder.path
        self.project = folder.project
        self._text = call("analyze", {**options, "out": self.folder, "save_project": self.project})
        self.summary: dict[str, Any] = json.loads((self.folder / "summary.json").read_text(encoding="utf-8"))
        self.samples = read_samples(self.folder)

    def __repr__(self) -> str:
        return "\n".join([self._text, *(f"Warning: {warning}" for warning in self.summary["warnings"])])

    def figure(self, view: str = "map", out: str | os.PathLike[str] | None = None, **options: object) -> Figure:
        """Draws a view of the render command, such as "map", "reject", "confusion" or "beliefs".

        The options are that command's flags. With `out`, it is also saved there, as PNG, PDF or SVG.
        """
        flags = {"project": self.project, "view": view, **options}
        if out is not None:
            call("render", {**flags, "out": out})
        with tempfile.TemporaryDirectory() as scratch:
            call("render", {**flags, "out": Path(scratch, "figure.png")})
            return Figure(Path(scratch, "figure.png").read_bytes())

    def export(self, out: str | os.PathLike[str]) -> str:
        """Writes one ONNX file from image to verdict, and says what it promises. The study must have a model file."""
        return call("export", {"project": self.project, "out": out}, with_warnings=True).strip()

    def show(self) -> "subprocess.Popen[bytes]":
        """Opens the window, and returns its process without waiting for it. The study's folder is then kept."""
        window = open_window(self.project)
        self._folder.keep()
        return window

    def marks(self) -> pd.DataFrame:
        """Returns the `id`, `tags` and `corrected_label` of each sample that was marked in the window, saved or not."""
        with tempfile.TemporaryDirectory() as scratch:
            call("analyze", {"project": self.project, "unsaved": True, "out": scratch})
            table = read_samples(Path(scratch))[["id", "tags", "corrected_label"]]
        return table[(table["tags"] != "") | (table["corrected_label"] != "")]


class StudyFolder:
    """The user's folder, or else a new one that is removed along with the study unless it is kept."""

    def __init__(self, given: str | os.PathLike[str] | None) -> None:
        data = Path(os.environ.get("XDG_DATA_HOME") or Path.home() / ".local/share")
        self.path = data / "beliefscope/studies" if given is None else Path(given).absolute()
        self.path.mkdir(parents=True, exist_ok=True)
        self._removal = None
        if given is None:
            self.path = Path(tempfile.mkdtemp(prefix="study-", dir=self.path))
            self._removal = weakref.finalize(self, remove_if_own, self.path, os.getpid())
        self.project = self.path / "study.beliefscope"
        if self.project.exists():
            raise FileExistsError(f"{self.project} may hold your labels; remove it, or choose another folder")

    def keep(self) -> None:
        if self._removal is not None:
            self._removal.detach()


def remove_if_own(folder: Path, process: int) -> None:
    """A DataLoader's workers are copies of the process that made the folder."""
    if os.getpid() == process:
        shutil.rmtree(folder, ignore_errors=True)
