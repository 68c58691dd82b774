"""Compares the preprocessing that a card describes with a model's own."""

from collections.abc import Callable

import numpy as np
import torch
from cards import Card
from protocol import warn
from torchvision.transforms import InterpolationMode, functional

Transform = Callable[[object], torch.Tensor]


def interpolation(name: str) -> str:
    if name in ("bilinear", "bicubic"):
        return name
    closest = "bicubic" if name == "lanczos" else "bilinear"
    warn(f"The model's images are resized with {name} interpolation; {closest} is used in its place.")
    return closest


def apply(card: Card, picture: object) -> torch.Tensor:
    height, width = card["size"]
    resize = [card["resize"]] * (2 if card["fit"] == "squash" else 1) if "resize" in card else card["size"]
    pixels = functional.to_tensor(functional.resize(picture, resize, InterpolationMode(card["interpolation"])))
    offset: Callable[[float], int] = round if card["crop_offset"] == "nearest" else int
    top, left = offset((pixels.shape[1] - height) / 2), offset((pixels.shape[2] - width) / 2)
    return functional.normalize(functional.crop(pixels, top, left, height, width), card["mean"], card["std"])


def agrees(card: Card, transform: Transform, shape: tuple[int, int]) -> bool:
    # Noise shows a shift of one pixel, which a photograph would hide.
    picture = functional.to_pil_image(np.random.default_rng(0).integers(0, 256, (*shape, 3), dtype=np.uint8))
    ours, theirs = apply(card, picture), transform(picture)
    return bool(ours.shape == theirs.shape and (ours - theirs).abs().mean() * max(card["std"]) < 1 / 255)


def compare(card: Card, transform: Transform) -> None:
    """Libraries have too many special steps to list, so they are found by their effect."""
    if not all(agrees(card, transform, shape) for shape in [(301, 403), (457, 311), (333, 500)]):
        warn("The model's preprocessing has a step that BeliefScope cannot repeat, so its predictions may differ.")
