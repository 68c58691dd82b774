"""Writes an ONNX graph as ordinary arithmetic."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, Union

import numpy as np
import onnx
from numpy.typing import ArrayLike, DTypeLike, NDArray

# The operators are written as they have been since this version.
LEAST_OPSET = 18

Array = NDArray[Any]
Operand = Union["Value", ArrayLike]


def names_read_by(node: onnx.NodeProto) -> Iterator[str]:
    yield from node.input
    for attribute in node.attribute:
        for inner in attribute.g.node:
            yield from names_read_by(inner)


@dataclass
class Graph:
    nodes: list[onnx.NodeProto] = field(default_factory=list)
    constants: list[onnx.TensorProto] = field(default_factory=list)

    def constant(self, values: ArrayLike, dtype: DTypeLike = np.float32) -> "Value":
        name = f"constant_{len(self.constants)}"
        self.constants.append(onnx.numpy_helper.from_array(np.asarray(values, dtype), name))
        return Value(self, name)

    def integers(self, values: ArrayLike) -> "Value":
        return self.constant(values, np.int64)

    def node(self, operator: str, inputs: list[Operand], outputs: int = 1, **settings: object) -> list["Value"]:
        """Plain numbers among the inputs become float32 constants."""
        taken = [(x if isinstance(x, Value) else self.constant(x)).name for x in inputs]
        made = [f"{operator}_{len(self.nodes)}_{index}" for index in range(outputs)]
        attributes: dict[str, Any] = settings
        self.nodes.append(onnx.helper.make_node(operator, taken, made, **attributes))
        return [Value(self, name) for name in made]

    def between(self, source: onnx.ValueInfoProto, outputs: list[onnx.ValueInfoProto]) -> onnx.GraphProto:
        """Leaves out all that the outputs do not need."""
        needed = {output.name for output in outputs}
        nodes = []
        for node in reversed(self.nodes):
            if needed.intersection(node.output):
                needed.update(filter(None, names_read_by(node)))
                nodes.append(node)
        constants = [tensor for tensor in self.constants if tensor.name in needed]
        return onnx.helper.make_graph(nodes[::-1], "line", [source], outputs, constants)


@dataclass(eq=False)
class Value:
    graph: Graph
    name: str

    def then(self, operator: str, *others: Operand, **settings: object) -> "Value":
        """Applies an operator to this value and any others."""
        return self.graph.node(operator, [self, *others], 1, **settings)[0]

    def double(self, values: ArrayLike) -> "Value":
        """Returns a float64 constant of the same graph."""
        return self.graph.constant(values, np.float64)

    def named(self, name: str) -> None:
        self.graph.nodes.append(onnx.helper.make_node("Identity", [self.name], [name]))

    def to(self, dtype: DTypeLike) -> "Value":
        return self.then("Cast", to=onnx.helper.np_dtype_to_tensor_dtype(np.dtype(dtype)))

    def reshaped(self, *shape: int) -> "Value":
        return self.then("Reshape", self.graph.integers(shape))

    def reduced(self, how: str, axis: int = -1) -> "Value":
        """`how` is the rest of an operator's name, such as "Sum" for ReduceSum."""
        return self.then("Reduce" + how, self.graph.integers([axis]), keepdims=0)

    def __getitem__(self, index: Operand) -> "Value":
        return self.then("Gather", index if isinstance(index, Value) else self.graph.integers(index))

    def __add__(self, other: Operand) -> "Value":
        return self.then("Add", other)

    def __sub__(self, other: Operand) -> "Value":
        return self.then("Sub", other)

    def __rsub__(self, other: float) -> "Value":
        return self.graph.constant(other) - self

    def __mul__(self, other: Operand) -> "Value":
        return self.then("Mul", other)

    def __truediv__(self, other: Operand) -> "Value":
        return self.then("Div", other)

    def __matmul__(self, other: Operand) -> "Value":
        return self.then("MatMul", other)

    def __gt__(self, other: Operand) -> "Value":
        return self.then("Greater", other)
