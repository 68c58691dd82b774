"""Reads the kinds of data set that PyTorch users have, as one stream of samples."""

import json
import os
import warnings
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import torch
from PIL import Image, ImageOps

from beliefscope.commands import InputError, call

IMAGE_KEYS = ("pixel_values", "image", "img", "x")
LABEL_KEYS = ("label", "labels", "fine_label", "target", "y")


@dataclass
class Sample:
    image: Any  # a tensor for the model, or a PIL image
    label: Any = None
    file: str | None = None


def sample_of(item: Any) -> Sample:  # noqa: ANN401
    """It takes a whole batch apart in the same way."""
    if isinstance(item, Mapping):
        key = next((key for key in IMAGE_KEYS if key in item), None)
        if key is None:
            raise InputError(f"a sample needs one of the keys {', '.join(IMAGE_KEYS)}; it has {', '.join(item)}")
        return Sample(item[key], next((item[key] for key in LABEL_KEYS if key in item), None))
    return Sample(*item[:2]) if isinstance(item, tuple | list) else Sample(item)


def files_of(dataset: Any) -> list[str] | None:  # noqa: ANN401
    """Returns the files behind an ImageFolder, or behind a Subset of one."""
    if isinstance(dataset, torch.utils.data.Subset):
        files = files_of(dataset.dataset)
        return None if files is None else [files[index] for index in dataset.indices]
    return (
        [str(file) for file, _ in dataset.samples]
        if hasattr(dataset, "class_to_idx") and hasattr(dataset, "samples")
        else None
    )


def is_deep(image: Image.Image) -> bool:
    """Pillow would clip such an image's values at 255 in converting it."""
    return bool(image.mode.startswith(("I", "F")))


class Folder:
    """Images in a folder, as the program finds them: without masks, and labelled by their class folders."""

    def __init__(self, path: Path) -> None:
        listing = json.loads(call("list", {"data": path}))
        self.samples = listing["samples"]
        for warning in listing["warnings"]:
            warnings.warn(warning, stacklevel=1)

    def __len__(self) -> int:
        return len(self.samples)

    def __iter__(self) -> Iterator[Sample]:
        for sample in self.samples:
            try:
                with Image.open(sample["file"]) as stored:
                    image = ImageOps.exif_transpose(stored)
            except OSError as error:
                warnings.warn(f"{sample['file']} is skipped: {error}", stacklevel=1)
                continue
            yield Sample(image if is_deep(image) else image.convert("RGB"), sample["label"], sample["file"])


class Source:
    def __init__(self, given: Any) -> None:  # noqa: ANN401
        self.given = Folder(Path(given)) if isinstance(given, str | os.PathLike) else given
        self.loader = given if isinstance(given, torch.utils.data.DataLoader) else None
        self.dataset: Any = self.given if self.loader is None else self.loader.dataset
        self.whole = self.dataset
        while isinstance(self.whole, torch.utils.data.Subset):
            self.whole = self.whole.dataset

    def size(self) -> int | None:
        return len(self.dataset) if hasattr(self.dataset, "__len__") else None

    def label_names(self) -> list[str] | None:
        features = getattr(self.whole, "features", None)
        columns = [features[key] for key in LABEL_KEYS if key in features] if isinstance(features, Mapping) else []
        names = getattr(columns[0], "names", None) if columns else getattr(self.whole, "classes", None)
        return None if names is None else [str(name) for name in names]

    def __iter__(self) -> Iterator[Sample]:
        if isinstance(self.given, Folder):
            yield from self.given
            return
        is_in_order = self.loader is None or (
            isinstance(getattr(self.loader.batch_sampler, "sampler", None), torch.utils.data.SequentialSampler)
        )
        files = files_of(self.dataset) if is_in_order else None
        for index, sample in enumerate(self.items()):
            yield Sample(sample.image, sample.label, files[index] if files else None)

    def items(self) -> Iterator[Sample]:
        if self.loader is not None:
            for batch in map(sample_of, self.loader):
                labels = [None] * len(batch.image) if batch.label is None else batch.label
                yield from map(Sample, batch.image, labels)
        elif hasattr(self.dataset, "__iter__"):
            yield from map(sample_of, self.dataset)
        else:
            yield from (sample_of(self.dataset[index]) for index in range(len(self.dataset)))
