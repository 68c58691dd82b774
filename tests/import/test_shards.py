"""Two local nodes, under the manual's torchrun line, must give what the program gives on the images themselves."""

import json
import os
import re
import runpy
import socket
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

import numpy as np
import torch
from PIL import Image

ROOT = Path(__file__).parents[2]
SCRIPT = ROOT / "resources/shards/run_shards.py"


def documented_flags():
    """The manual's flags for torchrun, with two nodes of one process each on a free port of this machine."""
    line = re.search(r"    torchrun (.*?)run_shards\.py", (ROOT / "docs/inputs.md").read_text(), re.DOTALL)[1]
    with socket.create_server(("127.0.0.1", 0)) as free:
        line = re.sub(r"HOST:\d+", f"127.0.0.1:{free.getsockname()[1]}", line)
    return line.replace("--nnodes 4", "--nnodes 2").replace("-node 8", "-node 1").replace("\\", "").split()


class Shards(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory(" with spaces")))
        random = np.random.default_rng(0)
        for index in range(11):
            file = self.folder / "images" / ["cat", "dog", "cow"][index % 3] / f"{index}.png"
            file.parent.mkdir(parents=True, exist_ok=True)
            coarse = Image.fromarray(random.integers(0, 256, (3, 4, 3), dtype=np.uint8))
            coarse.resize((41 + 7 * index, 90 - 3 * index), Image.Resampling.BICUBIC).save(file)
        Image.fromarray(np.linspace(0, 65535, 1200).reshape(30, 40).astype(np.uint16)).save(file.with_name("deep.png"))
        (self.folder / "images/cat/broken.png").write_text("no image")

    def save_model(self, card):
        torch.manual_seed(0)
        layers = [
            torch.nn.Conv2d(3, 4, 5, 3),
            torch.nn.ReLU(),
            torch.nn.AdaptiveAvgPool2d(2),
            torch.nn.Flatten(),
            torch.nn.Linear(16, 3),
        ]
        traced = torch.jit.trace(torch.nn.Sequential(*layers).eval(), torch.zeros(2, 3, *card["size"]))
        card |= {"classes": ["dog", "cat", "cow"], "mean": [0.5, 0.4, 0.3], "std": [0.2]}
        torch.jit.save(traced, self.folder / "model.pt", _extra_files={"model.json": json.dumps(card)})

    def analyse(self, *flags):
        command = [
            os.environ["BELIEFSCOPE_PROGRAM"],
            "analyze",
            "--method",
            "msp",
            "--no-cache",
            "--out",
            "results",
            *flags,
        ]
        return subprocess.run(command, cwd=self.folder, capture_output=True, text=True)

    def outputs(self, *flags):
        done = self.analyse(*flags)
        self.assertEqual(done.returncode, 0, done.stderr)
        return dict(np.load(self.folder / "results/outputs.npz"))

    def check(self, card):
        self.save_model(card)
        torchrun = [sys.executable, "-m", "torch.distributed.run", *documented_flags(), "--local-addr", "127.0.0.1"]
        command = [*torchrun, SCRIPT, "model.pt", "images", "shards", "--workers", "0"]
        nodes = [subprocess.Popen(command, cwd=self.folder) for _ in range(2)]
        self.assertEqual([node.wait() for node in nodes], [0, 0])
        direct, joined = self.outputs("--model", "model.pt", "--data", "images"), self.outputs("--data", "shards")
        self.assertEqual(len(joined["logits"]), 12)
        for name in ("labels", "classes", "paths"):
            np.testing.assert_array_equal(joined[name], direct[name])
        for name in ("logits", "features"):
            np.testing.assert_allclose(joined[name], direct[name], atol=2e-3)

    def test_cropped(self):
        self.check({"size": [24, 24], "resize": 29, "interpolation": "bicubic"})
        (self.folder / "shards/shard-00001-of-00002.npz").unlink()
        self.assertIn("shard-00001-of-00002.npz: this shard is missing", self.analyse("--data", "shards").stderr)

    def test_a_traced_model_follows_the_device(self):
        model = torch.jit.load(ROOT / "tests/fixtures/models/names-its-device.pt")
        runpy.run_path(str(SCRIPT))["place_on"](model, "cuda:3")
        graph = model.inlined_graph
        self.assertEqual(graph.findNode("aten::zeros").inputsAt(3).toIValue(), torch.device("cuda:3"))
        self.assertIs(graph.findNode("aten::_convolution").inputsAt(12).toIValue(), False)

    def test_squashed(self):
        self.check({"size": [20, 28], "fit": "squash"})


if __name__ == "__main__":
    unittest.main()
