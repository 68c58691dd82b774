"""Hugging Face transformers image classifiers and backbones."""

from typing import Any

import from_timm
import labels
import preprocessing
import torch
import transformers
from cards import Card
from classifier import FEATURES, Classifier, require_colour
from protocol import Refusal, some, warn
from transformers.models.auto.modeling_auto import (
    MODEL_FOR_BACKBONE_MAPPING_NAMES,
    MODEL_FOR_IMAGE_CLASSIFICATION_MAPPING_NAMES,
)

Settings = dict[str, Any]
PILLOW_FILTERS = ["nearest", "lanczos", "bilinear", "bicubic", "box", "hamming"]


class Pooled(torch.nn.Module):  # type: ignore[misc]
    """A backbone's features: its own pooling, or else its class token."""

    def __init__(self, network: torch.nn.Module) -> None:
        super().__init__()
        self.network = getattr(network, "vision_model", network.base_model)

    def forward(self, images: torch.Tensor) -> torch.Tensor:
        output = self.network(images)
        pooled = output.get("pooler_output")
        return output["last_hidden_state"][:, 0] if pooled is None else pooled.flatten(1)


class Bgr(torch.nn.Module):  # type: ignore[misc]
    """Gives a network blue, green and red, as MobileViT's processor does."""

    def __init__(self, network: torch.nn.Module) -> None:
        super().__init__()
        self.network = network

    def forward(self, images: torch.Tensor) -> object:
        return self.network(images.flip(1))


def loader(source: str, model_type: str) -> str:
    """The name of the class of transformers that loads it."""
    if model_type in MODEL_FOR_IMAGE_CLASSIFICATION_MAPPING_NAMES:
        return "AutoModelForImageClassification"
    if model_type in MODEL_FOR_BACKBONE_MAPPING_NAMES:
        return "AutoModel"
    raise Refusal(f"{source} is a {model_type} model, which is not among the image classifiers of transformers.")


def load(source: str, model_type: str) -> Classifier:
    network, has_head = trained(source, loader(source, model_type))
    config = network.config
    require_colour(source, getattr(config, "num_channels", 3))
    card = {"source": source} | describe(source, getattr(config, "image_size", None))
    network = network if has_head else Pooled(network).eval()
    network = Bgr(network).eval() if card.pop("bgr", False) else network
    if not has_head:
        return Classifier(network, card | FEATURES)
    if config.problem_type == "multi_label_classification":
        warn(f"{source} gives each image several labels, but BeliefScope reads its outputs as one choice.")
    names = [str(config.id2label[index]) for index in sorted(config.id2label)]
    return Classifier(network, card | labels.describe(names))


def trained(source: str, kind: str) -> tuple[torch.nn.Module, bool]:
    """The network, and whether it has a trained classification head."""
    network, report = getattr(transformers, kind).from_pretrained(
        source, trust_remote_code=False, dtype=torch.float32, output_loading_info=True
    )
    # transformers fills whatever the file lacks with random numbers.
    missing = sorted(key for key in report["missing_keys"] if not key.endswith("num_batches_tracked"))
    of_head = [key for key in missing if "classifier" in key or key.startswith("head")]
    if others := [key for key in missing if key not in of_head]:
        raise Refusal(f"{source} lacks {len(others)} of its weights ({some(others)}).")
    return network.eval(), kind != "AutoModel" and network.config.num_labels > 0 and not of_head


def describe(source: str, side: object) -> Card:
    try:
        processor = transformers.AutoImageProcessor.from_pretrained(source, trust_remote_code=False)
    except (OSError, ValueError):
        return {"size": [side, side]} if isinstance(side, int) else {}
    if hasattr(processor, "data_config"):
        return from_timm.describe(source, processor.data_config)
    settings = processor.to_dict()
    if not (shape := geometry(settings)):
        warn("The model's way of resizing images is not one that BeliefScope can repeat.")
        return normalisation(settings)
    method = preprocessing.interpolation(PILLOW_FILTERS[settings.get("resample", 2)])
    card = shape | {"interpolation": method, "crop_offset": "down"} | normalisation(settings)
    order = [2, 1, 0] if settings.get("do_flip_channel_order") else [0, 1, 2]
    preprocessing.compare(card, lambda picture: processor(picture, return_tensors="pt")["pixel_values"][0, order])
    return card | {"bgr": order[0] == 2}


def geometry(settings: Settings) -> Card:
    size, crop = settings.get("size") or {}, settings.get("crop_size") if settings.get("do_center_crop") else None
    cropped = [crop["height"], crop["width"]] if crop else None
    if edge := size.get("shortest_edge"):
        return by_short_side(settings, edge, cropped)
    if "height" not in size:
        return {}
    if cropped and cropped != [size["height"], size["width"]]:
        return {"size": cropped, "resize": max(size["height"], size["width"]), "fit": "squash"}
    return {"size": [size["height"], size["width"]], "fit": "squash"}


def by_short_side(settings: Settings, edge: int, cropped: list[int] | None) -> Card:
    family = settings["image_processor_type"]
    if family.startswith("ConvNext") and edge >= 384:
        return {"size": [edge, edge], "fit": "squash"}
    resize = int(256 / 224 * edge) if family.startswith("Levit") else int(edge / (settings.get("crop_pct") or 1))
    return {"size": cropped or [edge, edge], "resize": resize, "fit": "crop"}


def normalisation(settings: Settings) -> Card:
    # The card's numbers apply to pixels in 0..1, whatever the processor rescales them to.
    white = 255 * (settings["rescale_factor"] if settings.get("do_rescale") else 1)
    mean, std = (settings["image_mean"], settings["image_std"]) if settings.get("do_normalize") else (0, 1)
    # EfficientNet's processor may take 1 from each pixel, and may divide by the deviation twice.
    offset = 1 if settings.get("rescale_offset") and settings.get("do_rescale") else 0
    again = channels(settings["image_std"] if settings.get("include_top") else 1)
    return {
        "mean": [round((value + offset) / white, 9) for value in channels(mean)],
        "std": [round(value * more / white, 9) for value, more in zip(channels(std), again, strict=True)],
    }


def channels(values: float | list[float]) -> list[float]:
    return [values] * 3 if isinstance(values, int | float) else values
