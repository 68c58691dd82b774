"""The Python package, as its wheel installs it."""

import gc
import json
import os
import sys
import tempfile
import unittest
import warnings
from pathlib import Path
from unittest import mock

import datasets
import numpy as np
import timm
import torch
import torchvision
from PIL import Image
from torch import nn

import beliefscope

NAMES = ["blue", "green", "red"]
TO_TENSOR = torchvision.transforms.ToTensor()


def colour_model():
    """Its features are the mean red, green and blue, and its logits are 8 times those, from blue to red."""
    last = nn.Linear(3, 3)
    last.load_state_dict({"weight": 8 * torch.eye(3).flip(0), "bias": torch.zeros(3)})
    return nn.Sequential(nn.AdaptiveAvgPool2d(1), nn.Flatten(), nn.Dropout(), last)


def outputs_of(study):
    return dict(np.load(study.folder / "outputs.npz"))


class Analyze(unittest.TestCase):
    data = {"logits": torch.eye(3)[[0, 1, 2, 2]] * 4, "labels": [0, 1, 2, 0], "classes": ["NA", "007", "=b"]}

    def test_arrays_give_a_summary_a_table_and_figures(self):
        study = beliefscope.analyze(self.data, ood={"flat": {"logits": np.ones((2, 3))}}, method="msp", reject=0.25)
        self.assertEqual((study.summary["accuracy"], study.summary["ood"]["flat"]["auroc"]), (0.75, 1))
        self.assertEqual(list(study.samples["top"]), ["NA", "007", "=b", "=b"])
        self.assertAlmostEqual(study.samples["uncertainty"][0], 2 / (np.exp(4) + 2), 5)
        self.assertEqual(study.figure("confusion", pixels="300x200")._repr_png_()[1], {"width": 300})

    def test_options_have_the_names_of_the_flags(self):
        study = beliefscope.analyze(self.data, self.data, set={"alpha": 0.2}, by_class=True, pass_=["NA", "007"])
        self.assertEqual((study.summary["parameters"]["alpha"], study.summary["by_class"]), (0.2, True))
        self.assertEqual(list(study.samples["passed"]), [1, 1, 0, 0])

    def test_errors_carry_the_programs_message(self):
        with self.assertRaisesRegex(beliefscope.InputError, r"^\S+data.npz: .*shape 3, and there are 4 samples$"):
            beliefscope.analyze(self.data | {"labels": [0, 1, 2]})
        with self.assertRaisesRegex(beliefscope.UsageError, "colour"):
            beliefscope.analyze(self.data, colour="red")
        with self.assertRaisesRegex(beliefscope.UsageError, "'label'"):
            beliefscope.analyze({"logits": self.data["logits"], "label": [0]})

    def test_the_folder_goes_with_the_study_unless_it_was_shown(self):
        hidden, shown = beliefscope.analyze(self.data), beliefscope.analyze(self.data)
        with shown.show() as window:
            self.assertIsNone(window.poll())
            window.terminate()
        folders = hidden.folder, shown.folder
        del hidden, shown
        gc.collect()
        self.assertEqual([folder.exists() for folder in folders], [False, True])
        with self.assertRaises(FileExistsError):
            beliefscope.analyze(self.data, out=folders[1])

    def test_a_refused_folder_keeps_its_outputs(self):
        study = beliefscope.analyze(self.data)
        before = (study.folder / "sets/data.npz").read_bytes()
        with self.assertRaises(FileExistsError):
            beliefscope.analyze({"logits": np.eye(3)}, out=study.folder)
        self.assertEqual((study.folder / "sets/data.npz").read_bytes(), before)

    def test_marks_are_read_back(self):
        study = beliefscope.analyze(self.data)
        self.assertTrue(study.marks().empty)
        marks = [{"sample": "data:3", "tags": ["odd"], "label": "=b"}]
        study.project.write_text(json.dumps(json.loads(study.project.read_text()) | {"marks": marks}))
        self.assertEqual(study.marks().to_numpy().tolist(), [["3", "odd", "=b"]])


class Run(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.colours = [
            tuple(200 + shade if band == 2 - k else 20 for band in range(3)) for k in range(3) for shade in range(3)
        ]
        self.labels = [0, 0, 0, 1, 1, 1, 2, 2, 2]
        self.pictures = [Image.new("RGB", (8, 8), colour) for colour in self.colours]
        for index, picture in enumerate(self.pictures):
            (self.folder / NAMES[index // 3]).mkdir(exist_ok=True)
            picture.save(self.folder / NAMES[index // 3] / f"{index}.png")
        self.dataset = torchvision.datasets.ImageFolder(self.folder, TO_TENSOR)

    def test_every_kind_of_set_gives_the_same_outputs_and_pictures(self):
        columns = datasets.Features({"image": datasets.Image(), "label": datasets.ClassLabel(names=NAMES)})
        sets = {
            "folder": self.folder,
            "ImageFolder": self.dataset,
            "loader": torch.utils.data.DataLoader(self.dataset, 4),
            "shuffled": torch.utils.data.DataLoader(self.dataset, 4, shuffle=True),
            "Hugging Face": datasets.Dataset.from_dict({"image": self.pictures, "label": self.labels}, columns),
        }
        for kind, samples in sets.items():
            with self.subTest(kind):
                study = beliefscope.run(colour_model(), samples, transform=TO_TENSOR, batch_size=4, method="msp")
                self.assertEqual(study.summary["accuracy"], 1)
                self.assertEqual(sorted(study.samples["label"]), sorted(3 * NAMES))
                shown = [Image.open(path).getpixel((0, 0)) for path in study.samples["id"]]
                self.assertEqual(sorted(shown), sorted(self.colours))
                np.testing.assert_allclose(255 * outputs_of(study)["features"], shown, atol=1e-3)

    def test_a_set_may_lack_some_of_the_models_classes(self):
        (self.folder / "blue").rename(self.folder / ".blue")
        study = beliefscope.run(colour_model(), self.folder, transform=TO_TENSOR, classes=NAMES, method="msp")
        self.assertEqual((study.summary["samples"], study.summary["accuracy"]), (6, 1))

    def test_a_folder_is_read_as_the_program_reads_it(self):
        for split, name in ("train", "blue"), ("train", "green"), ("test", "red"):
            (self.folder / split).mkdir(exist_ok=True)
            (self.folder / name).rename(self.folder / split / name)
        Image.new("L", (8, 8)).save(self.folder / "test/red/6_mask.png")
        (self.folder / "test/red/broken.png").write_text("no image")
        with warnings.catch_warnings(record=True, action="always") as caught:
            study = beliefscope.run(colour_model(), self.folder, transform=TO_TENSOR, classes=NAMES, method="msp")
        self.assertEqual((study.summary["samples"], study.summary["accuracy"]), (9, 1))
        self.assertRegex(" ".join(str(each.message) for each in caught), "masks.*splits.*broken.png is skipped")

    def test_deep_images_reach_the_transform_whole(self):
        (self.folder / "deep").mkdir()
        Image.fromarray(np.full((8, 8), 3000, np.uint16)).save(self.folder / "deep/0.png")

        def twelve_bits(image):
            return torch.tensor(np.float32(image) / 4095).expand(3, -1, -1)

        study = beliefscope.run(colour_model(), self.folder / "deep", transform=twelve_bits, method="msp")
        np.testing.assert_allclose(outputs_of(study)["features"], 3000 / 4095, atol=1e-6)
        with self.assertRaisesRegex(beliefscope.UsageError, "more than 8 bits"):
            beliefscope.run(timm.create_model("test_resnet"), self.folder / "deep")

    def test_a_function_that_ends_in_a_softmax_still_has_logits_and_features(self):
        model = colour_model().eval()
        study = beliefscope.run(lambda images: {"logits": model(images).softmax(1)}, self.dataset, method="energy")
        np.testing.assert_allclose(outputs_of(study)["logits"], 8 * np.array(self.colours)[:, ::-1] / 255, atol=1e-5)
        self.assertEqual(outputs_of(study)["features"].shape, (9, 3))

    def test_a_timm_model_brings_its_transform_and_keeps_its_mode(self):
        model = timm.create_model("test_resnet", num_classes=3)
        model.bn1.eval()
        study = beliefscope.run(model, self.folder, method="msp")
        self.assertEqual((model.training, model.bn1.training), (True, False))
        transform = timm.data.create_transform(**timm.data.resolve_model_data_config(model))
        expected = model.eval()(torch.stack([transform(picture) for picture in self.pictures])).detach()
        np.testing.assert_allclose(outputs_of(study)["logits"], expected, atol=1e-4)
        self.assertEqual(outputs_of(study)["features"].shape, (9, model.num_features))

    def test_the_manuals_way_from_a_notebook_to_the_line(self):
        model = self.folder / "model.pt"
        torch.jit.trace(colour_model().eval(), torch.zeros(2, 3, 8, 8)).save(model)
        study = beliefscope.analyze(self.folder, self.folder, model=model, size=8, mean=[0], std=[1])
        with mock.patch.dict(os.environ, BELIEFSCOPE_PYTHON=sys.executable):
            self.assertRegex(study.export(self.folder / "line.onnx"), "(?s)9 of 9 images.*always false")

    def test_what_cannot_run_says_why(self):
        with self.assertRaisesRegex(beliefscope.UsageError, "transform="):
            beliefscope.run(colour_model(), self.folder)
        with self.assertRaisesRegex(beliefscope.InputError, "a row of scores"):
            beliefscope.run(nn.Identity(), self.dataset)


if __name__ == "__main__":
    unittest.main()
