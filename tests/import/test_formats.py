"""Compares what the program decodes of each file of formats.tar.xz with what Pillow does."""

import json
import os
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

import numpy as np
import torch
from PIL import Image, ImageOps

FORMATS = Path(os.environ.get("BELIEFSCOPE_TEST_DATA", ""), "formats")
SIDE = 32


def as_pillow_sees(path, turns):
    with Image.open(path) as stored:
        picture = ImageOps.exif_transpose(stored) if turns else stored
        if picture.mode.startswith("I"):  # Pillow's own conversion would clip 16 bits to white.
            picture = Image.fromarray((np.asarray(picture) / 257).round().astype(np.uint8))
        return np.asarray(picture.convert("RGB").resize((SIDE, SIDE), Image.Resampling.BILINEAR), float)


class Formats(unittest.TestCase):
    def decode(self, data, *flags):
        """The model's features are its input."""
        folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        model = torch.nn.Sequential(torch.nn.Flatten(), torch.nn.Linear(3 * SIDE * SIDE, 2)).eval()
        torch.jit.trace(model, torch.zeros(1, 3, SIDE, SIDE)).save(folder / "model.pt")
        command = [os.environ["BELIEFSCOPE_PROGRAM"], "analyze", "--model", folder / "model.pt", "--data", data]
        command += ["--fit", "squash", "--method", "msp", "--no-cache", "--json", "--out", folder, *flags]
        self.assertEqual(json.loads(subprocess.run(command, capture_output=True, check=True).stdout)["skipped"], [])
        with np.load(folder / "outputs.npz") as outputs:
            pictures = 255 * outputs["features"].reshape(-1, 3, SIDE, SIDE).transpose(0, 2, 3, 1)
            return {
                (folder / path).resolve(): picture for path, picture in zip(outputs["paths"], pictures, strict=True)
            }

    def compare(self, data, turns, *flags):
        decoded = self.decode(data, *flags)
        self.assertEqual(set(decoded), {path.resolve() for path in data.rglob("*.*")})
        differences = {path.name: abs(picture - as_pillow_sees(path, turns)).max() for path, picture in decoded.items()}
        print(f"{len(decoded)} files differ from Pillow's by at most {max(differences.values()):.1f} grey levels")
        # One level for rounding 16 bits or CMYK, and one for resizing.
        self.assertEqual({name: levels for name, levels in differences.items() if levels > 2.01}, {})

    def test_every_file(self):
        self.compare(FORMATS, True)

    def test_without_exif(self):
        self.compare(FORMATS, False, "--no-exif")


if __name__ == "__main__":
    if not FORMATS.is_dir():
        print("skipped: formats.tar.xz is not there; see docs/development.md")
        sys.exit(77)
    unittest.main()
