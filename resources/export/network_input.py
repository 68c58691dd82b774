"""Prepares an image for the network, as core/run/network_view.cpp does."""

from typing import Any

import numpy as np
from onnx_graph import Value
from resizing import resized_rows

# Pillow's weights for grey, out of 65,536.
GREY = [19595, 38470, 7471]


def size_before_crop(size: Value, steps: dict[str, Any]) -> Value:
    """Sizes are (height, width) in float64, which holds their products exactly."""
    side = steps.get("resize")
    wanted = size.double([side, side] if side else steps["size"])
    if steps.get("fit") == "squash":
        return wanted
    # The image is scaled until it covers `wanted`, and the other side is truncated.
    return (wanted * size[[1, 0]] / size)[[1, 0]].then("Floor").then("Max", wanted)


def crop_start(size: Value, steps: dict[str, Any]) -> Value:
    """It is negative for a smaller image, which is padded with black."""
    half = (size - size.double(steps["size"])) / size.double(2)
    rounded = half.then("Floor" if steps.get("crop_offset") == "down" else "Round")
    return (size.double(0) > half).then("Where", half.then("Ceil"), rounded)


def network_input(image: Value, steps: dict[str, Any], shape: list[int]) -> Value:
    """Takes H×W×3 bytes, and returns 1×C×H×W floats. `shape` is that of one input: C, H and W."""
    channels, height, width = shape
    own = image.then("Shape", end=2)
    size = size_before_crop(own.to(np.float64), steps)
    if channels == 1:
        image = ((image.to(np.float32) @ np.reshape(GREY, (3, 1)) + 2**15) / 2**16).then("Floor").to(np.uint8)
    start = crop_start(size, steps)
    is_bicubic = steps.get("interpolation") == "bicubic"
    # Each pass resizes along the rows of a table, and the width goes first.
    table_shape = own[[1]].then("Concat", image.graph.integers([-1]), axis=0)
    columns = image.then("Flatten").then("Transpose").then("Reshape", table_shape)
    columns = resized_rows(columns, size[1], start[1], width, is_bicubic)
    rows = resized_rows(columns.reshaped(width * channels, -1).then("Transpose"), size[0], start[0], height, is_bicubic)
    # After a transpose of four axes, ONNX Runtime would move the normalising before it, where that is ten times slower.
    planes = rows.reshaped(-1, channels).then("Transpose").reshaped(1, *shape).to(np.float32)
    mean = np.reshape(steps.get("mean", [0])[:channels], (-1, 1, 1))
    deviation = np.reshape(steps.get("std", [1])[:channels], (-1, 1, 1))
    return (planes / 255 - mean) / deviation
