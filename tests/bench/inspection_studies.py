"""Makes the studies that the novelty score was tuned and judged on, as saved outputs under build/studies.

Most are a logistic head on a frozen backbone. The head knows some of a data set's classes, and the others are unseen.
"""

import functools

import numpy as np
import timm
import torch
import transformers
from PIL import Image
from program import BUILD, DATA, ROOT
from sklearn.linear_model import LogisticRegression

FOLDER = BUILD / "studies"

# Each study is a backbone, a data set and its unseen classes. None of HELD_OUT had a part in the score's design.
TUNING = [
    ("resnet18", "steel", "crazing rolled-in_scale"),
    ("resnet18", "steel", "inclusion patches"),
    ("dinov2", "steel", "pitted_surface scratches"),
    ("resnet18", "tiles", "MT_Blowhole MT_Crack"),
    ("resnet18", "tiles", "MT_Fray MT_Uneven"),
    ("dinov2", "tiles", "MT_Break MT_Fray"),
    ("resnet18", "cifar", "bird deer ship truck"),
    ("dinov2", "cifar", "automobile cat frog horse"),
    ("resnet18", "imagenet", "textures"),
    ("resnet18", "imagenet", "half"),
    ("resnet18", "tiles", "MT_Blowhole MT_Break MT_Crack MT_Fray"),
    ("dinov2", "steel", "crazing patches rolled-in_scale scratches"),
]
HELD_OUT = [
    ("resnet50", "steel", "inclusion scratches"),
    ("resnet50", "tiles", "MT_Break MT_Uneven"),
    ("resnet50", "cifar", "airplane dog frog truck"),
    ("resnet50", "imagenet", "textures"),
    ("resnet18", "steel", "patches pitted_surface"),
    ("dinov2", "steel", "crazing inclusion"),
    ("dinov2", "tiles", "MT_Crack MT_Uneven"),
]
SIDES = {"resnet18": 224, "resnet50": 160, "dinov2": 140}


def images_of(data):
    """Returns the files, and the class of each."""
    patterns = {
        "steel": "inspection/steel/*/*",
        "tiles": "inspection/tiles/*/Imgs/*.jpg",
        "cifar": "cifar10/reference/*/*",
        "imagenet": "photos/*.jpg",
        "textures": "cifar10/ood/textures/*[02468].jpg",
    }
    files = sorted(DATA.glob(patterns[data]))
    return files, np.array([(file.parents[data == "tiles"]).name for file in files])


@functools.cache
def network(backbone):
    if backbone == "dinov2":
        return transformers.AutoModel.from_pretrained("facebook/dinov2-small").eval()
    return timm.create_model(f"hf-hub:timm/{backbone}.a1_in1k", pretrained=True).eval()


@torch.inference_mode()
def features_of(backbone, data):
    cached = FOLDER / f"{backbone}-{data}.npy"
    if not cached.exists():
        side = 98 if data == "cifar" else SIDES[backbone]
        files, model, batches = images_of(data)[0], network(backbone), []
        for first in range(0, len(files), 16):
            pictures = [Image.open(file).convert("RGB").resize((side, side)) for file in files[first : first + 16]]
            pixels = (np.stack(pictures) / 255 - [0.485, 0.456, 0.406]) / [0.229, 0.224, 0.225]
            batch = torch.tensor(pixels).float().permute(0, 3, 1, 2)
            if backbone == "dinov2":
                batches.append(model(batch).pooler_output)
            else:
                batches.append(model.forward_head(model.forward_features(batch), pre_logits=True))
        np.save(cached, torch.cat(batches).numpy())
    return np.load(cached)


def with_new_head(backbone, data, unseen):
    """The known classes' images are split evenly into the head's training set, the reference set and the test set."""
    features, names = features_of(backbone, data), images_of(data)[1]
    is_unseen = np.isin(names, unseen.split())
    classes = np.unique(names[~is_unseen])
    labels = np.searchsorted(classes, names)
    training, reference, test = np.array_split(np.random.default_rng(0).permutation(np.flatnonzero(~is_unseen)), 3)
    head = LogisticRegression(max_iter=2000).fit(features[training], labels[training])
    sets = {
        name: {"features": features[rows], "labels": labels[rows], "classes": classes}
        for name, rows in [("reference", reference), ("test", test)]
    }
    weights, bias = head.coef_, head.intercept_
    if len(classes) == 2:
        weights, bias = np.r_[-weights, weights] / 2, np.r_[-bias, bias] / 2
    return sets | {"unseen": {"features": features[is_unseen]}}, weights, bias


def with_own_head(backbone, unseen):
    """The photographs are one each of every other ImageNet class. With "half", the head loses half of its classes."""
    features, head = features_of(backbone, "imagenet"), network(backbone).get_classifier()
    classes = np.flatnonzero(np.arange(1000) % 4 < (2 if unseen == "half" else 4))
    labels = 2 * np.arange(len(features))
    is_known = np.isin(labels, classes)
    known = np.random.default_rng(0).permutation(np.flatnonzero(is_known))
    sets = {
        name: {"features": features[rows], "labels": np.searchsorted(classes, labels[rows])}
        for name, rows in zip(["reference", "test"], np.split(known, [3 * len(known) // 5]), strict=True)
    }
    sets["unseen"] = {"features": features[~is_known] if unseen == "half" else features_of(backbone, unseen)}
    return sets, head.weight.detach().numpy()[classes], head.bias.detach().numpy()[classes]


def made(backbone, data, unseen):
    """Returns the study's folder, which holds reference.npz, test.npz and unseen.npz."""
    folder = FOLDER / "-".join([backbone, data, *unseen.replace("MT_", "").lower().split()])
    if not (folder / "unseen.npz").exists():
        folder.mkdir(parents=True, exist_ok=True)
        sets, weights, bias = (
            with_own_head(backbone, unseen) if data == "imagenet" else with_new_head(backbone, data, unseen)
        )
        np.savez(folder / "head.npz", weights=weights, bias=bias)
        for name, arrays in sets.items():
            np.savez(folder / f"{name}.npz", logits=(arrays["features"] @ weights.T + bias).astype("f"), **arrays)
    return folder


@torch.inference_mode()
def fashion():
    """Returns a folder with the saved outputs of the fashion demo's sets."""
    folder, demo = FOLDER / "fashion", ROOT / "resources/demos/fashion"
    folder.mkdir(parents=True, exist_ok=True)
    *body, head = torch.jit.load(demo / "model.pt").eval().children()
    for name in ("reference", "test", "bags", "sandals"):
        saved = np.load(demo / f"{name}.npz")
        features = torch.tensor((saved["images"][:, None] / 255 - 0.286) / 0.353).float()
        for layer in body:
            features = layer(features)
        arrays = {"features": features, "logits": head(features)}
        if name in ("reference", "test"):
            arrays["labels"] = [list(saved["classes"]).index(key.split("/")[0]) for key in saved["ids"]]
        np.savez(folder / f"{name}.npz", **arrays)
    return folder


def given():
    """Returns the folders of the studies that come with the test data, and of the fashion demo."""
    return [DATA / "cifar10/outputs", fashion(), *sorted((DATA / "inspection/outputs").iterdir())]


def name_of(folder):
    return folder.name.replace("outputs", "cifar10")


def sets_in(folder):
    """Returns the reference set, the test set, and the out-of-domain sets by file."""
    sets = {file: dict(np.load(file)) for file in sorted(folder.glob("*.npz")) if file.stem != "head"}
    return sets.pop(folder / "reference.npz"), sets.pop(folder / "test.npz"), sets


if __name__ == "__main__":
    for study in TUNING + HELD_OUT:
        print(made(*study), flush=True)
