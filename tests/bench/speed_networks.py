"""From a folder to beliefs, beside the usual PyTorch script, and what half precision does to them."""

import json
import os
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import onnxruntime
import timm
import torch
from PIL import Image
from program import DATA, PROGRAM, link_copies, print_table, run
from torch import nn
from torch.nn import functional
from torchvision import datasets, transforms

MEAN, STD = [0.485, 0.456, 0.406], [0.229, 0.224, 0.225]
RESNET18 = "timm/resnet18.a1_in1k"


class Block(nn.Module):
    def __init__(self, before, width):
        super().__init__()
        self.padding = (width - before) // 2
        self.conv1, self.bn1 = nn.Conv2d(before, width, 3, width // before, 1, bias=False), nn.BatchNorm2d(width)
        self.conv2, self.bn2 = nn.Conv2d(width, width, 3, 1, 1, bias=False), nn.BatchNorm2d(width)

    def forward(self, x):
        shortcut = functional.pad(x[:, :, ::2, ::2], (0, 0, 0, 0, self.padding, self.padding)) if self.padding else x
        return (self.bn2(self.conv2(self.bn1(self.conv1(x)).relu_())) + shortcut).relu_()


def resnet20(file):
    """The eager form of the study's TorchScript file, with its weights."""
    widths = [16] * 4 + [32] * 3 + [64] * 3
    stem = [nn.Conv2d(3, 16, 3, 1, 1, bias=False), nn.BatchNorm2d(16), nn.ReLU(inplace=True)]
    model = nn.Sequential(
        *stem, *map(Block, widths, widths[1:]), nn.AdaptiveAvgPool2d(1), nn.Flatten(), nn.Linear(64, 10)
    )
    model.load_state_dict(dict(zip(model.state_dict(), torch.jit.load(file).state_dict().values(), strict=True)))
    return model.eval()


def with_pytorch(model, transform, folder, workers, batch_size, most=None):
    start = time.perf_counter()
    images = datasets.ImageFolder(folder, transform)
    loader = torch.utils.data.DataLoader(
        torch.utils.data.Subset(images, range(most or len(images))), batch_size, num_workers=workers
    )
    with torch.inference_mode():
        logits = torch.cat([model(batch) for batch, _ in loader])
        logits.softmax(1)
    return time.perf_counter() - start, logits.numpy()


def best_of_pytorch(model, transform, folder, batch_size):
    counts = sorted({0, 1, 2, os.cpu_count()})
    trial = 6 * batch_size
    with_pytorch(model, transform, folder, 0, batch_size, batch_size)
    workers = min(counts, key=lambda count: with_pytorch(model, transform, folder, count, batch_size, trial)[0])
    return *with_pytorch(model, transform, folder, workers, batch_size), workers


def with_program(folder, *flags):
    """The whole command, from its start to its files."""
    start = time.perf_counter()
    summary = run("analyze", *flags, "--no-cache", "--no-exif", "--device", "cpu", "--out", folder / "out")
    seconds = time.perf_counter() - start
    if any("full precision" in warning for warning in summary["warnings"]):
        return None
    beliefs = dict(np.load(folder / "out/beliefs.npz"))
    sizes = beliefs["masses"].argmax(1)
    answers = [frozenset(order[:size]) for order, size in zip(beliefs["order"], sizes, strict=True)]
    return seconds, np.load(folder / "out/outputs.npz")["logits"], beliefs["masses"], answers


def compare_on(name, folder, flags, peer, speeds, effects):
    peer_seconds, peer_logits, workers = peer
    runs = {"": with_program(folder, *flags), ", half": with_program(folder, *flags, "--half")}
    for kind, found in runs.items():
        if found:
            difference = np.abs(found[1] - peer_logits).max()
            speeds.append(
                [
                    name + kind,
                    len(peer_logits),
                    f"{found[0]:.1f}",
                    f"{peer_seconds:.1f}",
                    workers,
                    f"{peer_seconds / found[0]:.2f}×",
                    f"{difference:.1e}",
                ]
            )
    if (half := runs[", half"]) and (full := runs[""]):
        moved = np.abs(half[2] - full[2]).sum(1) / 2
        same_top = np.mean(half[1].argmax(1) == full[1].argmax(1))
        same_set = np.mean([one == other for one, other in zip(half[3], full[3], strict=True)])
        effects.append([name, f"{same_top:.1%}", f"{same_set:.1%}", f"{moved.mean():.4f}", f"{moved.max():.2f}"])


def compare(folder):
    speeds, effects = [], []
    cifar = DATA / "cifar10"
    link_copies(sorted((cifar / "test").glob("*/*")), folder / "cifar", 12_000)
    transform = transforms.Compose([transforms.ToTensor(), transforms.Normalize(MEAN, STD)])
    peer = best_of_pytorch(resnet20(cifar / "resnet20.pt"), transform, folder / "cifar", 128)
    normalisation = ["--mean", ",".join(map(str, MEAN)), "--std", ",".join(map(str, STD))]
    flags = ["--model", cifar / "resnet20.pt", "--data", folder / "cifar", "--size", 32, *normalisation]
    compare_on("ResNet-20, CIFAR-10", folder, flags, peer, speeds, effects)

    link_copies(
        sorted(file for file in (DATA / "imagenet/images").rglob("*") if file.is_file()), folder / "photos", 984
    )
    subprocess.run([PROGRAM, "import", RESNET18, "--out", folder / "resnet18.pt"], check=True, capture_output=True)
    model = timm.create_model(f"hf-hub:{RESNET18}", pretrained=True).eval()
    transform = timm.data.create_transform(**timm.data.resolve_model_data_config(model))
    peer = best_of_pytorch(model, transform, folder / "photos", 32)
    compare_on(
        "ResNet-18, photographs",
        folder,
        ["--model", folder / "resnet18.pt", "--data", folder / "photos"],
        peer,
        speeds,
        effects,
    )
    print_table(
        "Folder to beliefs",
        ["", "images", "seconds", "PyTorch", "its workers", "ratio", "largest difference in a logit"],
        speeds,
    )
    print_table(
        "Half beside full precision", ["", "same top class", "same answer", "mass moved: mean", "largest"], effects
    )


def with_runtime(model, files, batch_size):
    """A careful script: threads decode ahead while ONNX Runtime runs. Its time includes loading the model."""

    def prepare(file):
        with Image.open(file) as picture:
            scale = 235 / min(picture.size)
            width, height = (int(side * scale + 1e-9) for side in picture.size)
            picture = picture.convert("RGB").resize((width, height), Image.Resampling.BICUBIC)
        left, top = round((width - 224) / 2), round((height - 224) / 2)
        pixels = np.asarray(picture.crop((left, top, left + 224, top + 224)), np.float32) / 255
        return ((pixels - np.float32(MEAN)) / np.float32(STD)).transpose(2, 0, 1)

    start = time.perf_counter()
    options = onnxruntime.SessionOptions()
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")  # the decoding threads need the cores
    session = onnxruntime.InferenceSession(model, options)
    groups = [files[first : first + batch_size] for first in range(0, len(files), batch_size)]
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        batches = pool.map(lambda group: np.stack([prepare(file) for file in group]), groups)
        logits = np.concatenate([session.run(None, {"images": batch})[0] for batch in batches])
    return time.perf_counter() - start, logits


def compare_onnx(folder, count=820):
    photos = sorted(file for file in (DATA / "imagenet/images").rglob("*") if file.is_file())
    link_copies(photos, folder / "photos", count)
    files = sorted((folder / "photos").glob("*/*"))
    model, example = timm.create_model(f"hf-hub:{RESNET18}", pretrained=True).eval(), torch.zeros(1, 3, 224, 224)
    torch.jit.trace(model, example).save(folder / "model.pt")
    axes = {"images": {0: "samples"}}
    torch.onnx.export(model, (example,), folder / "model.onnx", input_names=["images"], dynamic_axes=axes, dynamo=False)
    card = {"size": 224, "resize": 235, "interpolation": "bicubic", "mean": MEAN, "std": STD}
    (folder / "MODEL.json").write_text(json.dumps(card))

    batch_size = min((1, 8, 32), key=lambda size: with_runtime(folder / "model.onnx", files[:64], size)[0])
    script = f"the script, in batches of {batch_size}"
    runs = {script: [], "model.onnx": [], "model.pt": []}
    for _ in range(2):  # in turn, so that a slow spell of the machine does not fall on one of them
        for name, results in runs.items():
            flags = "--model", folder / name, "--data", folder / "photos"
            results.append(
                with_runtime(folder / "model.onnx", files, batch_size)
                if name == script
                else with_program(folder, *flags)
            )
    best = {name: min(results, key=lambda result: result[0])[:2] for name, results in runs.items()}
    peer, logits = best[script]
    rows = [
        [name, f"{count / seconds:.1f}", f"{peer / seconds:.2f}×", f"{np.abs(own - logits).max():.1e}"]
        for name, (seconds, own) in best.items()
    ]
    header = ["", "images a second", "ratio", "largest difference in a logit"]
    print_table("Folder to beliefs with ResNet-18, beside ONNX Runtime", header, rows)
