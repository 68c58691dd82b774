"""Hugging Face transformers image classifiers."""

from typing import Any

import from_timm
import labels
import preprocessing
import torch
import transformers
from cards import Card
from classifier import Classifier, headless, require_colour
from protocol import Refusal, some, warn
from transformers.models.auto.modeling_auto import MODEL_FOR_IMAGE_CLASSIFICATION_MAPPING_NAMES

Settings = dict[str, Any]
PILLOW_FILTERS = ["nearest", "lanczos", "bilinear", "bicubic", "box", "hamming"]


def load(source: str, model_type: str) -> Classifier:
    if model_type not in MODEL_FOR_IMAGE_CLASSIFICATION_MAPPING_NAMES:
        raise Refusal(f"{source} is a {model_type} model, which is not among the image classifiers of transformers.")
    network = trained(source)
    config = network.config
    require_colour(source, getattr(config, "num_channels", 3))
    if config.problem_type == "multi_label_classification":
        warn(f"{source} gives each image several labels, but BeliefScope reads its outputs as one choice.")
    names = labels.describe([str(config.id2label[index]) for index in sorted(config.id2label)])
    return Classifier(network, {"source": source} | describe(source, getattr(config, "image_size", None)) | names)


def trained(source: str) -> torch.nn.Module:
    network, report = transformers.AutoModelForImageClassification.from_pretrained(
        source, trust_remote_code=False, dtype=torch.float32, output_loading_info=True
    )
    # transformers fills whatever the file lacks with random numbers.
    missing = sorted(key for key in report["missing_keys"] if not key.endswith("num_batches_tracked"))
    if network.config.num_labels == 0 or any("classifier" in key or key.startswith("head") for key in missing):
        raise headless(source)
    if missing:
        raise Refusal(f"{source} lacks {len(missing)} of its weights ({some(missing)}).")
    return network.eval()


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
    preprocessing.compare(card, lambda picture: processor(picture, return_tensors="pt")["pixel_values"][0])
    return card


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
    return {"mean": channels(mean, white), "std": channels(std, white)}


def channels(values: float | list[float], white: float) -> list[float]:
    return [round(value / white, 9) for value in ([values] * 3 if isinstance(values, int | float) else values)]
