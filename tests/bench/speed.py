"""The tables of docs/speed.md. Name any of the parts to run only those; scripts/bench installs the peers."""

import sys
import tempfile
from pathlib import Path

import speed_algebra
import speed_clusters
import speed_duplicates
import speed_labels
import speed_line
import speed_methods
import speed_networks
import speed_seeing
import speed_window

PARTS = {
    "networks": speed_networks.compare,
    "onnx": speed_networks.compare_onnx,
    "line": speed_line.compare_line,
    "pcbs": speed_methods.compare_pcbs,
    "scores": speed_methods.compare_mahalanobis,
    "default": speed_algebra.compare_default,
    "neighbours": speed_algebra.compare_neighbours,
    "duplicates": speed_duplicates.time_duplicates,
    "map": speed_algebra.time_learned_map,
    "window": speed_window.browse,
    "viewer": speed_seeing.time_viewer,
    "layout": speed_seeing.compare_layouts,
    "labels": speed_labels.time_refit,
    "start": speed_window.compare_start,
    "ecm": speed_clusters.compare_ecm,
    "growth": speed_clusters.show_growth,
    "fusion": speed_methods.time_fusion,
}

if unknown := set(sys.argv[1:]) - set(PARTS):
    sys.exit(f"there is no part named {unknown.pop()}; choose from {', '.join(PARTS)}")
for name in sys.argv[1:] or PARTS:
    with tempfile.TemporaryDirectory() as scratch:
        PARTS[name](Path(scratch))
