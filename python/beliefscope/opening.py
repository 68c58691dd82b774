"""The two ways to make a study: from outputs, and from a model."""

import json
import os
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from beliefscope.commands import UsageError
from beliefscope.study import Study, StudyFolder

PathLike = str | os.PathLike[str]
Samples = PathLike | Mapping[str, Any]
KEYS = ("logits", "probabilities", "features", "labels", "classes", "paths")


def array_of(values: Any) -> Any:  # noqa: ANN401
    if hasattr(values, "detach"):
        values = values.detach().cpu()
        values = values.float() if values.is_floating_point() else values
    array = np.asarray(values)
    return array.astype(str) if array.dtype == object else array


def file_of(samples: Samples, folder: Path, name: str) -> PathLike:
    if not isinstance(samples, Mapping):
        return samples
    if unknown := [key for key in samples if key not in KEYS]:
        raise UsageError(f"{name} has the key {unknown[0]!r}, and the keys of saved outputs are {', '.join(KEYS)}")
    arrays = {key: array_of(values) for key, values in samples.items() if values is not None}
    if "paths" in arrays:
        arrays["paths"] = np.array([os.path.abspath(path) for path in arrays["paths"]])
    file = folder / "sets" / f"{name.replace('/', '-')}.npz"
    file.parent.mkdir(parents=True, exist_ok=True)
    np.savez(file, **arrays)
    return file


def named_sets(ood: object) -> dict[str, Any]:
    """Takes nothing, one set, a list of sets, or a dictionary of sets by name."""
    if isinstance(ood, Mapping) and ood.keys().isdisjoint(KEYS):
        return dict(ood)
    if isinstance(ood, list):
        return {f"ood {number}": samples for number, samples in enumerate(ood, 1)}
    return {} if ood is None else {"ood": ood}


def study_in(
    folder: StudyFolder, data: Samples, reference: Samples | None, ood: object, options: Mapping[str, object]
) -> Study:
    if isinstance(classes := options.get("classes"), list | tuple):
        (folder.path / "classes.json").write_text(json.dumps(list(map(str, classes))))
        options = {**options, "classes": folder.path / "classes.json"}
    sets = {
        "data": file_of(data, folder.path, "data"),
        "reference": None if reference is None else file_of(reference, folder.path, "reference"),
        "ood": [file_of(samples, folder.path / "ood", name) for name, samples in named_sets(ood).items()],
    }
    return Study(folder, {**sets, **options})


def analyze(
    data: Samples,
    reference: Samples | None = None,
    ood: Samples | Sequence[Samples] | None = None,
    *,
    out: PathLike | None = None,
    **options: object,
) -> Study:
    """Analyses samples, each set of them a path or a dictionary with the keys of saved outputs.

    The options are the flags of the analyze command, as in method="energy", by_class=True, goal={"errors": 0.01} or
    pass_="good". The files are written to `out`, or else to a folder that lasts as long as the study.
    """
    return study_in(StudyFolder(out), data, reference, ood, options)


def run(
    model: Callable[..., object],
    data: object,
    reference: object = None,
    ood: object = None,
    *,
    transform: Callable[..., object] | None = None,
    classes: Sequence[str] | None = None,
    batch_size: int = 32,
    out: PathLike | None = None,
    **options: object,
) -> Study:
    """Runs a model in this process, on the device that it is on, and analyses its outputs.

    Each set is a torch Dataset or DataLoader, a Hugging Face data set, or a folder of images. `transform` turns a PIL
    image into the model's input. It is needed unless the set gives tensors, or the model is from timm. `classes` names
    the model's outputs. The other options are those of `analyze`.
    """
    from beliefscope.running import Runner  # only this needs torch

    folder = StudyFolder(out)
    runner = Runner(model, transform, classes, batch_size, folder.path / "pictures")
    of_data = runner.outputs_of(data, "data")
    of_reference = None if reference is None else runner.outputs_of(reference, "reference")
    of_others = {name: runner.outputs_of(samples, name) for name, samples in named_sets(ood).items()}
    return study_in(folder, of_data, of_reference, of_others, options)
