"""The search for duplicates among many image files, beside a search of all pairs of their miniatures."""

import csv
import time

import numpy as np
from PIL import Image
from program import DATA, ROOT, measured, print_table
from sklearn.neighbors import NearestNeighbors


def write_crops(folder, count):
    """Writes random crops of the photographs. One in a hundred has a smaller, recompressed copy."""
    random = np.random.default_rng(0)
    photographs = [Image.open(file).convert("RGB") for file in sorted(DATA.glob("photos/*.jpg"))]
    folder.mkdir()
    for index in range(count):
        photograph = photographs[index % len(photographs)]
        side = int(random.uniform(0.2, 0.7) * min(photograph.size))
        left, top = (random.integers(0, length - side) for length in photograph.size)
        crop = photograph.crop((left, top, left + side, top + side)).resize((64, 64))
        crop = crop.transpose(random.integers(7))
        crop.save(folder / f"{index:06}.jpg", quality=90)
        if index % 100 == 0:
            crop.resize((48, 48)).save(folder / f"{index:06} copy.jpg", quality=70)


def search_all_pairs(folder):
    start = time.perf_counter()
    miniatures = [np.ravel(Image.open(file).convert("L").resize((8, 8), Image.BOX)) for file in folder.iterdir()]
    NearestNeighbors(n_neighbors=6, algorithm="brute").fit(np.array(miniatures, np.float32)).kneighbors()
    return time.perf_counter() - start


def time_duplicates(folder):
    rows = []
    for count in (25_000, 100_000):
        images, out = folder / str(count), folder / "out"
        write_crops(images, count)
        model = ["--model", ROOT / "resources/demos/fashion/model.pt", "--size", "28", "--method", "msp", "--no-cache"]
        _, seconds, memory = measured("analyze", "--data", images, *model, "--out", out)
        table = csv.DictReader((out / "samples.csv").read_text().splitlines())
        firsts = {row["id"]: row["duplicate_of"].removeprefix("data:") or row["id"] for row in table}
        found = sum(firsts[f"{index:06}.jpg"] == firsts[f"{index:06} copy.jpg"] for index in range(0, count, 100))
        peer = search_all_pairs(images)
        rows.append([count, f"{seconds:.1f}", f"{memory:.0f}", f"{found} of {count // 100}", f"{peer:.1f}"])
    header = ["images", "analyze, seconds", "MB", "copies found", "Pillow and scikit-learn, seconds"]
    print_table("Duplicates", header, rows)
