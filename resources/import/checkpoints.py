"""Reads a training checkpoint, without running code from it, into an architecture."""

import argparse
import pickle
import re
from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path, PosixPath
from typing import Any

import inputs
import labels
import numpy as np
import safetensors.torch
import torch
from cards import Card
from classifier import Classifier
from protocol import Refusal, progress, some, warn

State = dict[str, torch.Tensor]
Build = Callable[[int], torch.nn.Module]
# Training scripts save their arguments and best scores beside the weights.
NUMPY = [np.float64(0).__reduce__()[0], np.dtype, *(type(np.dtype(code)) for code in ("f4", "f8", "i4", "i8"))]
HARMLESS = [argparse.Namespace, PosixPath, *NUMPY, (NUMPY[0], "numpy.core.multiarray.scalar")]  # NumPy 1's name


@dataclass
class Checkpoint:
    name: str
    state: State
    classes: list[str]


def read(path: Path) -> Checkpoint:
    progress(f"Reading {path.name}")
    contents = safetensors.torch.load_file(path) if inputs.kind(path) == "safetensors" else unpickle(path)
    state = weights(contents)
    if not state:
        raise Refusal(f"{path.name} holds no weights, by themselves or under state_dict, model_state_dict or model.")
    return Checkpoint(path.name, state, class_names(contents))


def unpickle(path: Path) -> Mapping[str, Any]:
    try:
        with torch.serialization.safe_globals(HARMLESS):
            contents = torch.load(path, map_location="cpu", weights_only=True)
    except pickle.UnpicklingError as error:
        found = re.search(r"GLOBAL (\S+)", str(error))
        what = f"a Python object ({found[1]})" if found else "something"
        raise Refusal(f"{path.name} holds {what} that is unsafe to load: save model.state_dict() alone.") from error
    return contents if isinstance(contents, Mapping) else {}


def weights(contents: object) -> State:
    if not isinstance(contents, Mapping):
        return {}
    for key in ("state_dict", "model_state_dict", "model"):
        if nested := weights(contents.get(key)):
            return nested
    return {str(key).replace("_orig_mod.", ""): value for key, value in contents.items() if torch.is_tensor(value)}


def class_names(contents: Mapping[str, Any]) -> list[str]:
    for key in ("classes", "class_names"):
        if isinstance(contents.get(key), list | tuple):
            return [str(name) for name in contents[key]]
    indices = contents.get("class_to_idx") or {}
    return [str(name) for name in sorted(indices, key=indices.__getitem__)]


def unwrap(state: State, expected: State) -> State:
    """Takes off whichever prefix, such as "module." or "model.backbone.", leaves the most of the expected keys."""
    ends = ((key, end) for key in state for end in range(len(key)) if end == 0 or key[end - 1] == ".")
    prefixes = Counter(key[:end] for key, end in ends if key[end:] in expected)
    prefix = prefixes.most_common(1)[0][0] if prefixes else ""
    if outside := [key for key in state if not key.startswith(prefix)]:
        warn(f"The checkpoint's entries outside its model were left out ({some(outside)}).")
    return {key.removeprefix(prefix): value for key, value in state.items() if key.startswith(prefix)}


def class_count(state: State, expected: State) -> int:
    """The head is whichever layer has 1,000 rows when the architecture is built for 1,000 classes."""
    heads = [key for key, value in expected.items() if value.shape[:1] == (1000,) and key in state]
    return len(state[heads[-1]]) if heads else 1000


def misfits(state: State, expected: State) -> list[str]:
    groups = {
        "missing": [key for key in expected if key not in state and not key.endswith("num_batches_tracked")],
        "unexpected": [key for key in state if key not in expected],
        "of another shape": [key for key in expected if key in state and state[key].shape != expected[key].shape],
    }
    return [f"{len(keys)} {problem} ({some(keys)})" for problem, keys in groups.items() if keys]


def restore(checkpoint: Checkpoint, architecture: str, build: Build) -> tuple[torch.nn.Module, int]:
    network = build(1000)
    state = unwrap(checkpoint.state, network.state_dict())
    if (count := class_count(state, network.state_dict())) != 1000:
        network = build(count)
    if problems := misfits(state, network.state_dict()):
        raise Refusal(f"The keys of {checkpoint.name} do not fit {architecture}: {'; '.join(problems)}.")
    network.load_state_dict(state)
    return network.eval(), count


def classifier(checkpoint: Checkpoint, network: torch.nn.Module, count: int, card: Card) -> Classifier:
    usual = f"A checkpoint does not record its preprocessing, so the usual one of {card['source']} is assumed."
    if checkpoint.classes:
        return Classifier(network, card | labels.describe(checkpoint.classes), {"mean": usual})
    if count == 1000:
        return Classifier(network, card | labels.imagenet(), {"mean": usual, "classes": labels.ASSUMED})
    return Classifier(network, card, {"mean": usual})
