"""Runs a model on a set of samples, and collects what the program reads as saved outputs."""

from collections.abc import Callable, Sequence
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np
import torch
from PIL import Image
from tqdm.auto import tqdm

from beliefscope.commands import InputError, UsageError
from beliefscope.forward import evaluating, forward
from beliefscope.sources import Sample, Source, is_deep


def picture_of(image: Any) -> Any:  # noqa: ANN401
    """A tensor may be normalised in any way, so it is stretched from its darkest value to its brightest."""
    if isinstance(image, Image.Image):
        if not is_deep(image):
            return image.convert("RGB")
        image = np.array(image, np.float32)
    values = torch.as_tensor(image).float().cpu()
    if values.dim() == 3 and len(values) in (1, 3):
        values = values.permute(1, 2, 0).squeeze(2)
    if values.dim() != 2 and (values.dim() != 3 or values.shape[2] != 3):
        return None
    if values.min() < 0 or values.max() > 1:
        values = (values - values.min()) / (values.max() - values.min()).clamp_min(1e-12)
    return Image.fromarray((255 * values).round().byte().numpy())


def own_transform(model: object) -> Any:  # noqa: ANN401
    if not hasattr(model, "pretrained_cfg"):
        return None
    import timm.data

    return timm.data.create_transform(**timm.data.resolve_model_data_config(model))


def own_classes(model: object) -> list[str] | None:
    names = getattr(getattr(model, "config", None), "id2label", None)
    return [names[index] for index in sorted(names)] if names and names.get(0) != "LABEL_0" else None


class Runner:
    def __init__(
        self,
        model: Callable[..., object],
        transform: Callable[..., object] | None,
        classes: Sequence[str] | None,
        batch_size: int,
        pictures: Path,
    ) -> None:
        self.model = model
        self.transform = transform or own_transform(model)
        self.is_transform_given = transform is not None
        self.classes = own_classes(model) if classes is None else list(classes)
        self.batch_size = batch_size
        self.pictures = pictures
        self.sets = 0

    def outputs_of(self, given: object, name: str) -> dict[str, Any]:
        source = Source(given)
        self.sets += 1
        samples = iter(tqdm(source, name, source.size(), unit=" images"))
        results, labels, paths = [], [], list[str | None]()
        with evaluating(self.model):
            while batch := list(islice(samples, self.batch_size)):
                labels += [each.label.tolist() if hasattr(each.label, "tolist") else each.label for each in batch]
                paths += [each.file or self.kept(each, len(paths) + index) for index, each in enumerate(batch)]
                results.append(forward(self.model, torch.stack([self.input_of(each) for each in batch])))
        if not results:
            raise InputError(f"{name} has no samples")
        logits, features = zip(*results, strict=True)
        names = source.label_names()
        if self.classes is None and names is not None and len(names) == logits[0].shape[1]:
            self.classes = names
        return {
            "logits": torch.cat(logits),
            "features": None if any(each is None for each in features) else torch.cat(features),
            "labels": self.labels_of(labels, names),
            "classes": self.classes,
            "paths": None if None in paths else paths,
        }

    def labels_of(self, labels: list[Any], names: list[str] | None) -> list[Any] | None:
        """Labels go by name where both sides have names, since a set may lack some of the model's classes."""
        if None in labels:
            return None
        if names is None or self.classes is None or set(names).isdisjoint(self.classes):
            return labels
        return [(names[label] if label >= 0 else "") if isinstance(label, int) else label for label in labels]

    def input_of(self, sample: Sample) -> torch.Tensor:
        if not isinstance(sample.image, Image.Image):
            return torch.as_tensor(sample.image)
        if self.transform is None:
            raise UsageError("these samples are PIL images; pass transform=, to turn one into the model's input")
        if is_deep(sample.image) and not self.is_transform_given:
            raise UsageError("these images have more than 8 bits; pass transform=, to say how their values are scaled")
        return torch.as_tensor(self.transform(sample.image))

    def kept(self, sample: Sample, index: int) -> str | None:
        """Saves a picture of a sample that has no file, and returns its path."""
        if (picture := picture_of(sample.image)) is None:
            return None
        file = self.pictures / str(self.sets) / f"{index}.png"
        file.parent.mkdir(parents=True, exist_ok=True)
        picture.save(file, compress_level=1)
        return str(file)
