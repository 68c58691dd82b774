"""model.json: the class names and preprocessing that travel with a model. Standard library only."""

import json
import math
from collections.abc import Callable
from pathlib import Path
from typing import Any

from protocol import Refusal

Card = dict[str, Any]
Test = Callable[[Any], bool]


def is_count(value: object) -> bool:
    return type(value) is int and value > 0


def is_number(value: object) -> bool:
    return isinstance(value, int | float) and math.isfinite(value)


def is_text(value: object) -> bool:
    return isinstance(value, str)


def list_of(test: Test, length: int | None = None) -> Test:
    return lambda value: isinstance(value, list) and length in (None, len(value)) and all(map(test, value))


def one_of(*choices: object) -> tuple[Test, str]:
    return (lambda value: value in choices), " or ".join(map(json.dumps, choices))


KEYS: dict[str, tuple[Test, str]] = {
    "version": one_of(1),
    "source": (is_text, "text"),
    "gives": one_of("features"),
    "classes": (list_of(is_text), "a list of names"),
    "aliases": (list_of(list_of(is_text)), "a list of names for each class"),
    "size": (list_of(is_count, 2), "a height and a width in pixels"),
    "resize": (is_count, "a number of pixels"),
    "fit": one_of("crop", "squash"),
    "interpolation": one_of("bilinear", "bicubic"),
    "crop_offset": one_of("nearest", "down"),
    "mean": (list_of(is_number, 3), "three numbers"),
    "std": (list_of(lambda value: is_number(value) and value > 0, 3), "three positive numbers"),
}


def read(path: Path) -> Card:
    try:
        card = json.loads(path.read_bytes())
    except (OSError, ValueError) as error:
        raise Refusal(f"The card {path} cannot be read as JSON: {error}.") from error
    if not isinstance(card, dict):
        raise Refusal(f"The card {path} must hold a JSON object.")
    for key, value in card.items():
        check(key, value)
    return card


def check(key: str, value: object) -> None:
    if key not in KEYS:
        raise Refusal(f'The card has an unknown key, "{key}"; its keys are {", ".join(KEYS)}.')
    test, expected = KEYS[key]
    if not test(value):
        raise Refusal(f'The card\'s "{key}" must be {expected}.')


def override(found: Card, given: Card) -> Card:
    card = {"version": 1} | found
    if "classes" in given:
        card.pop("aliases", None)
    if "size" in given and "resize" in found:
        card["resize"] = round(found["resize"] * max(given["size"]) / max(found["size"]))
        if card["fit"] == "squash" and card["resize"] == max(given["size"]):
            del card["resize"]
    if given.get("fit") == "squash":
        card.pop("resize", None)  # It would trim the edges of what is meant to be the whole image.
    return card | given


def check_count(card: Card, count: int) -> None:
    for key in ("classes", "aliases"):
        if key in card and len(card[key]) != count:
            raise Refusal(f"The model has {count} classes, but the list of {key} has {len(card[key])}.")
