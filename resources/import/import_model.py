"""Turns an image classifier into a TorchScript file that holds its class names and preprocessing."""

import argparse
import sys
from pathlib import Path


def parse(arguments: list[str] | None) -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("source", help="a timm, transformers or torchvision name, a model folder, or a .pt2 file")
    task = parser.add_mutually_exclusive_group(required=True)
    task.add_argument("--out", type=Path, help="the TorchScript file to write")
    task.add_argument("--cost", type=int, metavar="SIDE", help="print its bytes, and its operations for one image")
    parser.add_argument("--checkpoint", type=Path, help="weights for a torchvision or timm architecture")
    parser.add_argument("--card", type=Path, help="a JSON object whose values override those found")
    parser.add_argument("--install", action="store_true", help="install the requirements first, once")
    return parser.parse_args(arguments)


def run(options: argparse.Namespace) -> str:
    import cards
    import inputs
    import installation

    if options.cost:
        if options.install:
            installation.install()
        import cost

        return cost.of(options.source, options.cost)
    # Mistakes that show without PyTorch are reported before gigabytes are fetched.
    inputs.check(options.source, options.checkpoint, options.out)
    overrides = cards.read(options.card) if options.card else {}
    if options.install:
        installation.install()
    return convert(options, overrides)


def convert(options: argparse.Namespace, overrides: dict[str, object]) -> str:
    from protocol import progress

    progress("Starting PyTorch")
    import sources
    import tracing

    return tracing.save(sources.load(options.source, options.checkpoint), overrides, options.out)


def main(arguments: list[str] | None = None) -> int:
    from installation import REQUIREMENTS
    from reporting import report

    return report(lambda: run(parse(arguments)), "imported", REQUIREMENTS)


if __name__ == "__main__":
    sys.dont_write_bytecode = True  # Set before the modules beside this one load: their folder is not ours to write.
    sys.exit(main())
