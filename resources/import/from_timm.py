"""timm models and architectures."""

import math
from pathlib import Path
from typing import Any

import checkpoints
import labels
import preprocessing
import timm
import torch
from cards import Card
from classifier import FEATURES, Classifier, require_colour
from protocol import Refusal


def knows(name: str) -> bool:
    architecture, _, tag = name.partition(".")
    return bool(timm.is_model(architecture) and (not tag or name in timm.list_pretrained(f"{architecture}.*")))


def repository(name: str) -> str | None:
    """Where timm publishes the weights, with a configuration that may name the classes."""
    config = timm.models.get_pretrained_cfg(name)
    if not (config and config.has_weights):
        raise Refusal(f"timm has no trained weights for {name}: give your own with --checkpoint.")
    return str(config.hf_hub_id) if (config.hf_hub_id or "").startswith("timm/") else None


def load(source: str, address: str, path: Path | None) -> Classifier:
    if path is None:
        return pretrained(source, timm.create_model(address, pretrained=True).eval())
    checkpoint = checkpoints.read(path)
    network, count = checkpoints.restore(checkpoint, source, lambda n: timm.create_model(address, num_classes=n))
    card = describe(source, timm.data.resolve_model_data_config(network))
    return checkpoints.classifier(checkpoint, network, count, card)


def pretrained(source: str, network: torch.nn.Module) -> Classifier:
    official = source.startswith("timm/")
    own, subset = own_labels(network.pretrained_cfg), timm.data.infer_imagenet_subset(network)
    card = describe(source, timm.data.resolve_model_data_config(network))
    # The last layer of a CLIP image tower is a projection, which timm counts as classes.
    if network.num_classes == 0 or (official and "clip" in source and not own and not subset):
        return Classifier(network, card | FEATURES)
    if own:
        return Classifier(network, card | labels.describe(own))
    if subset and (official or network.num_classes == 1000):
        return Classifier(network, card | labels.imagenet(subset), {} if official else {"classes": labels.ASSUMED})
    return Classifier(network, card)


def own_labels(config: dict[str, Any]) -> list[str]:
    names = config.get("label_names") or []
    if isinstance(names, dict):
        names = [names[key] for key in sorted(names, key=int)]
    return [str(name) for name in names]


def describe(source: str, config: dict[str, Any]) -> Card:
    channels, *size = config["input_size"]
    require_colour(source, channels)
    card = {"source": source, "size": size, **geometry(size, config), "crop_offset": "nearest"}
    card |= {"interpolation": preprocessing.interpolation(config["interpolation"])}
    card |= {"mean": list(config["mean"]), "std": list(config["std"])}
    preprocessing.compare(card, timm.data.create_transform(**config))
    return card


def geometry(size: list[int], config: dict[str, Any]) -> Card:
    fit = "squash" if config["crop_mode"] == "squash" else "crop"
    if fit == "squash" and config["crop_pct"] == 1:
        return {"fit": fit}
    return {"fit": fit, "resize": math.floor(max(size) / config["crop_pct"])}
