"""Decides which library a source belongs to."""

import json
from pathlib import Path

import from_export
import from_timm
import from_torchvision
import hub
from classifier import Classifier
from protocol import Refusal, progress


def load(source: str, checkpoint: Path | None) -> Classifier:
    path = Path(source)
    if path.is_dir():
        progress(f"Reading {source}")
        return configured(str(path.resolve()), "local-dir", path / "config.json", checkpoint)
    if path.is_file():
        refuse_checkpoint(source, checkpoint)
        return from_export.load(path)
    return named(source, checkpoint)


def named(source: str, checkpoint: Path | None) -> Classifier:
    owner, _, name = source.rpartition("/")
    if owner in ("", "torchvision") and from_torchvision.knows(name):
        return from_torchvision.load(name, checkpoint)
    if owner in ("", "timm") and from_timm.knows(name):
        return timm_named(name, checkpoint)
    if owner in ("", "torchvision"):
        raise Refusal(
            f"{source} is neither a file nor a known model: names look like "
            "torchvision/resnet18, timm/resnet18.a1_in1k or microsoft/resnet-50."
        )
    return downloaded(source, checkpoint)


def timm_named(name: str, checkpoint: Path | None) -> Classifier:
    if checkpoint is None:
        if repository := from_timm.repository(name):
            return downloaded(repository, None)
        progress(f"Downloading timm/{name}")
    return from_timm.load(f"timm/{name}", name, checkpoint)


def downloaded(source: str, checkpoint: Path | None) -> Classifier:
    progress(f"Downloading {source}")
    return configured(source, "hf-hub", hub.config_file(source), checkpoint)


def configured(source: str, scheme: str, config_file: Path, checkpoint: Path | None) -> Classifier:
    config = json.loads(config_file.read_bytes())
    if "model_type" in config:
        refuse_checkpoint(source, checkpoint)
        import from_transformers  # Takes seconds, which other sources need not wait.

        return from_transformers.load(source, config["model_type"])
    if "architecture" in config:
        return from_timm.load(source, f"{scheme}:{source}", checkpoint)
    raise Refusal(f"The config.json of {source} describes neither a timm nor a transformers model.")


def refuse_checkpoint(source: str, checkpoint: Path | None) -> None:
    if checkpoint:
        raise Refusal(f"{source} holds its own weights: --checkpoint is for a torchvision or timm architecture.")
