"""Train the three networks of the fusion demo: a coarse one, one for tops and one for shoes.

README.md beside this file has the command.
"""

import argparse
import json
from pathlib import Path

import numpy as np
import torch
from make_demo import MEAN, NAMES, STD, Bytes, build_network, read_split, save_script, train

ELSE = "anything else"
TOPS = ["T-shirt", "pullover", "coat", "shirt"]
SHOES = ["sandal", "sneaker", "boot"]
# For each network, the class that it learns each of Fashion-MNIST's as.
TASKS = {
    "coarse": ["top" if name in TOPS else "shoe" if name in SHOES else name for name in NAMES],
    "tops": [name if name in TOPS else ELSE for name in NAMES],
    "shoes": [name if name in SHOES else ELSE for name in NAMES],
}
# A specialist sees few images from outside its field.
ELSE_COUNT = 1500


def make(path: Path, learned_as: list[str], images: Bytes, labels: Bytes) -> None:
    classes = sorted(dict.fromkeys(learned_as), key=lambda name: name == ELSE)
    targets = np.array([classes.index(name) for name in learned_as], np.int64)[labels]
    is_else = np.array([name == ELSE for name in learned_as])[labels]
    kept = ~is_else | (np.cumsum(is_else) <= ELSE_COUNT)
    network = train(build_network(len(classes), width=8), images[kept], targets[kept])
    save_script(torch.jit.script(network), path.with_suffix(".pt"))
    card = {"classes": classes, "size": 28, "mean": [MEAN], "std": [STD]}
    path.with_suffix(".json").write_text(json.dumps(card) + "\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--source", type=Path, default=Path("/usr/share/datasets/fashion-mnist"))
    parser.add_argument("--out", type=Path, default=Path(__file__).parent)
    arguments = parser.parse_args()
    torch.manual_seed(0)
    images, labels = read_split(arguments.source, "train")
    for name, learned_as in TASKS.items():
        make(arguments.out / name, learned_as, images, labels)


if __name__ == "__main__":
    main()
