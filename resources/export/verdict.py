"""Calibrated belief and its thresholds, from the arrays of a fit. The formulas are in docs/methods.md."""

from functools import cached_property

import numpy as np
from onnx_graph import Array, Value

TINY = 1e-9


def nearest_square(point: Value, rows: Array, factors: Array) -> Value:
    """Returns the least of factor · ‖point − row‖². One product finds the row, but loses digits, so it is redone."""
    known = point.graph.constant(rows)
    products = point.reshaped(1, -1).then("Gemm", known, transB=1).reshaped(-1)
    squares = point.reduced("SumSquare") + np.sum(np.square(rows, dtype=np.float64), axis=1) - products * 2
    index = (squares * factors).then("ArgMin", keepdims=0)
    return (point - known[index]).reduced("SumSquare") * point.graph.constant(factors)[index]


class Terms:
    """The terms of the novelty score. Each joins the graph only if it is asked for."""

    def __init__(self, logits: Value, features: Value | None, fit: dict[str, Array]) -> None:
        self.logits = logits
        self.features = logits.graph.constant([]) if features is None else features
        self.fit = fit

    @cached_property
    def point(self) -> Value:
        if self.fit["origin"].size < self.fit["least_width_to_normalise"].item():
            return self.features
        return self.features / self.features.reduced("L2").then("Max", 1e-30)

    @cached_property
    def whitened(self) -> Value:
        return self.point.then("Sub", self.fit["origin"][0]) @ self.fit["whitening"]

    @cached_property
    def flatness(self) -> Value:
        return self.logits.reduced("Mean") - self.logits.reduced("Max")

    @cached_property
    def relative_flatness(self) -> Value:
        return self.flatness / self.features.then("Sub", self.fit["centre"][0]).reduced("L2").then("Max", 1e-12)

    @cached_property
    def whitened_flatness(self) -> Value:
        return self.flatness / (self.whitened.reduced("L2") + TINY)

    @cached_property
    def class_distance(self) -> Value:
        return nearest_square(self.whitened, self.fit["class_means"], self.fit["class_factors"][0]).then("Sqrt")

    @cached_property
    def distance_ratio(self) -> Value:
        square = self.whitened.reduced("SumSquare")
        explained = (self.whitened @ self.fit["between_classes"]).reduced("SumSquare")
        return self.class_distance / ((square - explained).then("Max", square * 1e-6).then("Sqrt") + TINY)

    @cached_property
    def neighbour_distance(self) -> Value:
        neighbours = self.fit["neighbours"]
        return nearest_square(self.point, neighbours, np.ones(len(neighbours))).then("Sqrt")


def novelty_of(logits: Value, features: Value | None, fit: dict[str, Array]) -> Value:
    terms = Terms(logits, features, fit)
    score = logits.graph.constant(-fit["offset"].item())
    for name, weight in fit.items():
        if name.startswith("weight_of_") and weight.item() != 0:
            score += getattr(terms, name.removeprefix("weight_of_")) * weight.item()
    if "allowances" in fit:
        score -= logits.graph.constant(fit["allowances"][0])[logits.then("ArgMax", keepdims=0)]
    return score


def mass_on_empty_set(novelty: Value, fit: dict[str, Array]) -> Value:
    scores = fit["calibration"]
    as_strange = novelty.then("LessOrEqual", scores).to(np.float32).reduced("Sum")
    p_value: Value = ((as_strange + 1) / (np.isfinite(scores).sum(axis=1) + 1)).reduced("Max")
    return (1 - p_value / float(fit["alpha"].item())).then("Max", 0)


def verdict_of(logits: Value, features: Value | None, fit: dict[str, Array], passing: list[bool]) -> dict[str, Value]:
    """`passing` says of each class whether it may ship. Returns the file's outputs by name."""
    graph = logits.graph
    count = len(passing)
    # If no score could be fitted, nothing is unknown, and the uncertainty stands in for the novelty.
    novelty = novelty_of(logits, features, fit) if "calibration" in fit else None
    unknown = mass_on_empty_set(novelty, fit) if novelty else graph.constant(0)
    ranked, order = graph.node("TopK", [logits, graph.integers([count])], outputs=2)
    p = (ranked / fit["temperature"].item()).then("Softmax")
    steps = p - p.then("Pad", graph.integers([-1, 1]))
    masses = unknown.reshaped(1).then("Concat", steps * np.arange(1, count + 1) * (1 - unknown), axis=0)

    size = masses.then("ArgMax", keepdims=0)
    is_known = size > graph.integers(0)
    uncertainty = is_known.then("Where", size.to(np.float32) + (1 - masses[size]), unknown + (count + 1))
    limit = graph.constant(fit["limits"][0])[is_known.then("Where", order[0], graph.integers(count))]
    outputs = {"order": order, "masses": masses, "novelty": novelty or uncertainty, "rejected": uncertainty > limit}
    if any(passing):
        good, defects = (logits[np.flatnonzero(np.equal(passing, side))].reduced("LogSumExp") for side in (True, False))
        outputs["passed"] = (good - defects > fit["pass_threshold"].item()).then("And", is_known)
    return outputs
