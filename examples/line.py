"""Judges images with an exported file: python line.py line.onnx IMAGE... It needs only onnxruntime and Pillow."""

import json
import sys

import numpy as np
import onnxruntime
from PIL import Image, ImageOps

line = onnxruntime.InferenceSession(sys.argv[1])
classes = json.loads(line.get_modelmeta().custom_metadata_map["classes"])
for file in sys.argv[2:]:
    image = np.asarray(ImageOps.exif_transpose(Image.open(file)).convert("RGB"))
    order, masses, rejected = line.run(["order", "masses", "rejected"], {"image": image})
    answer = " or ".join(classes[k] for k in order[: masses.argmax()]) or "unknown"
    print(file, "ask a person" if rejected else "accept", answer, sep="\t")
