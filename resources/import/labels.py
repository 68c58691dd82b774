"""Turns a model's labels into short class names and their aliases."""

import re
from collections import Counter
from functools import cache

from cards import Card
from timm.data import ImageNetInfo

ASSUMED = "The model has 1,000 classes and does not name them, so they are taken to be ImageNet's."


@cache
def synsets(subset: str) -> dict[str, str]:
    return dict(ImageNetInfo(subset).label_descriptions(as_dict=True))


def imagenet(subset: str = "imagenet-1k") -> Card:
    return describe(list(synsets(subset)))


def describe(labels: list[str]) -> Card:
    if all(re.fullmatch(r"LABEL_\d+", label) for label in labels):
        return {}
    names = all_names(labels)
    classes = display_names(names)
    aliases = unambiguous(names, classes)
    return {"classes": classes} | ({"aliases": aliases} if any(aliases) else {})


def all_names(labels: list[str]) -> list[list[str]]:
    """Every name of each class, the best first. Only in ImageNet's labels does a comma part synonyms."""
    known = synsets("imagenet-21k-goog") | synsets("imagenet-22k") | synsets("imagenet-1k")
    wnids = list(synsets("imagenet-1k")) if is_imagenet(labels) else labels
    wholes = set(known.values())
    names = []
    for label, wnid in zip(labels, wnids, strict=True):
        whole = known.get(wnid, label)
        first, *others = whole.split(", ") if whole in wholes else [whole]
        names.append(list(dict.fromkeys([first, wnid, whole, *others, label])))
    return names


def is_imagenet(labels: list[str]) -> bool:
    # Published lists word a few classes differently, such as "crane bird".
    pairs = zip(labels, synsets("imagenet-1k").values(), strict=False)
    return len(labels) == 1000 and sum(ours.split(",")[0] == theirs.split(",")[0] for ours, theirs in pairs) >= 990


def display_names(names: list[list[str]]) -> list[str]:
    # ImageNet has two cranes and two maillots.
    uses = Counter(own[0] for own in names)
    return [own[0] if uses[own[0]] == 1 or len(own) == 1 else f"{own[0]} ({own[1]})" for own in names]


def unambiguous(names: list[list[str]], classes: list[str]) -> list[list[str]]:
    uses = Counter(name for own in names for name in {name.casefold() for name in own})
    pairs = zip(names, classes, strict=True)
    return [[name for name in own if name != shown and uses[name.casefold()] == 1] for own, shown in pairs]
