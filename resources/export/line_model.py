"""Builds a line model from the parts that core/export/line_parts.cpp writes, and runs one."""

import json
from pathlib import Path
from typing import Any

import numpy as np
import onnx
import onnxruntime
from network_input import network_input
from network_outputs import outputs_of
from onnx_graph import Graph, Value
from onnx_network import Network, from_onnx, from_torchscript
from verdict import verdict_of


def declared_outputs(classes: int) -> list[onnx.ValueInfoProto]:
    declare, types = onnx.helper.make_tensor_value_info, onnx.TensorProto
    return [
        declare("order", types.INT64, [classes], "The classes, from the likeliest down"),
        declare("masses", types.FLOAT, [classes + 1], "The mass of the first j classes of the order; 0 is unknown"),
        declare("novelty", types.FLOAT, [], "How unlike the reference set the image is"),
        declare("rejected", types.BOOL, [], "Whether the uncertainty is above the threshold"),
        declare("passed", types.BOOL, [], "Whether the part may ship"),
    ]


def build(parts: Path, source: Path, out: Path) -> None:
    line = json.loads((parts / "line.json").read_text(encoding="utf-8"))
    arrays = dict(np.load(parts / "line.npz"))
    shape, classes = line["input_shape"], line["classes"]
    network = Network(from_torchscript(source, shape) if source.parent == parts else from_onnx(source), shape)

    graph = Graph()
    inputs = network_input(Value(graph, "image"), line["preprocessing"], shape)
    logits, features = outputs_of(network, inputs, line.get("head"), arrays)
    outputs = verdict_of(logits, features, arrays, [name in line.get("pass_classes", []) for name in classes])
    for name, value in outputs.items():
        value.named(name)

    image = onnx.helper.make_tensor_value_info("image", onnx.TensorProto.UINT8, ["height", "width", 3], "RGB")
    declared = [each for each in declared_outputs(len(classes)) if each.name in outputs]
    model = onnx.helper.make_model_gen_version(
        graph.between(image, declared),
        opset_imports=[each for each in network.model.opset_import if each.domain in ("", "ai.onnx")],
        producer_name="BeliefScope",
    )
    # A quantised network may use a vendor's operators.
    used = {node.domain for node in model.graph.node} - {"", "ai.onnx"}
    model.opset_import.extend(each for each in network.model.opset_import if each.domain in used)
    described = {key: line[key] for key in ("classes", "pass_classes", "preprocessing", "notes") if key in line}
    onnx.helper.set_model_props(model, {key: json.dumps(value, ensure_ascii=False) for key, value in described.items()})
    onnx.checker.check_model(model)
    out.write_bytes(model.SerializeToString())


def answers_of(model: Path, images: Path) -> list[dict[str, Any]]:
    session = onnxruntime.InferenceSession(model.read_bytes())
    names = [output.name for output in session.get_outputs()]
    answers = []
    for file in sorted(images.iterdir()):
        outputs = dict(zip(names, session.run(names, {"image": np.load(file)}), strict=True))
        decision = sorted(outputs["order"][: outputs["masses"].argmax()].tolist())
        answers.append(
            {"decision": decision} | {key: bool(outputs[key]) for key in ("rejected", "passed") if key in names}
        )
    return answers
