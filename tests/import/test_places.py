"""The maps of `analyze --where` on real architectures, as TorchScript and as ONNX, against PyTorch's own."""

import json
import os
import subprocess
import tempfile
import unittest
import warnings
from pathlib import Path

import numpy as np
import timm
import torch
from PIL import Image

SIDE = 128


def channels_first(maps):
    return maps.permute(0, 2, 3, 1)


def patch_tokens(tokens):
    return tokens[:, -64:].unflatten(1, (8, 8))


# Each has the options that make it small, and a way to lay out its last map as N×H×W×C.
MODELS = {
    "resnet18": ({}, channels_first),
    "mobilenetv2_050": ({}, channels_first),
    "convnext_atto": ({}, channels_first),
    "vit_tiny_patch16_224": ({"img_size": SIDE, "depth": 2}, patch_tokens),
    "vit_small_patch14_reg4_dinov2": ({"img_size": SIDE, "patch_size": 16, "depth": 2}, patch_tokens),
    "swin_tiny_patch4_window7_224": ({"img_size": SIDE, "window_size": 4, "depths": (1, 1, 1, 1)}, lambda maps: maps),
}


class Places(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.enterContext(warnings.catch_warnings(action="ignore"))
        torch.manual_seed(0)
        pixels = np.random.default_rng(0).integers(100, 140, (13, SIDE, SIDE, 3), dtype=np.uint8)
        pixels[0, 32:64, 96:] = (255, 0, 255)
        for index, each in enumerate(pixels):
            file = self.folder / ("data" if index == 0 else "reference") / f"{index}.png"
            file.parent.mkdir(exist_ok=True)
            Image.fromarray(each).save(file)
        self.images = torch.tensor(pixels).permute(0, 3, 1, 2) / 255

    def maps_of(self, model):
        command = [os.environ["BELIEFSCOPE_PROGRAM"], "analyze", "--model", model, "--where", "--json", "--out", "out"]
        command += ["--data", "data", "--reference", "reference", "--size", str(SIDE), "--method", "msp", "--no-cache"]
        done = subprocess.run(command, cwd=self.folder, capture_output=True, text=True)
        self.assertEqual(done.returncode, 0, done.stderr)
        self.assertFalse(json.loads(done.stdout)["where"]["by_occlusion"])
        return dict(np.load(self.folder / "out/where.npz"))

    def saved(self, name, options):
        model = timm.create_model(name, num_classes=2, **options)
        for _ in range(30):  # batch normalisation learns the scale of the random weights
            model(self.images[:4])
        example = self.images[:1]
        torch.jit.trace(model.eval(), example, check_trace=False).save(self.folder / "model.pt")
        torch.onnx.export(model, (example,), self.folder / "model.onnx", dynamo=False)
        return model

    @torch.no_grad()
    def test_both_engines_map_each_architecture(self):
        for name, (options, laid_out) in MODELS.items():
            with self.subTest(name):
                model = self.saved(name, options)
                own, of_onnx = self.maps_of("model.pt"), self.maps_of("model.onnx")
                for kind in ("support", "strange"):
                    np.testing.assert_allclose(of_onnx[kind], own[kind], atol=0.01 * np.ptp(own[kind]))
                row, column = np.unravel_index(own["strange"].argmax(), (56, 56))
                beside_spot = np.hypot(max(14 - row, row - 27, 0), max(42 - column, 0))
                self.assertLess(beside_spot, 0.045 * 56)  # a hit, as the manual defines it

                top = model(self.images[:1]).argmax()
                weights = model.get_classifier().weight
                cells = laid_out(model.forward_features(self.images[:1])) @ (weights[top] - weights[1 - top])
                expected = torch.nn.functional.interpolate(cells[None], (56, 56), mode="bicubic")[0, 0].numpy()
                # The program moves a map by up to half a cell, to where its convolutions are centred.
                likeness = [
                    np.corrcoef(own["support"][0, : 56 - shift, : 56 - shift].flat, expected[shift:, shift:].flat)[0, 1]
                    for shift in range(28 // len(cells[0]) + 1)
                ]
                self.assertGreater(max(likeness), 0.95)


if __name__ == "__main__":
    unittest.main()
