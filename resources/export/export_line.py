"""Writes one ONNX file that goes from an image to its verdict, or runs such a file. BeliefScope calls this script."""

import argparse
import json
import sys
from pathlib import Path

REQUIREMENTS = Path(__file__).with_name("requirements.txt")


def parse() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("task", choices=["build", "run"])
    parser.add_argument("folder", type=Path, help="the parts to build from, or the .npy images to run")
    parser.add_argument("model", type=Path, help="the file to write or to run")
    parser.add_argument("network", type=Path, nargs="?", help="an ONNX file, or the TorchScript among the parts")
    parser.add_argument("--install", action="store_true", help="install the requirements first, once")
    return parser.parse_args()


def run(options: argparse.Namespace) -> str:
    import installation

    if options.install:
        installation.install(REQUIREMENTS, "about 100 MB")
        if options.task == "build" and options.network.parent == options.folder:
            installation.install()
    import line_model

    if options.task == "run":
        return json.dumps(line_model.answers_of(options.model, options.folder))
    line_model.build(options.folder, options.network, options.model)
    return "Built."


if __name__ == "__main__":
    sys.dont_write_bytecode = True  # Set before the other modules load: their folders are not ours to write.
    # The import script's folder has the modules that report to BeliefScope and install packages.
    sys.path.append(str(Path(__file__).parents[1] / "import"))
    from reporting import report

    sys.exit(report(lambda: run(parse()), "exported", REQUIREMENTS))
