"""`export`: the ONNX file under ONNX Runtime, beside what `analyze` writes for the same images."""

import csv
import itertools
import json
import os
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

import numpy as np
import onnx
import onnxruntime
import torch
from PIL import Image
from torchvision.transforms.v2 import InterpolationMode, functional

ROOT = Path(__file__).parents[2]
FIXTURES = ROOT / "tests/fixtures"
PROGRAM = Path(os.environ["BELIEFSCOPE_PROGRAM"])
FASHION = PROGRAM.parents[1] / "share/beliefscope/demos/fashion"
COLOURS = {"red": (200, 60, 60), "green": (60, 200, 60), "blue": (60, 60, 200), "grey": (120, 120, 120)}
SMALL = ("--size", "8", "--mean", "0", "--std", "1")
NORMALISED = ("--mean", "0.286", "--std", "0.353")
FRAME = "--classes", "classes.txt", "--data", "data", "--reference", "reference"


class Case(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory(" with spaces")))
        self.environment = os.environ | {"BELIEFSCOPE_PYTHON": sys.executable}

    def call(self, *arguments, status=0):
        command = [PROGRAM, *arguments, "--no-cache"]
        done = subprocess.run(command, cwd=self.folder, capture_output=True, text=True, env=self.environment)
        self.assertEqual(done.returncode, status, done.stderr)
        return done.stdout + done.stderr

    def save(self, name, pixels):
        (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
        Image.fromarray(pixels).save(self.folder / name)

    def write_colours(self, sizes=((8, 8),)):
        random = np.random.default_rng(0)
        (self.folder / "classes.txt").write_text("\n".join(COLOURS))
        for part, each in ("reference", 30), ("data", 12):
            for name, colour in COLOURS.items():
                for index in range(each):
                    noise = random.normal(0, 30, (*sizes[index % len(sizes)], 3))
                    pixels = np.clip(colour + random.normal(0, 35, 3) + noise, 0, 255).astype(np.uint8)
                    self.save(f"{part}/{name}/{index}.png", pixels)

    def compare(self, *flags, trained=()):
        """Exports the study and analyses it. Checks that the two agree, and returns the file's outputs by name."""
        self.assertIn("Under ONNX Runtime", self.call("export", *flags, "--out", "line.onnx"))
        self.call("analyze", *flags, *["--corrected"] * ("--project" in flags), "--out", "results")
        with open(self.folder / "results/samples.csv", newline="") as table:
            rows = list(csv.DictReader(table))
        # The program judges an image that it was fitted on as if that had been left out.
        is_new = [f"data:{row['id']}" not in trained for row in rows]
        rows = list(itertools.compress(rows, is_new))
        session = onnxruntime.InferenceSession(self.folder / "line.onnx")
        names = [output.name for output in session.get_outputs()]
        images = (np.asarray(Image.open(self.folder / "data" / row["id"]).convert("RGB")) for row in rows)
        runs = [session.run(None, {"image": image}) for image in images]
        outputs = dict(zip(names, map(np.stack, zip(*runs, strict=True)), strict=True))
        self.classes = json.loads(session.get_modelmeta().custom_metadata_map["classes"])

        def column(name):
            return np.array([float(row[name]) for row in rows])

        beliefs = np.load(self.folder / "results/beliefs.npz")
        np.testing.assert_allclose(outputs["novelty"], column("novelty"), atol=2e-3, rtol=1e-3)
        np.testing.assert_allclose(outputs["masses"].sum(1), 1, atol=1e-5)
        # The mass on "unknown" moves in steps, so rounding may move a few images by a whole one.
        self.assertLess(np.quantile(np.abs(outputs["masses"] - beliefs["masses"][is_new]).max(1), 0.95), 1e-4)
        same = (outputs["masses"].argmax(1) == column("size")) & (outputs["rejected"] == column("rejected"))
        same &= np.array(self.classes)[outputs["order"][:, 0]] == [row["top"] for row in rows]
        self.assertEqual("passed" in outputs, "passed" in rows[0])
        if "passed" in outputs:
            same &= outputs["passed"] == column("passed")
        self.assertGreaterEqual(same.mean(), 0.995)
        return outputs


class Preparation(unittest.TestCase):
    def test_every_pixel_is_torchs(self):
        sys.path.append(str(ROOT / "resources/export"))
        from network_input import network_input
        from onnx_graph import Graph, Value

        random = np.random.default_rng(0)
        image = onnx.helper.make_tensor_value_info("image", onnx.TensorProto.UINT8, ["height", "width", 3])
        view = onnx.helper.make_tensor_value_info("view", onnx.TensorProto.FLOAT, None)
        for _ in range(40):
            size, side = random.integers(1, 70, 2).tolist(), int(random.integers(2, 90))
            mode = random.choice(["bilinear", "bicubic"])
            graph = Graph()
            steps = {"size": size, "resize": side, "interpolation": mode}
            network_input(Value(graph, "image"), steps, [3, *size]).named("view")
            opset = [onnx.helper.make_opsetid("", 18)]
            model = onnx.helper.make_model_gen_version(graph.between(image, [view]), opset_imports=opset)
            session = onnxruntime.InferenceSession(model.SerializeToString())
            for shape in np.exp(random.uniform(1, 7, (5, 2))).astype(int):
                pixels = random.integers(0, 256, (*shape, 3), dtype=np.uint8)
                resized = functional.resize(torch.tensor(pixels).permute(2, 0, 1), side, InterpolationMode(mode))
                made = np.round(255 * session.run(None, {"image": pixels})[0][0])
                np.testing.assert_array_equal(made, functional.center_crop(resized, size), f"{steps} on {shape}")


class Fashion(Case):
    """A real network with 64 features, grey images, and some images of no class."""

    def setUp(self):
        super().setUp()
        for part, file, count in ("reference", "reference", 1500), ("data", "test", 300), ("data", "bags", 60):
            arrays = np.load(FASHION / f"{file}.npz")
            for name, pixels in list(zip(arrays["ids"], arrays["images"], strict=True))[:count]:
                self.save(f"{part}/{name}.png", pixels)
        names = arrays["classes"]
        (self.folder / "classes.txt").write_text("\n".join(names))
        self.good = names[1]

    def test_goals_and_scores(self):
        for flags in [
            ("--reject", "0.1", "--pass", self.good, "--goal", "escapes=0.02"),
            ("--goal", "errors=0.05", "--set", "score=three-terms"),
            ("--goal", "errors=0.1", "--by-class"),
        ]:
            with self.subTest(flags):
                outputs = self.compare("--model", FASHION / "model.pt", *NORMALISED, *FRAME, *flags)
                self.assertGreater(json.loads((self.folder / "results/summary.json").read_text())["accuracy"], 0.85)
                self.assertTrue(0 < outputs["rejected"].mean() < 1)
                self.assertGreater((outputs["masses"].argmax(1) == 0).sum(), 10)

    def test_a_saved_fit_and_the_example(self):
        study = "--model", FASHION / "model.onnx", "--data", "data"
        fit = *NORMALISED, *FRAME[:2], *FRAME[4:], "--reject", "0.25", "--pass", self.good
        self.call("analyze", *study, *fit, "--save-fit", "fit.npz")
        rejected = self.compare(*study, "--use-fit", "fit.npz")["rejected"]

        with open(self.folder / "results/samples.csv", newline="") as table:
            rows = list(csv.DictReader(table))
        # The share is one of the 300 images that are in the domain.
        self.assertEqual(rejected[[not row["id"].startswith("bag/") for row in rows]].sum(), 75)
        rows = [row for row in rows if int(row["size"]) < 2]
        command = [sys.executable, ROOT / "examples/line.py", "../line.onnx", *(row["id"] for row in rows)]
        printed = subprocess.run(command, cwd=self.folder / "data", capture_output=True, text=True, check=True).stdout
        expected = [
            [
                row["id"],
                "accept" if (row["rejected"], row["passed"]) == ("0", "1") else "ask a person",
                row["decision"] or "unknown",
            ]
            for row in rows
        ]
        self.assertEqual([line.split("\t") for line in printed.splitlines()], expected)
        self.assertIn(f"accept\t{self.good}", printed)


class Models(Case):
    def test_kinds_of_model(self):
        self.write_colours()
        scripts = (
            "dictionary features-first fixed-device four-dimensions log-softmax own-softmax squeezing with-confidence"
        )
        graphs = "batch-of-four bytes channels-last external matmul pointwise"
        models = [f"models/{name}.pt" for name in scripts.split()] + [f"onnx/{name}.onnx" for name in graphs.split()]
        for model in models:
            with self.subTest(model):
                self.compare("--model", FIXTURES / model, *FRAME, *SMALL, "--reject", "0.2")
                self.assertEqual(self.classes, list(COLOURS))

        (self.folder / "classes.txt").write_text("red\ngreen\nblue")
        self.compare("--model", FIXTURES / "other-tools/channels-last.pt", *FRAME, *SMALL)
        (self.folder / "classes.txt").write_text("green\nred")
        self.compare("--model", FIXTURES / "models/sigmoid.pt", *FRAME, *SMALL, "--pass", "red")

    def test_images_of_any_size(self):
        self.write_colours(((8, 8), (37, 21), (20, 53), (5, 7), (1, 1), (300, 200)))
        for flags in [
            ("--size", "8"),
            ("--size", "8", "--resize", "11", "--interpolation", "bicubic"),
            ("--size", "6x10"),
            ("--size", "9x7", "--fit", "squash"),
            ("--size", "12", "--resize", "9"),
        ]:
            with self.subTest(flags):
                model = "--model", FIXTURES / "onnx/any-size.onnx", "--mean", "0.4,0.5,0.6", "--std", "0.5"
                self.compare(*model, *FRAME, *flags)

    def test_classes_that_were_learned_added_or_merged(self):
        self.write_colours()
        rust = {f"data:red/{index}.png": "rust" for index in range(6)}
        learned = {f"data:{name}/{index}.png": name for name in COLOURS for index in range(4)}
        for labels, backbone, classes in [(learned, True, 4), (rust, False, 5), ({"class:grey": "red"}, False, 3)]:
            marks = [{"sample": key, "tags": [], "label": label, "step": 1} for key, label in labels.items()]
            with self.subTest(classes=classes):
                study = {"model": str(FIXTURES / "onnx/plain.onnx"), "data": "data", "reference": "reference"}
                project = {"format": "beliefscope-project", "version": 3, "marks": marks}
                project["study"] = study | {"backbone": backbone, "folder_labels": not backbone}
                (self.folder / "line.beliefscope").write_text(json.dumps(project))
                flags = "--project", "line.beliefscope", "--trust-model", "--reject", "0.2"
                self.compare(*flags, *SMALL, trained=labels)
                self.assertEqual(len(self.classes), classes)

    def test_the_file_is_standard(self):
        self.write_colours()
        self.call(
            "export", "--model", FIXTURES / "models/traced.pt", *FRAME, *SMALL, "--pass", "red", "--out", "l.onnx"
        )
        model = onnx.load(self.folder / "l.onnx")
        onnx.checker.check_model(model, full_check=True)
        self.assertEqual([(each.domain, each.version) for each in model.opset_import], [("", 18)])
        self.assertEqual([each.name for each in model.graph.input], ["image"])
        self.assertEqual([each.name for each in model.graph.output], "order masses novelty rejected passed".split())

    def test_a_goal_that_is_not_met_is_told_and_recorded(self):
        self.write_colours()
        study = "--model", FIXTURES / "onnx/plain.onnx", *FRAME, *SMALL, "--goal", "errors=0.001"
        self.assertRegex(self.call("export", *study, "--out", "l.onnx"), "warning: .*cannot vouch")
        metadata = {each.key: json.loads(each.value) for each in onnx.load(self.folder / "l.onnx").metadata_props}
        self.assertIn("cannot vouch", metadata["notes"][0])
        self.assertIn("this is a folder", self.call("export", *study, "--out", "data", status=1))

    def test_refusals_name_the_cause_and_keep_the_old_file(self):
        self.write_colours()
        self.save("deep/red/0.png", np.full((8, 8), 3000, np.uint16))
        (self.folder / "line.onnx").write_text("old")
        model = "--model", FIXTURES / "models/traced.pt", *SMALL
        for flags, cause in [
            ((*model, *FRAME, "--method", "energy"), "Energy cannot be exported"),
            ((*model, *FRAME, "--goal", "coverage=0.9"), "Only the default rule"),
            ((*model, *FRAME[:4]), "needs a reference set"),
            ((*model, *FRAME[:2], *FRAME[4:], "--data", "deep"), "more than 8 bits"),
            (("--model", FIXTURES / "models/training.pt", *SMALL, *FRAME), "training mode"),
            (("--data", FIXTURES / "fits/data.npz"), "Save your model as ONNX"),
        ]:
            with self.subTest(cause):
                self.assertIn(cause, self.call("export", *flags, "--out", "line.onnx", status=1))
        self.assertEqual((self.folder / "line.onnx").read_text(), "old")

    def test_a_file_that_disagrees_is_not_written(self):
        """This Python spoils the threshold on its way to the script."""
        self.write_colours()
        spoiler = self.folder / "python"
        spoiler.write_text(
            f"#!{sys.executable}\nimport numpy, os, sys\nif sys.argv[3] == 'build':\n"
            "    file = sys.argv[4] + '/line.npz'\n    arrays = dict(numpy.load(file))\n"
            "    numpy.savez(file, **arrays | {'limits': arrays['limits'] + 99})\n"
            "os.execv(sys.executable, [sys.executable, *sys.argv[1:]])\n"
        )
        spoiler.chmod(0o755)
        self.environment["BELIEFSCOPE_PYTHON"] = str(spoiler)
        study = "--model", FIXTURES / "onnx/plain.onnx", *FRAME, *SMALL, "--reject", "0.25"
        self.assertIn("on 36 of 48 images", self.call("export", *study, "--out", "line.onnx", status=1))
        self.assertEqual(list(self.folder.glob("*line*")), [])


if __name__ == "__main__":
    unittest.main()
