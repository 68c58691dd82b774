"""Judges images with an exported file: python line.py line.onnx IMAGE... It needs only onnxruntime and Pillow."""

import json
import sys

import numpy as np
import onnxruntime
from PIL import Image, ImageOps

line = onnxruntime.InferenceSession(sys.argv[1])
names = [output.name for output in line.get_outputs()]
classes = json.loads(line.get_modelmeta().custom_metadata_map["classes"])
for file in sys.argv[2:]:
    image = np.asarray(ImageOps.exif_transpose(Image.open(file)).convert("RGB"))
    result = dict(zip(names, line.run(names, {"image": image}), strict=True))
    answer = " or ".join(classes[k] for k in result["order"][: result["masses"].argmax()])
    is_settled = answer and not result["rejected"] and result.get("passed", True)
    print(file, "accept" if is_settled else "ask a person", answer or "unknown", sep="\t")
