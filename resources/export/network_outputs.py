"""Finds a network's logits and features in its graph."""

from collections.abc import Callable
from typing import Any

import numpy as np
from onnx_graph import Array, Value
from onnx_network import Network
from protocol import Refusal

LEAST_PROBABILITY = 1e-12
# A tensor may be this far from the program's, as a share of its length. Engines differ that much on quantised models.
TOLERANCE = 0.2


def nearest(tensors: dict[str, Array], expected: Array, read: Callable[[Array], Array]) -> tuple[float, str]:
    """Returns the relative error and the name of the tensor from which `read` best gives the expected values."""
    errors = {}
    for name, tensor in tensors.items():
        if (made := read(tensor)).shape == expected.shape and np.isfinite(made).all():
            errors[name] = float(np.linalg.norm(made - expected) / (np.linalg.norm(expected) + 1e-30))
    # An operator such as ReLU may happen to change nothing on these images. Of equals, the last is the one to take.
    return min(((error, name) for name, error in reversed(errors.items())), key=lambda x: x[0], default=(np.inf, ""))


def scores_as_logits(scores: Value, width: int, are_probabilities: bool) -> Value:
    """Does what outputsFromScores does in core/base/outputs.cpp."""
    if width == 1:
        scores = (1 - scores if are_probabilities else scores * 0).then("Concat", scores, axis=0)
    return scores.then("Max", LEAST_PROBABILITY).then("Log") if are_probabilities else scores


def trial_logits(scores: Array, are_probabilities: bool) -> Array:
    if scores.shape[1] == 1:
        scores = np.hstack([1 - scores if are_probabilities else scores * 0, scores])
    return np.asarray(np.log(np.maximum(scores, LEAST_PROBABILITY))) if are_probabilities else scores


def name_of(match: tuple[float, str], what: str) -> str:
    if match[0] > TOLERANCE:
        advice = "Are these saved outputs that were made with other preprocessing, or is the model quantised?"
        raise Refusal(f"Under ONNX Runtime, no part of the model gives the {what} that the program found. {advice}")
    return match[1]


def head_logits(features: Value, head: dict[str, Any], arrays: dict[str, Array]) -> Value:
    """Applies the layer that labelling has taught. The probabilities of merged classes are added."""
    scores: Value = features @ arrays["head_weights"].T + arrays["head_bias"][0]
    count = arrays["head_bias"].size
    members = head["kept"] + [[index] for index in range(count - head["added"], count)]
    if all(len(own) == 1 for own in members):
        return scores[[own[0] for own in members]]
    merged = [scores[own].reduced("LogSumExp").reshaped(1) for own in members]
    return merged[0].then("Concat", *merged[1:], axis=0)


def outputs_of(
    network: Network, inputs: Value, head: dict[str, Any] | None, arrays: dict[str, Array]
) -> tuple[Value, Value | None]:
    """Returns the logits and any features. They are the tensors that match the program's on some trial images."""
    logits, features = arrays["trial_logits"], arrays["trial_features"]
    tensors = network.tensors_for(arrays["trial_inputs"], {1, logits.shape[1], features.shape[1]})
    wanted = [name_of(nearest(tensors, features, np.asarray), "features")] if features.size else []
    if head:
        [found] = network.add_to(inputs, wanted)
        return head_logits(found, head, arrays), found
    plain = nearest(tensors, logits, lambda scores: trial_logits(scores, False))
    logged = nearest(tensors, logits, lambda scores: trial_logits(scores, True))
    name = name_of(min(plain, logged), "logits")
    scores, *rest = network.add_to(inputs, [name, *wanted])
    return scores_as_logits(scores, tensors[name].shape[1], logged < plain), next(iter(rest), None)
