"""From a folder to beliefs, beside the usual PyTorch script, and what half precision does to them."""

import os
import subprocess
import time

import numpy as np
import timm
import torch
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
