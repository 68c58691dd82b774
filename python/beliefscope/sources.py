"""Reads the kinds of data set that PyTorch users have, as one stream of samples."""

import os
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import torch
from PIL import Image, ImageOps

from beliefscope.commands import InputError

IMAGE_KEYS = ("pixel_values", "image", "img", "x")
LABEL_KEYS = ("label", "labels", "fine_label", "target", "y")
ENDINGS = {".bmp", ".gif", ".jpeg", ".jpg", ".pgm", ".png", ".ppm", ".tif", ".tiff", ".webp"}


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


class Folder:
    """Images in a folder. The first subfolder of each is its label."""

    def __init__(self, path: Path) -> None:
        found = (Path(above, name) for above, _, names in os.walk(path, followlinks=True) for name in names)
        parts = sorted(file.relative_to(path).parts for file in found if file.suffix.lower() in ENDINGS)
        parts = [own for own in parts if not any(part.startswith(".") for part in own)]
        self.samples = [(path.joinpath(*own), own[0] if len(own) > 1 else "") for own in parts]
        if not self.samples:
            raise InputError(f"{path} is not a folder of images")

    def __len__(self) -> int:
        return len(self.samples)

    def __iter__(self) -> Iterator[Sample]:
        for file, label in self.samples:
            with Image.open(file) as image:
                yield Sample(ImageOps.exif_transpose(image).convert("RGB"), label, str(file))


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
