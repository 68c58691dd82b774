"""Train the fashion demo's network and pick its images.

Needs Debian's dataset-fashion-mnist, PyTorch and NumPy; README.md beside this file has the command.
"""

import argparse
import gzip
import io
import zipfile
from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray
from torch import nn

NAMES = ["T-shirt", "trousers", "pullover", "dress", "coat", "sandal", "shirt", "sneaker", "bag", "boot"]
UNSEEN = {"bags": 8, "sandals": 5}
SEEN = [label for label in range(len(NAMES)) if label not in UNSEEN.values()]
MEAN, STD = 0.286, 0.353  # core/run/demos.cpp normalises alike
EPOCHS, BATCH = 6, 128
REFERENCE_COUNT, TEST_COUNT, UNSEEN_COUNT = 1600, 2000, 150

Bytes = NDArray[np.uint8]


def read_split(folder: Path, split: str) -> tuple[Bytes, Bytes]:
    images = gzip.decompress((folder / f"{split}-images-idx3-ubyte.gz").read_bytes())
    labels = gzip.decompress((folder / f"{split}-labels-idx1-ubyte.gz").read_bytes())
    return np.frombuffer(images, np.uint8, offset=16).reshape(-1, 28, 28), np.frombuffer(labels, np.uint8, offset=8)


def as_input(images: Bytes) -> torch.Tensor:
    return (torch.tensor(images).unsqueeze(1) / 255 - MEAN) / STD


def as_seen_index(labels: Bytes) -> NDArray[np.int64]:
    return np.searchsorted(SEEN, labels).astype(np.int64)


def convolution(inputs: int, outputs: int) -> list[nn.Module]:
    return [nn.Conv2d(inputs, outputs, 3, padding=1, bias=False), nn.BatchNorm2d(outputs), nn.ReLU()]


def build_network(classes: int, width: int) -> nn.Module:
    return nn.Sequential(
        *convolution(1, width),
        nn.MaxPool2d(2),
        *convolution(width, 2 * width),
        nn.MaxPool2d(2),
        *convolution(2 * width, 4 * width),
        *convolution(4 * width, 4 * width),
        nn.AdaptiveAvgPool2d(1),
        nn.Flatten(),
        nn.Linear(4 * width, classes),
    )


def train(network: nn.Module, images: Bytes, labels: NDArray[np.int64]) -> nn.Module:
    inputs, targets = as_input(images), torch.tensor(labels)
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.05)
    steps = EPOCHS * -(-len(inputs) // BATCH)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, max_lr=0.01, total_steps=steps)
    for _ in range(EPOCHS):
        for batch in torch.randperm(len(inputs)).split(BATCH):
            optimiser.zero_grad()
            nn.functional.cross_entropy(network(inputs[batch]), targets[batch]).backward()
            optimiser.step()
            schedule.step()
    return network.eval()


def save_script(module: torch.jit.ScriptModule, path: Path) -> None:
    """Leaves out TorchScript's debug records, which hold the paths of the machine that made the model."""
    whole = io.BytesIO()
    torch.jit.save(module, whole)
    with zipfile.ZipFile(whole) as source, zipfile.ZipFile(path, "w") as target:
        for name in source.namelist():
            if not name.endswith(".debug_pkl"):
                target.writestr(zipfile.ZipInfo(name), source.read(name))


def save_onnx(script: Path) -> None:
    """Writes the same network as ONNX, beside its TorchScript file."""
    torch.onnx.export(
        torch.jit.load(script).eval(),
        (torch.zeros(1, 1, 28, 28),),
        script.with_suffix(".onnx"),
        input_names=["images"],
        output_names=["logits"],
        dynamic_axes={"images": {0: "samples"}},
        dynamo=False,
    )


def save_set(path: Path, images: Bytes, labels: Bytes, rows: NDArray[np.intp]) -> None:
    """Rows keep their number in Fashion-MNIST's test split, so that each image can be traced."""
    np.savez_compressed(
        path,
        images=images[rows],
        ids=np.array([f"{NAMES[labels[row]]}/{row}" for row in rows]),
        classes=np.array([NAMES[label] for label in SEEN]),
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--source", type=Path, default=Path("/usr/share/datasets/fashion-mnist"))
    parser.add_argument("--out", type=Path, default=Path(__file__).parent)
    arguments = parser.parse_args()
    torch.manual_seed(0)

    images, labels = read_split(arguments.source, "train")
    seen = np.isin(labels, SEEN)
    network = train(build_network(len(SEEN), width=16), images[seen], as_seen_index(labels[seen]))
    save_script(torch.jit.script(network), arguments.out / "model.pt")
    save_onnx(arguments.out / "model.pt")

    images, labels = read_split(arguments.source, "t10k")
    rows = np.flatnonzero(np.isin(labels, SEEN))
    test = rows[REFERENCE_COUNT : REFERENCE_COUNT + TEST_COUNT]
    save_set(arguments.out / "reference.npz", images, labels, rows[:REFERENCE_COUNT])
    save_set(arguments.out / "test.npz", images, labels, test)
    for name, label in UNSEEN.items():
        save_set(arguments.out / f"{name}.npz", images, labels, np.flatnonzero(labels == label)[:UNSEEN_COUNT])

    with torch.no_grad():
        top = network(as_input(images[test])).argmax(1).numpy()
    print(f"accuracy on the demo's test set: {np.mean(top == as_seen_index(labels[test])):.4f}")


if __name__ == "__main__":
    main()
