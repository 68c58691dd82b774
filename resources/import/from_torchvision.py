"""torchvision architectures."""

from functools import partial
from pathlib import Path

import checkpoints
import labels
import torch
from cards import Card
from classifier import Classifier
from protocol import Refusal, progress, warn
from torchvision import models

AUXILIARY_HEADS = {"googlenet": "aux1.", "inception_v3": "AuxLogits."}


def knows(name: str) -> bool:
    return name in models.list_models(module=models)


def load(name: str, path: Path | None) -> Classifier:
    card = describe(name)
    if path is None:
        return Classifier(pretrained(name), card | labels.imagenet())
    checkpoint = checkpoints.read(path)
    build = partial(models.get_model, name, **options(name, card, checkpoint))
    network, count = checkpoints.restore(checkpoint, card["source"], lambda count: build(num_classes=count))
    return checkpoints.classifier(checkpoint, network, count, card)


def describe(name: str) -> Card:
    preset = models.get_model_weights(name).DEFAULT.transforms()
    return {
        "source": f"torchvision/{name}",
        "size": [preset.crop_size[0], preset.crop_size[-1]],
        "resize": preset.resize_size[0],
        "fit": "crop",
        "interpolation": preset.interpolation.value,
        "crop_offset": "nearest",
        "mean": list(preset.mean),
        "std": list(preset.std),
    }


def pretrained(name: str) -> torch.nn.Module:
    progress(f"Downloading torchvision/{name}")
    try:
        return models.get_model(name, weights="DEFAULT", progress=False).eval()
    except OSError as error:
        raise Refusal(
            f"The weights of torchvision/{name} could not be downloaded: "
            "check the network connection, or give your own with --checkpoint."
        ) from error


def options(name: str, card: Card, checkpoint: checkpoints.Checkpoint) -> dict[str, object]:
    """What torchvision sets by itself only when it loads its own weights."""
    if name in AUXILIARY_HEADS:
        warn(f"The checkpoint is taken to be fine-tuned from torchvision's {name}, which sets transform_input.")
        auxiliary = any(AUXILIARY_HEADS[name] in key for key in checkpoint.state)
        return {"aux_logits": auxiliary, "transform_input": True, "init_weights": False}
    return {"image_size": card["size"][0]} if name.startswith("vit_") else {}
