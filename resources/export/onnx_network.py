"""Reads a network as an ONNX model, and brings it into the graph."""

import importlib.util
import io
import sys
import warnings
from pathlib import Path

import numpy as np
import onnx
import onnx.inliner
import onnx.version_converter
import onnxruntime
from onnx_graph import LEAST_OPSET, Array, Value
from protocol import Refusal, reason


def from_torchscript(file: Path, shape: list[int]) -> onnx.ModelProto:
    if not importlib.util.find_spec("torch"):
        raise Refusal(f"Exporting a TorchScript model needs PyTorch, and {sys.executable} does not have it.")
    import torch

    module = torch.jit.load(file)
    # A model that calls squeeze() may fail on a batch of one.
    for batch in (1, 2):
        written = io.BytesIO()
        try:
            with warnings.catch_warnings(action="ignore"):
                # Only the older of PyTorch's two exporters reads TorchScript.
                example = torch.zeros(batch, *shape)
                module(example)
                torch.onnx.export(module, (example,), written, dynamo=False, opset_version=LEAST_OPSET)
            return onnx.load_from_string(written.getvalue())
        except RuntimeError as error:
            problem = reason(error)
    raise Refusal(f"PyTorch cannot convert this model to ONNX: {problem}. Open an ONNX file of it, and export that.")


def from_onnx(file: Path) -> onnx.ModelProto:
    model = onnx.inliner.inline_local_functions(onnx.load(file, format="protobuf"))
    if max(opset.version for opset in model.opset_import if opset.domain in ("", "ai.onnx")) >= LEAST_OPSET:
        return model
    try:
        return onnx.version_converter.convert_version(model, LEAST_OPSET)
    except RuntimeError as error:
        raise Refusal(f"The model cannot be raised to opset {LEAST_OPSET}: {reason(error)}.") from error


class Network:
    """An ONNX model whose input is fixed to the least batch that it takes."""

    def __init__(self, model: onnx.ModelProto, shape: list[int]) -> None:
        self.model = onnx.compose.add_prefix(model, "network/")
        graph = self.model.graph
        weights = {tensor.name for tensor in graph.initializer}
        self.input = next(each for each in graph.input if each.name not in weights)
        declared = self.input.type.tensor_type
        self.dtype = onnx.helper.tensor_dtype_to_np_dtype(declared.elem_type)
        extents = [axis.dim_value for axis in declared.shape.dim] or [0] * 4
        self.axes = [0, 2, 3, 1] if extents[3] in (1, 3) and extents[1] not in (1, 3) else [0, 1, 2, 3]
        self.batch = max(1, extents[0])
        self.shape = [self.batch, *shape]

    def tensors_for(self, inputs: Array, widths: set[int]) -> dict[str, Array]:
        """Runs each row of `inputs`. Returns the tensors that have one of these widths, in the order of the graph."""
        probe = onnx.ModelProto()
        probe.CopyFrom(self.model)
        names = [name for node in probe.graph.node if node.op_type != "Constant" for name in node.output if name]
        del probe.graph.output[:]
        probe.graph.output.extend(onnx.ValueInfoProto(name=name) for name in names)
        options = onnxruntime.SessionOptions()
        options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
        session = onnxruntime.InferenceSession(probe.SerializeToString(), options)
        found: dict[str, list[Array]] = {}
        for row in np.clip(np.round(inputs * 255), 0, 255) if self.dtype == np.uint8 else inputs:
            batch = np.broadcast_to(row.reshape(self.shape[1:]), self.shape).transpose(self.axes).astype(self.dtype)
            for name, tensor in zip(names, session.run(names, {self.input.name: batch}), strict=True):
                if isinstance(tensor, np.ndarray) and tensor.dtype.kind == "f" and tensor.size / self.batch in widths:
                    found.setdefault(name, []).append(tensor.reshape(self.batch, -1)[0].astype(np.float64))
        return {name: np.stack(rows) for name, rows in found.items() if len(rows) == len(inputs)}

    def add_to(self, inputs: Value, wanted: list[str]) -> list[Value]:
        """Takes 1×C×H×W floats, and returns each wanted tensor as a vector. A model of bytes gets 255 for 1."""
        graph = inputs.graph
        if self.dtype == np.uint8:
            inputs = (inputs * 255).then("Round").then("Clip", 0, 255)
        batch = inputs.then("Expand", graph.integers(self.shape)) if self.batch > 1 else inputs
        batch.then("Transpose", perm=self.axes).to(self.dtype).named(self.input.name)
        graph.nodes.extend(self.model.graph.node)
        graph.constants.extend(self.model.graph.initializer)
        return [Value(graph, name).to(np.float32).reshaped(self.batch, -1)[0] for name in wanted]
