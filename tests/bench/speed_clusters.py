"""Times an ECM iteration beside NumPy and evclust, and EVCLUS and NN-EVCLUS as the points grow."""

import itertools
import statistics
import subprocess
import time

import numpy as np
from evclust import ecm as evclust
from program import beside_program, measured, print_table

CLUSTERS, ITERATIONS, DELTA = 4, 3, 10
SETS = [members for size in range(CLUSTERS + 1) for members in itertools.combinations(range(CLUSTERS), size)]


def draw(count):
    random = np.random.default_rng(0)
    centres = np.array([[0, 0], [0, 4], [4, 0], [4, 4]])
    return (centres[np.arange(count) % 4] + random.standard_t(5, (count, 2))).astype(np.float32)


def with_numpy(points):
    """The same formulas with α = 1 and β = 2, in whole-array operations and matrix products."""
    members = np.array([[k in some for k in range(CLUSTERS)] for some in SETS[1:]], dtype=float)
    sizes = members.sum(1)
    prototypes, lengths = points[:CLUSTERS], (points**2).sum(1, keepdims=True)
    for _ in range(ITERATIONS):
        centres = members @ prototypes / sizes[:, None]
        weights = 1 / (sizes * np.maximum(lengths - 2 * points @ centres.T + (centres**2).sum(1), 1e-200))
        masses = weights / (weights.sum(1, keepdims=True) + DELTA**-2)
        squares = masses**2
        prototypes = np.linalg.solve(members.T * (squares.sum(0) / sizes) @ members, members.T @ (squares.T @ points))
    return np.column_stack([1 - masses.sum(1), masses])


def with_evclust(points):
    """One iteration at a time, by an endless tolerance. The summaries that it makes at the end are left out."""
    evclust.extractMass = lambda masses, sets, g, **_: (masses, sets, g)
    prototypes = points[:CLUSTERS]
    for _ in range(ITERATIONS):
        masses, sets, prototypes = evclust.ecm(points, CLUSTERS, g0=prototypes, delta=DELTA, epsi=np.inf, disp=False)
    order = [tuple(np.flatnonzero(row)) for row in sets]
    return masses[:, [order.index(some) for some in SETS]]


def timed(function, points, repeats):
    seconds = []
    for _ in range(repeats):
        start = time.perf_counter()
        with np.errstate(all="ignore"):
            masses = function(points)
        seconds.append((time.perf_counter() - start) / ITERATIONS)
    return statistics.median(seconds), masses


def compare_ecm(folder):
    np.save(folder / "points.npy", points := draw(10_000))
    bench = beside_program("cluster_bench")
    own = float(
        subprocess.check_output([bench, folder / "points.npy", str(CLUSTERS), str(ITERATIONS), folder / "masses.npy"])
    )
    rows = [["BeliefScope", f"{1000 * own:.2f}", "", ""]]
    for name, function, repeats in [("NumPy", with_numpy, 101), ("evclust 0.2.1", with_evclust, 1)]:
        seconds, masses = timed(function, points.astype(float), repeats)
        difference = np.abs(masses - np.load(folder / "masses.npy")).max()
        rows.append([name, f"{1000 * seconds:,.2f}", f"{seconds / own:,.1f}×", f"{difference:.0e}"])
    print_table("One ECM iteration", ["", "ms", "as long", "largest difference in the masses"], rows)


def show_growth(folder):
    _, idle_seconds, idle_megabytes = measured("cluster", "--example", "butterfly")
    rows = []
    for method, count in itertools.product(["evclus", "nn-evclus"], [10_000, 30_000, 100_000]):
        np.save(folder / "points.npy", draw(count))
        found, seconds, megabytes = measured(
            "cluster", "--data", folder / "points.npy", "--clusters", 4, "--method", method
        )
        rows.append(
            [
                method,
                f"{count:,}",
                found["iterations"],
                f"{seconds - idle_seconds:.2f}",
                f"{megabytes - idle_megabytes:.0f}",
            ]
        )
    print_table("Whole runs, over what the butterfly takes", ["method", "points", "iterations", "seconds", "MB"], rows)
