"""Compares the program, given no preprocessing flags, with each model's own Python pipeline. Downloads the models."""

import os
import subprocess
import tempfile
import unittest
from pathlib import Path

import numpy as np
import timm
import torch
import transformers
from PIL import Image, ImageOps


def photographs():
    data = os.environ.get("BELIEFSCOPE_TEST_DATA")
    return folder if data and (folder := Path(data, "imagenet", "images")).is_dir() else None


def synthetic_pictures(folder):
    print("The photographs are absent ($BELIEFSCOPE_TEST_DATA/imagenet/images): using synthetic pictures.")
    folder.mkdir()
    random = np.random.default_rng(0)
    for index, size in enumerate([(333, 501), (641, 427), (299, 299), (187, 251), (1023, 577)]):
        coarse = Image.fromarray(random.integers(0, 256, (7, 9, 3), dtype=np.uint8))
        coarse.resize(size, Image.Resampling.BICUBIC).save(folder / f"{index}.png")
    return folder


def upright(path):
    with Image.open(path) as picture:
        return ImageOps.exif_transpose(picture).convert("RGB")


def timm_pipeline(name):
    model = timm.create_model(f"hf-hub:{name}", pretrained=True).eval()
    transform = timm.data.create_transform(**timm.data.resolve_model_data_config(model))
    return lambda picture: model(transform(picture)[None])[0]


def transformers_pipeline(name):
    model = transformers.AutoModelForImageClassification.from_pretrained(name).eval()
    processor = transformers.AutoImageProcessor.from_pretrained(name)
    return lambda picture: model(**processor(picture, return_tensors="pt")).logits[0]


class Pipelines(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.pictures = photographs() or synthetic_pictures(self.folder / "pictures")
        self.enterContext(torch.no_grad())

    def program(self, *arguments):
        done = subprocess.run([os.environ["BELIEFSCOPE_PROGRAM"], *arguments], capture_output=True, text=True)
        self.assertEqual(done.returncode, 0, done.stdout + done.stderr)

    def analyse(self, name):
        model, out = self.folder / "m.pt", self.folder / "out"
        self.program("import", name, "--out", model)
        self.program(
            "analyze", "--model", model, "--data", self.pictures, "--method", "msp", "--no-cache", "--out", out
        )
        with np.load(out / "outputs.npz") as outputs:
            return dict(outputs)

    def compare(self, name, pipeline, feature_count):
        outputs, paths = self.analyse(name), sorted(self.pictures.iterdir())
        self.assertEqual([Path(path).name for path in outputs["paths"].astype(str)], [path.name for path in paths])
        self.assertEqual(outputs["features"].shape, (len(paths), feature_count))
        self.assertEqual(list(outputs["classes"].astype(str)[:2]), ["tench", "goldfish"])
        expected = torch.stack([pipeline(upright(path)) for path in paths]).softmax(1)
        found = torch.from_numpy(outputs["logits"]).softmax(1)
        difference = float((found - expected).abs().max())
        print(f"{name}: the probabilities of {len(paths)} pictures differ by at most {difference:.2g}")
        self.assertEqual(found.argmax(1).tolist(), expected.argmax(1).tolist())
        self.assertLess(difference, 0.01)

    def test_timm_resnet(self):
        self.compare("timm/resnet18.a1_in1k", timm_pipeline("timm/resnet18.a1_in1k"), 512)

    def test_transformers_resnet(self):
        self.compare("microsoft/resnet-50", transformers_pipeline("microsoft/resnet-50"), 2048)

    def test_transformers_vit(self):
        self.compare("google/vit-base-patch16-224", transformers_pipeline("google/vit-base-patch16-224"), 768)


if __name__ == "__main__":
    unittest.main()
