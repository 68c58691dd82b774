"""Real networks: as ONNX beside ONNX Runtime, and as TorchScript on the stand-in GPU beside the CPU."""

import json
import os
import subprocess
import tempfile
import unittest
import warnings
from pathlib import Path

import numpy as np
import onnxruntime
import timm
import torch
import transformers
from onnxruntime import quantization
from PIL import Image


class Logits(torch.nn.Module):
    def __init__(self, model):
        super().__init__()
        self.model = model

    def forward(self, images):
        return self.model(images).logits


class Calibration(quantization.CalibrationDataReader):
    def __init__(self, images):
        self.batches = ({"images": image[None]} for image in images)

    def get_next(self):
        return next(self.batches, None)


class Engines(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory(" with spaces")))
        self.enterContext(warnings.catch_warnings(action="ignore"))
        torch.manual_seed(0)
        coarse = np.random.default_rng(0).integers(0, 256, (6, 8, 8, 3), dtype=np.uint8)
        pictures = [Image.fromarray(pixels).resize((64, 64), Image.Resampling.BICUBIC) for pixels in coarse]
        (self.folder / "images").mkdir()
        for index, picture in enumerate(pictures):
            picture.save(self.folder / f"images/{index}.png")
        # A mean of 0.5 would put every pixel halfway between two steps of a quantised input.
        self.images = ((np.stack(pictures).transpose(0, 3, 1, 2) / 255 - 0.45) / 0.5).astype(np.float32)

    def analyse(self, model, *flags, **environment):
        command = [os.environ["BELIEFSCOPE_PROGRAM"], "analyze", "--model", model, "--data", "images", "--json"]
        command += ["--size", "64", "--mean", "0.45", "--std", "0.5", "--method", "msp", "--no-cache", "--out", "out"]
        done = subprocess.run(
            [*command, *flags], cwd=self.folder, capture_output=True, text=True, env=os.environ | environment
        )
        self.assertEqual(done.returncode, 0, done.stderr)
        return json.loads(done.stdout), dict(np.load(self.folder / "out/outputs.npz"))

    def export(self, model, name, **options):
        example = (torch.tensor(self.images[:1]),)
        torch.onnx.export(model.eval(), example, self.folder / name, input_names=["images"], verbose=False, **options)

    def with_runtime(self, name):
        session = onnxruntime.InferenceSession(self.folder / name)
        return np.concatenate([session.run(None, {"images": image[None]})[0] for image in self.images])

    def beside_runtime(self, name):
        """Returns the program's outputs, and ONNX Runtime's logits."""
        summary, outputs = self.analyse(name)
        self.assertEqual((summary["engine"], summary["device"]), ("OpenVINO", "cpu"))
        return outputs, self.with_runtime(name)

    def test_resnet_from_both_exporters(self):
        model = timm.create_model("hf-hub:timm/resnet18.a1_in1k", pretrained=True)
        self.export(model, "old.onnx", dynamo=False, dynamic_axes={"images": {0: "samples"}})
        self.export(model, "new.onnx", dynamo=True, external_data=True)
        self.assertTrue((self.folder / "new.onnx.data").exists())
        features = model.forward_head(model.forward_features(torch.tensor(self.images)), pre_logits=True).detach()
        for name in ("old.onnx", "new.onnx"):
            outputs, expected = self.beside_runtime(name)
            np.testing.assert_allclose(outputs["logits"], expected, atol=1e-3, rtol=0)
            np.testing.assert_allclose(outputs["features"], features, atol=1e-3, rtol=0)

    def test_transformer(self):
        self.export(timm.create_model("vit_tiny_patch16_224", img_size=64, depth=2), "vit.onnx", dynamo=False)
        outputs, expected = self.beside_runtime("vit.onnx")
        np.testing.assert_allclose(outputs["logits"], expected, atol=1e-3, rtol=0)
        self.assertEqual(outputs["features"].shape, (6, 192))

    def test_quantised_resnet(self):
        """One value that rounds the other way changes those after it. So the engines agree only roughly."""
        self.export(timm.create_model("hf-hub:timm/resnet18.a1_in1k", pretrained=True), "full.onnx", dynamo=False)
        options = {"activation_type": quantization.QuantType.QUInt8, "per_channel": True, "reduce_range": True}
        for form in quantization.QuantFormat:
            files = self.folder / "full.onnx", self.folder / f"{form}.onnx"
            quantization.quantize_static(*files, Calibration(self.images), form, **options)

        moved = np.abs(self.with_runtime("QDQ.onnx") - self.with_runtime("full.onnx")).mean()
        for form in quantization.QuantFormat:
            outputs, expected = self.beside_runtime(f"{form}.onnx")
            apart = np.abs(outputs["logits"] - expected).mean()
            print(f"{form}: {apart:.3f} from ONNX Runtime,  {moved:.3f} from quantising")
            self.assertLess(apart, moved / 4)
            self.assertEqual(outputs["features"].shape, (6, 512))

        # A race between the cores in preparing the weights would spoil about one run in ten.
        first = self.analyse("QDQ.onnx")[1]["logits"]
        for _ in range(20):
            np.testing.assert_array_equal(self.analyse("QDQ.onnx")[1]["logits"], first)

    def test_models_whose_traces_name_the_cpu_run_on_the_gpu(self):
        swin = transformers.SwinConfig(image_size=64, embed_dim=12, depths=[2, 2], num_heads=[1, 2], window_size=4)
        models = {
            "swin": Logits(transformers.SwinForImageClassification(swin)),
            "xcit": timm.create_model("xcit_nano_12_p16_224", depth=2, num_classes=5),
            "edgenext": timm.create_model("edgenext_xx_small", num_classes=5),
        }
        for name, model in models.items():
            with self.subTest(name):
                traced = torch.jit.trace(model.eval(), torch.tensor(self.images[:2]), check_trace=False)
                self.assertIn('Device = prim::Constant[value="cpu"]', str(traced.inlined_graph))
                traced.save(self.folder / "model.pt")
                summary, outputs = self.analyse(
                    "model.pt", "--device", "cuda", LD_LIBRARY_PATH=os.environ["BELIEFSCOPE_STAND_IN"]
                )
                self.assertEqual(summary["device"], "cuda:0")
                np.testing.assert_allclose(outputs["logits"], model(torch.tensor(self.images)).detach(), atol=1e-4)
                self.assertIn("features", outputs)


if __name__ == "__main__":
    unittest.main()
