"""The viewer on very large images beside QGraphicsView, and the map of neighbours beside umap-learn."""

import subprocess
import time
import warnings

import numpy as np
from PIL import Image
from program import DATA, beside_program, imported, print_table, run


def time_viewer(folder):
    model, rows = imported("timm/resnet18.a1_in1k", folder), []
    photograph = Image.open(min((DATA / "photos").iterdir())).convert("RGB")
    for width, height in [(10_000, 10_000), (20_000, 500)]:
        pixels = np.tile(photograph.resize((1000, 500)), (height // 500, width // 1000, 1))
        Image.fromarray(pixels).save(folder / "image.jpg", quality=90)
        printed = subprocess.check_output([beside_program("viewer_bench"), folder / "image.jpg", model], text=True)
        for name, line in zip(["viewer", "with verdicts", "QGraphicsView"], printed.splitlines(), strict=True):
            rows.append([f"{width:,}×{height:,}", name, *(f"{float(value):.1f}" for value in line.split())])
    print_table("The viewer, in ms", ["image", "", "until shown", "median frame", "slowest frame"], rows)


def own_layout(outputs, seed):
    printed = subprocess.check_output([beside_program("layout_bench"), outputs, str(seed)], text=True)
    seconds, *places = printed.splitlines()
    return np.loadtxt(places), float(seconds)


def peer_layout(features, seed, metric):
    import umap  # its import takes many seconds

    warnings.filterwarnings("ignore", module="umap")
    started = time.perf_counter()
    return umap.UMAP(metric=metric, random_state=seed).fit_transform(features), time.perf_counter() - started


def compare_layouts(folder):
    """Each layout is judged by cosine and by Euclidean neighbours. umap-learn runs with the metric that judges it."""
    from sklearn.manifold import trustworthiness

    studies = {"CIFAR-10, ResNet-20": DATA / "cifar10/outputs/test.npz"}
    for images, backbone in [
        ("photos", "timm/resnet18.a1_in1k"),
        ("photos", "microsoft/resnet-50"),
        ("inspection/steel", "facebook/dinov2-small"),
    ]:
        out = folder / str(len(studies))
        run(
            "analyze",
            "--model",
            imported(backbone, folder),
            "--data",
            DATA / images,
            "--no-folder-labels",
            "--out",
            out,
        )
        studies[f"{images}, {backbone}"] = out / "outputs.npz"
    peer_layout(np.random.default_rng(0).normal(size=(100, 4)), 0, "cosine")  # this compiles it
    rows = []
    for name, outputs in studies.items():
        features = np.load(outputs)["features"]
        own = [own_layout(outputs, seed) for seed in range(3)]
        row = [name, len(features)]
        for metric in ("cosine", "euclidean"):
            peer = [peer_layout(features, seed, metric) for seed in range(3)]
            for runs in (own, peer):
                scores = [trustworthiness(features, places, n_neighbors=10, metric=metric) for places, _ in runs]
                row.append(f"{np.mean(scores):.3f}")
        rows.append(row + [f"{min(seconds for _, seconds in runs):.1f}" for runs in (own, peer)])
    header = ["study", "samples", "cosine", "umap-learn", "Euclidean", "umap-learn", "seconds", "umap-learn"]
    print_table("Trustworthiness of ten neighbours, mean of three seeds", header, rows)
