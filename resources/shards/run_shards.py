"""Runs a model that `beliefscope import` made over a folder of images, and writes one shard for each process.

    torchrun --nnodes 4 --nproc-per-node 8 --rdzv-backend c10d --rdzv-endpoint HOST:29400 \\
        run_shards.py model.pt IMAGES OUT

The folder OUT then opens as one set of saved outputs. The processes never talk to each other, so a run that is started
again makes only the shards that are missing.
"""

import argparse
import json
import os
import sys
from pathlib import Path
from typing import Any

import numpy as np
import torch
from PIL import Image, ImageOps
from torchvision.transforms import functional

ENDINGS = {".png", ".jpg", ".jpeg", ".jpe", ".jfif", ".bmp", ".webp", ".tif", ".tiff", ".ppm", ".pgm", ".gif"}


def list_images(folder: Path) -> list[str]:
    names = (
        Path(root, name).relative_to(folder) for root, _, names in os.walk(folder, followlinks=True) for name in names
    )
    return sorted(
        str(name)
        for name in names
        if name.suffix.lower() in ENDINGS and not any(part.startswith(".") for part in name.parts)
    )


def grey_or_colour(picture: Image.Image, white: float | None) -> Image.Image:
    """A deep grey image becomes shares of white, as in the program. Pillow's own conversion would clip it."""
    if picture.mode != "F" and not picture.mode.startswith("I"):
        return picture.convert("RGB")
    return Image.fromarray(np.asarray(picture, np.float32) / (white or (1 if picture.mode == "F" else 65535)))


class Images:
    """As the model's card says to prepare them. One that cannot be read is None."""

    def __init__(self, folder: Path, names: list[str], card: dict[str, Any]) -> None:
        self.folder, self.names, self.card = folder, names, card

    def __len__(self) -> int:
        return len(self.names)

    def __getitem__(self, index: int) -> tuple[str, torch.Tensor] | None:
        try:
            with Image.open(self.folder / self.names[index]) as picture:
                upright = ImageOps.exif_transpose(picture)
                return self.names[index], self.prepare(grey_or_colour(upright, self.card.get("white")))
        except (OSError, Image.DecompressionBombError) as error:
            print(f"skipped {self.names[index]}: {error}", file=sys.stderr)
            return None

    def prepare(self, picture: Image.Image) -> torch.Tensor:
        card = self.card
        height, width = card.get("size", [224, 224])
        if card.get("fit") == "squash":
            before = [card["resize"]] * 2 if "resize" in card else [height, width]
        else:
            shorter = min(picture.size)
            scale = (
                card["resize"] / shorter if "resize" in card else max(height / picture.height, width / picture.width)
            )
            before = [int(side * scale + 1e-9) for side in (picture.height, picture.width)]
        bicubic = card.get("interpolation") == "bicubic"
        picture = picture.resize(
            (before[1], before[0]), Image.Resampling.BICUBIC if bicubic else Image.Resampling.BILINEAR
        )
        to_whole = int if card.get("crop_offset") == "down" else round
        top, left = to_whole((before[0] - height) / 2), to_whole((before[1] - width) / 2)
        pixels = functional.to_tensor(picture.crop((left, top, left + width, top + height)))
        return functional.normalize(pixels.expand(3, -1, -1), card.get("mean", [0]), card.get("std", [1]))


def place_on(model: torch.jit.ScriptModule, device: str) -> None:
    """Tracing fixes the device wherever a model makes a tensor and lets each convolution use TF32. This undoes both."""
    for module in model.modules():
        for method in module._c._method_names():
            graph = module._c._get_method(method).graph
            for node in graph.findAllNodes("prim::Constant") + graph.findAllNodes("aten::device"):
                if node.output().type().kind() == "DeviceObjType":
                    graph.setInsertPoint(node)
                    node.output().replaceAllUsesWith(graph.insertConstant(torch.device(device)))
            for node in graph.findAllNodes("aten::_convolution"):
                graph.setInsertPoint(node)
                node.replaceInput(node.inputsSize() - 1, graph.insertConstant(False))


def returning_features(model: torch.jit.ScriptModule) -> Any:  # noqa: ANN401
    """A function from images to the logits and, where the model ends in a linear layer, that layer's input."""
    frozen = torch.jit.freeze(model.eval())
    graph = frozen.graph.copy()
    logits = next(graph.outputs())
    if logits.node().kind() == "aten::linear":
        graph.registerOutput(logits.node().inputsAt(0))
    graph.makeMultiOutputIntoTuple()
    graph.eraseInput(0)
    return torch._C._create_function_from_graph("outputs", graph)


def run(model: Path, folder: Path, names: list[str], options: argparse.Namespace) -> dict[str, Any]:
    device = f"cuda:{os.environ.get('LOCAL_RANK', 0)}" if torch.cuda.is_available() else "cpu"
    torch.backends.cudnn.allow_tf32 = False
    extra = {"model.json": ""}
    network = torch.jit.load(model, device, _extra_files=extra)
    place_on(network, device)
    outputs_of = returning_features(network)
    if not extra["model.json"]:
        sys.exit(f"{model} does not say how to prepare its images; make it with `beliefscope import`")
    card = json.loads(extra["model.json"])
    loader = torch.utils.data.DataLoader(
        Images(folder, names, card), options.batch_size, num_workers=options.workers, collate_fn=list
    )
    done, batches = [], []
    for batch in loader:
        if readable := [item for item in batch if item is not None]:
            done += [name for name, _ in readable]
            with torch.inference_mode():
                batches.append(
                    [
                        part.flatten(1).float().cpu()
                        for part in outputs_of(torch.stack([image for _, image in readable]).to(device))
                    ]
                )
    if not done:
        sys.exit(f"this process has no readable image of {folder}; there may be more processes than images")
    arrays = {
        name: torch.cat(parts).numpy()
        for name, parts in zip(["logits", "features"], zip(*batches, strict=True), strict=False)
    }
    arrays["labels"] = np.array([os.path.dirname(name) for name in done])
    arrays["paths"] = np.array([os.path.relpath(folder.resolve() / name, options.out.resolve()) for name in done])
    return arrays | ({"classes": np.array(card["classes"])} if "classes" in card else {})


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    for name in ("model", "images", "out"):
        parser.add_argument(name, type=Path)
    parser.add_argument("--batch-size", type=int, default=64)
    parser.add_argument("--workers", type=int, default=4, help="that decode images, for each process")
    options = parser.parse_args()
    rank, count = int(os.environ.get("RANK", 0)), int(os.environ.get("WORLD_SIZE", 1))
    shard = options.out / f"shard-{rank:05}-of-{count:05}.npz"
    if shard.exists():
        print(f"{shard} is there already, and is kept", file=sys.stderr)
        return
    options.out.mkdir(parents=True, exist_ok=True)
    names = list_images(options.images)
    arrays = run(
        options.model, options.images, names[rank * len(names) // count : (rank + 1) * len(names) // count], options
    )
    unfinished = shard.with_name(f".part-{shard.name}")
    np.savez(unfinished, **arrays)
    unfinished.rename(shard)


if __name__ == "__main__":
    main()
