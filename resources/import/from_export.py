"""torch.export archives."""

import importlib
import zipfile
from pathlib import Path

import torch
from classifier import Classifier, Logits, Network, logits_among, require_colour
from protocol import Refusal, progress
from torch.fx import GraphModule, Node

aten = torch.ops.aten


def load(path: Path) -> Classifier:
    progress(f"Reading {path.name}")
    program = read(path)
    if any(map(is_training, program.graph.nodes)):
        raise Refusal(f"{path.name} was exported in training mode: call model.eval() and export it again.")
    batch, channels, *size = example_shape(program, path.name)
    if channels != 1:
        require_colour(path.name, channels)
    card = {"source": path.name, "size": size}
    one = single(program, [1, channels, *size], batch)
    return Classifier(original(program, batch), card, traceable=any_batch(program), single=one, channels=channels)


def read(path: Path) -> torch.export.ExportedProgram:
    with zipfile.ZipFile(path) as archive:
        graphs = b"".join(archive.read(name) for name in archive.namelist() if name.endswith(".json"))
    if b"transformers.modeling_outputs" in graphs:
        importlib.import_module("transformers.modeling_outputs")  # Registers the types that such a model returns.
    with path.open("rb") as file:
        return torch.export.load(file)


def is_training(node: Node) -> bool:
    names = [argument.name for argument in node.target._schema.arguments] if hasattr(node.target, "_schema") else []
    values = dict(zip(names, node.args, strict=False)) | node.kwargs
    return bool(values.get("training") or (values.get("train") and values.get("p")))


def example_shape(program: torch.export.ExportedProgram, name: str) -> list[int]:
    positional, named = program.example_inputs or ((), {})
    examples = [*positional, *named.values()]
    if len(examples) != 1 or not torch.is_tensor(examples[0]) or examples[0].dim() != 4:
        raise Refusal(f"{name} must have one example input, a batch of images.")
    if examples[0].dtype != torch.float32:
        raise Refusal(f"{name} takes {examples[0].dtype} images: export it in float32.")
    return list(examples[0].shape)


def original(program: torch.export.ExportedProgram, batch: int) -> Network:
    """The untouched program, at the one batch size that it is sure to take."""
    module, keywords = program.module(), list(program.example_inputs[1])
    logits = Logits(lambda images: module(**{keywords[0]: images}) if keywords else module(images))
    return lambda images: torch.stack([logits(image.repeat(batch, 1, 1, 1))[0] for image in images])


def unguarded(program: torch.export.ExportedProgram) -> GraphModule:
    """The graph with logits as its only output, and without its checks of the batch size, which few models need."""
    module = program.module(check_guards=False)
    module.graph.set_codegen(torch.fx.graph.CodeGen())
    output = module.graph.output_node()
    output.args = (logits_among(program.call_spec.out_spec.unflatten(output.args[0])),)
    for node in list(module.graph.nodes):
        if node.op == "call_function" and "assert" in str(node.target):
            module.graph.erase_node(node)
        elif node.target in (aten.view.default, aten._unsafe_view.default):
            node.target = aten.reshape.default  # Unlike view, it takes channels-last tensors.
    return GraphModule(module, module.graph)


def any_batch(program: torch.export.ExportedProgram) -> GraphModule:
    module = unguarded(program)
    for node in module.graph.nodes:
        follow_sizes(node)
    module.recompile()
    return module


def follow_sizes(node: Node) -> None:
    # The tracer follows sizes through PyTorch's usual functions, but bakes in those that pass through torch.ops.
    name = getattr(node.target, "_opname", "")
    sized = any(isinstance(source.meta.get("val"), torch.SymInt) for source in node.all_input_nodes)
    if name == "sym_size":
        node.op, node.target = "call_method", "size"
    elif sized and hasattr(torch.Tensor, name):
        node.op, node.target = "call_method", name
    elif sized and hasattr(torch, name):
        node.target = getattr(torch, name)


def single(program: torch.export.ExportedProgram, shape: list[int], batch: int) -> GraphModule:
    """Fills a batch of fixed size with one image, and fails when given more."""
    module = unguarded(program)
    images = module.graph.find_nodes(op="placeholder")[0]
    with module.graph.inserting_after(images):
        filled = module.graph.call_function(fill, (images, shape, batch))
    images.replace_all_uses_with(filled, lambda user: user is not filled)
    keep_first_row(module.graph)
    module.recompile()
    return module


def fill(image: torch.Tensor, shape: list[int], batch: int) -> torch.Tensor:
    return image.reshape(shape).repeat(batch, 1, 1, 1)


def keep_first_row(graph: torch.fx.Graph) -> None:
    # Cutting before the last layer leaves it last, which is how its input is known to be the features.
    output = graph.output_node()
    logits = output.all_input_nodes[0]
    user = logits if logits.target == aten.linear.default else output
    source = user.all_input_nodes[0]
    with graph.inserting_before(user):
        user.replace_input_with(source, graph.call_method("narrow", (source, 0, 0, 1)))
