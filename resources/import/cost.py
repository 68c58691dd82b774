"""A model's size and work, found from its configuration without downloading its weights."""

import json
from pathlib import Path

import from_timm
import from_torchvision
import hub
import timm
import torch
import torchvision
from protocol import Refusal
from torch.utils.flop_counter import FlopCounterMode


def untrained(source: str) -> torch.nn.Module:
    owner, _, name = source.rpartition("/")
    if owner in ("", "torchvision") and from_torchvision.knows(name):
        return torchvision.models.get_model(name)
    if owner in ("", "timm") and from_timm.knows(name):
        return timm.create_model(name)
    config = json.loads(
        (Path(source, "config.json") if Path(source).is_dir() else hub.config_file(source)).read_bytes()
    )
    if "architecture" in config:
        return timm.create_model(config["architecture"])
    if "model_type" not in config:
        raise Refusal(f"The config.json of {source} describes neither a timm nor a transformers model.")
    import from_transformers
    import transformers

    kind = getattr(transformers, from_transformers.loader(source, config["model_type"]))
    return from_transformers.Pooled(kind.from_config(transformers.AutoConfig.for_model(**config)))


def of(source: str, side: int) -> str:
    """The bytes of its weights, and its floating-point operations for one image."""
    with torch.device("meta"):
        network = untrained(source).eval()
    try:
        with FlopCounterMode(display=False) as counter:
            network(torch.empty(1, 3, side, side, device="meta"))
    except (RuntimeError, AssertionError, ValueError) as error:
        raise Refusal(f"{source} does not run on images of {side} by {side} pixels.") from error
    return f"{4 * sum(weights.numel() for weights in network.parameters())} {counter.get_total_flops()}"
