"""Wide features and many classes: the default method beside NumPy, and neighbours beside scikit-learn."""

import os
import subprocess
import time

import numpy as np
from program import PROGRAM, beside_program, cifar_outputs, print_table, run
from scipy import linalg
from sklearn.neighbors import NearestNeighbors


def write_study(folder, classes, width, counts):
    """Rectified features that vary along a few hundred directions, as a network's do. Returns them and the flags."""
    random = np.random.default_rng(0)
    means = random.normal(0, 0.3, (classes, width)).astype(np.float32)
    mixing = random.normal(0, 0.05, (256, width)).astype(np.float32)
    sets, flags = {}, []
    for name, count in counts.items():
        labels = np.arange(count) % classes
        noise = random.standard_normal((count, 256), np.float32) @ mixing
        features = np.maximum(0, means[labels] + noise + 0.5 * random.standard_normal((count, width), np.float32))
        logits = features @ means.T * (50 / width) + random.normal(0, 1, (count, classes)).astype(np.float32)
        np.savez(folder / f"{name}.npz", logits=logits, features=features, labels=labels)
        sets[name] = features, labels
        flags += [f"--{name}", folder / f"{name}.npz"]
    return sets, flags


def timed(work, *arguments, runs=3):
    """The shortest time, and the result."""
    times = []
    for _ in range(runs):
        start = time.perf_counter()
        result = work(*arguments)
        times.append(time.perf_counter() - start)
    return min(times), result


def fit_distance(features, labels):
    """The distance to the nearest class mean under the Ledoit-Wolf covariance, with a scale for each class."""
    _, classes, counts = np.unique(labels, return_inverse=True, return_counts=True)
    order = np.argsort(classes, kind="stable")
    means = np.add.reduceat(features[order], np.cumsum(counts) - counts) / counts[:, None].astype(features.dtype)
    residuals = features - means[classes]
    count, width = residuals.shape
    covariance = residuals.T @ residuals / count
    variance, size = np.trace(covariance) / width, np.sum(covariance**2)
    share = (np.mean(np.sum(residuals**2, 1) ** 2) - size) / count / (size - width * variance**2)
    covariance *= 1 - share
    covariance[np.diag_indices(width)] += share * variance
    factor = linalg.cholesky(covariance, lower=True, check_finite=False)

    def whiten(points):
        return linalg.solve_triangular(factor, points.T, lower=True, check_finite=False).T

    centres, radii = whiten(means), np.linalg.norm(whiten(residuals), axis=1)
    weights = ((counts + 5) / (np.bincount(classes, radii) / radii.mean() + 5)).astype(features.dtype)

    def distances(points):
        points = whiten(points)
        squares = np.sum(points**2, 1)[:, None] + np.sum(centres**2, 1) - 2 * points @ centres.T
        return np.sqrt(np.min(squares * weights, 1))

    return distances


def default_algebra(sets, kind):
    """The default method's fit, every sample's distance to the classes, and its nearest of 2,000 reference samples."""
    unit = {name: (f / np.linalg.norm(f, axis=1, keepdims=True)).astype(kind) for name, (f, _) in sets.items()}
    points = np.concatenate(list(unit.values()))
    return fit_distance(unit["reference"], sets["reference"][1])(points), np.max(points @ points[:2000].T, 1)


def compare_default(folder):
    sets, flags = write_study(folder, 1000, 2048, {"reference": 10_000, "data": 5000})
    own, _ = timed(run, "analyze", *flags)
    peers = [timed(default_algebra, sets, kind, runs=2)[0] for kind in (np.float64, np.float32)]
    header = ["the whole command, seconds", "NumPy's algebra in float64", "in float32"]
    print_table("analyze, 1,000 classes × 2,048 features", header, [[f"{part:.2f}" for part in (own, *peers)]])


def compare_neighbours(folder):
    sets, flags = write_study(folder, 10, 768, {"reference": 10_000, "data": 10_000})
    files = [folder / name for name in ("reference.npz", "data.npz", "own.npy")]
    own = float(subprocess.check_output([beside_program("neighbour_bench"), *files]))
    search = NearestNeighbors(n_neighbors=5, algorithm="brute")
    peer, (distances, _) = timed(lambda: search.fit(sets["reference"][0]).kneighbors(sets["data"][0]))
    whole, _ = timed(run, "compare", "--quick", *flags, runs=1)
    row = [f"{own:.2f}", f"{peer:.2f}", f"{np.abs(np.load(files[2]) / distances - 1).max():.0e}", f"{whole:.1f}"]
    header = ["seconds", "scikit-learn", "relative difference", "compare --quick"]
    print_table("5 neighbours of 10,000 among 10,000, 768 features", header, [row])


def time_learned_map(folder):
    def render(space, cache):
        command = [PROGRAM, "render", *cifar_outputs(), "--view", "map", "--space", space, "--out", folder / "map.png"]
        subprocess.run(command, check=True, capture_output=True, env=os.environ | {"XDG_CACHE_HOME": folder / cache})

    learned = min(timed(render, "learned", f"cache {index}", runs=1)[0] for index in range(3))
    times = [learned, timed(render, "learned", "cache 0")[0], timed(render, "pca", "cache 0")[0]]
    header = ["learned, seconds", "from the cache", "PCA"]
    print_table("render, a map of the CIFAR-10 outputs", header, [[f"{part:.2f}" for part in times]])
