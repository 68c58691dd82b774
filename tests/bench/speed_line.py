"""What an exported file adds to its network's time under ONNX Runtime, beside the usual preprocessing."""

import subprocess
import time

import numpy as np
import onnxruntime
import timm
import torch
from PIL import Image
from program import DATA, PROGRAM, imported, link_copies, print_table

RESNET18 = "timm/resnet18.a1_in1k"


def medians(*runs, rounds=40, each=8):
    """The runs take turns, so that they meet the same load."""
    times = [[] for _ in runs]
    for _ in range(rounds):
        for own, run in zip(times, runs, strict=True):
            # An idle session's threads go on spinning for a moment.
            time.sleep(0.1)
            for _ in range(each):
                start = time.perf_counter()
                run()
                own.append(time.perf_counter() - start)
    return [1000 * np.median(own) for own in times]


def compare_line(folder):
    photographs = sorted((DATA / "photos").glob("*.jpg"))
    files = photographs + sorted((DATA / "inspection").glob("*/*/*.jpg"))
    np.random.default_rng(0).shuffle(files)
    link_copies(files[500:], folder / "reference", len(files) - 500)
    link_copies(files[:500], folder / "data", 500)
    study = ["--model", imported(RESNET18, folder), "--data", folder / "data", "--reference", folder / "reference"]
    command = [PROGRAM, "export", *study, "--no-folder-labels", "--reject", "0.1", "--out", folder / "line.onnx"]
    print(subprocess.run(command, check=True, capture_output=True, text=True).stdout)

    example = torch.zeros(1, 3, 224, 224)
    model = timm.create_model(f"hf-hub:{RESNET18}", pretrained=True).eval()
    torch.onnx.export(model, (example,), folder / "network.onnx", input_names=["x"], verbose=False)
    network, line = (onnxruntime.InferenceSession(folder / name) for name in ("network.onnx", "line.onnx"))
    prepare = timm.data.create_transform(**timm.data.resolve_model_data_config(model))
    torch.set_num_threads(1)  # its threads would compete with those of ONNX Runtime

    def row_for(picture):
        pixels, inputs = np.asarray(picture), prepare(picture)[None].numpy()
        bare, *others = medians(
            lambda: network.run(None, {"x": inputs}),
            lambda: line.run(None, {"image": pixels}),
            lambda: network.run(None, {"x": prepare(picture)[None].numpy()}),
        )
        return ["{}×{}".format(*picture.size), f"{bare:.1f} ms", *(f"{own / bare - 1:+.0%}" for own in others)]

    photograph = Image.open(photographs[0]).convert("RGB")
    rows = [row_for(photograph.resize(size)) for size in [(224, 224), (500, 375), (640, 480), (1920, 1080)]]
    print_table("ResNet-18", ["image", "the network alone", "the exported file", "timm's preprocessing"], rows)
