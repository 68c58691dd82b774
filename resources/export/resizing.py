"""Resizes bytes exactly as LibTorch does, and so as the program does.

ONNX's own Resize rounds a few pixels the other way. Among a thousand classes, that changed one decision in twenty.
"""

import numpy as np
from onnx_graph import Value

POWERS_OF_TWO = 2.0 ** np.arange(23)
COARSE_UNIT = 2**14
LARGEST_BLOCK = 8


def triangle(x: Value) -> Value:
    return (x.double(1) - x).then("Max", x.double(0))


def cubic(x: Value) -> Value:
    """Keys's filter, with a = −0.5."""
    number = x.double
    inner = (x * number(1.5) - number(2.5)) * x * x + number(1)
    outer = (((x - number(5)) * x + number(8)) * x - number(4)) * number(-0.5)
    return (number(1) > x).then("Where", inner, (number(2) > x).then("Where", outer, number(0)))


def taps_of(old: Value, new: Value, is_bicubic: bool) -> tuple[Value, Value]:
    """Returns a row for each new pixel: the old pixels that it is made of, and their weights."""
    number = old.double
    scale = old / new
    # In shrinking, the filter is widened, which is what removes aliasing.
    widening = scale.then("Max", number(1))
    support = widening * number(2 if is_bicubic else 1)
    centres = (number(0.5).then("Range", new, number(1)) * scale).reshaped(-1, 1)
    first = (centres - support + number(0.5)).then("Floor").then("Max", number(0))
    taps = first + number(0).then("Range", (support * number(2)).then("Ceil"), number(1))
    distances = ((taps - centres + number(0.5)) * (number(1) / widening)).then("Abs")
    weights = (old > taps).then("Where", (cubic if is_bicubic else triangle)(distances), number(0))
    return taps.to(np.int64), weights / weights.reduced("Sum").reshaped(-1, 1)


def in_fixed_point(weights: Value) -> Value:
    """Rounds the weights to as many binary places as leave the largest within 15 bits."""
    number = weights.double
    largest = weights.reshaped(-1).reduced("Max") * number(POWERS_OF_TWO[1:]) + number(0.5)
    unit = number(POWERS_OF_TWO)[(number(2**15) > largest).to(np.int64).reduced("Sum")]
    return (weights.then("Abs") * unit + number(0.5)).then("Floor") * weights.then("Sign") / unit


def weighted_sums(weights: Value, pixels: Value) -> Value:
    """Returns bytes. A sum has too many digits for float32, so the weights' fine parts are summed by themselves."""
    scaled = weights * COARSE_UNIT
    coarse = scaled.then("Floor")
    levels = pixels.to(np.float32)
    sums = coarse @ levels + ((scaled - coarse) @ levels).then("Floor")
    # This operator divides, rounds and clips. The half keeps it from rounding ties to even.
    return (sums + 0.5).then("QuantizeLinear", COARSE_UNIT)


def in_blocks(taps: Value, weights: Value, count: int) -> tuple[Value, Value]:
    """Lets neighbouring new pixels share one window of old ones, so that fewer of those are copied."""
    graph = taps.graph
    size = max(size for size in range(1, LARGEST_BLOCK + 1) if count % size == 0)
    taps, weights = (each.reshaped(count // size, size, -1) for each in (taps, weights))
    firsts = taps.reduced("Min").reduced("Min").reshaped(-1, 1)
    places = taps - firsts.reshaped(-1, 1, 1)
    width = places.reshaped(-1).reduced("Max") + graph.integers(1)
    zeros = graph.integers([count // size, size]).then("Concat", width.reshaped(1), axis=0).then("ConstantOfShape")
    windows = firsts + graph.integers(0).then("Range", width, graph.integers(1))
    return windows, zeros.then("ScatterElements", places, weights.to(np.float32), axis=2, reduction="add")


def resized_rows(table: Value, new: Value, start: Value, count: int, is_bicubic: bool) -> Value:
    """Resizes a table of bytes to `new` rows, and returns `count` of them from `start` on. Those outside are black."""
    number = table.double
    old = table.then("Shape")[0]
    taps, weights = taps_of(old.to(np.float64), new, is_bicubic)
    wanted = start + number(np.arange(count))
    nearest = wanted.then("Clip", number(0), new - number(1))
    is_inside = nearest.then("Equal", wanted).to(np.float64).reshaped(-1, 1)
    rows = nearest.to(np.int64)
    windows, weights = in_blocks(taps[rows], in_fixed_point(weights)[rows] * is_inside, count)
    return weighted_sums(weights, table[windows.then("Min", old - table.graph.integers(1))]).reshaped(count, -1)
