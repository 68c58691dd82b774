"""Prints the build of PyTorch 2.11 that fits this machine's NVIDIA driver and cards, such as cu126.

It prints nothing if there is no driver. If there is one and no build fits, it says why on standard error.
"""

import ctypes
import sys
from typing import NamedTuple


class Card(NamedTuple):
    name: str
    capability: int  # 86 for 8.6


class Build(NamedTuple):
    name: str
    least_cuda: int  # as the driver reports it: 12080 for 12.8
    least_driver: int
    capabilities: range


# From PyTorch's RELEASE.md, the preferred first. A driver runs any CUDA of its own major version, but a Blackwell card
# needs driver 570.
BUILDS = [
    Build("cu130", 13000, 580, range(75, 130)),
    Build("cu128", 12080, 570, range(75, 130)),
    Build("cu126", 12000, 525, range(50, 100)),
]
CAPABILITY_MAJOR, CAPABILITY_MINOR = 75, 76  # their numbers in cuda.h


def ask(driver: ctypes.CDLL, function: str, *arguments: int) -> int:
    answer = ctypes.c_int()
    getattr(driver, function)(ctypes.byref(answer), *arguments)
    return answer.value


def card_at(driver: ctypes.CDLL, index: int) -> Card:
    device, name = ask(driver, "cuDeviceGet", index), ctypes.create_string_buffer(256)
    driver.cuDeviceGetName(name, len(name), device)
    major, minor = (ask(driver, "cuDeviceGetAttribute", part, device) for part in (CAPABILITY_MAJOR, CAPABILITY_MINOR))
    return Card(name.value.decode(errors="replace"), 10 * major + minor)


def why_none_fits(cuda: int, card: Card) -> str:
    drivers = [build.least_driver for build in BUILDS if card.capability in build.capabilities]
    if not drivers:
        return f"no build of PyTorch 2.11 runs on the {card.name} (compute capability {card.capability / 10})"
    supported = f"{cuda // 1000}.{cuda % 1000 // 10}"
    return f"the {card.name} needs NVIDIA driver {min(drivers)} or later, and this one is for CUDA {supported}"


def choose(driver: ctypes.CDLL) -> Build | str:
    """Returns the build that serves the most cards, or the reason why there is none."""
    if status := driver.cuInit(0):
        return f"the NVIDIA driver did not start (CUDA error {status})"
    cards = [card_at(driver, index) for index in range(ask(driver, "cuDeviceGetCount"))]
    if not cards:
        return "the NVIDIA driver finds no card"
    cuda = ask(driver, "cuDriverGetVersion")

    def served(build: Build) -> int:
        return sum(cuda >= build.least_cuda and card.capability in build.capabilities for card in cards)

    best = max(BUILDS, key=served)
    return best if served(best) else why_none_fits(cuda, cards[0])


def main() -> None:
    try:
        driver = ctypes.CDLL("libcuda.so.1")
    except OSError:
        return
    choice = choose(driver)
    if isinstance(choice, Build):
        print(choice.name)
    else:
        print(f"beliefscope: models will run on the CPU, because {choice}", file=sys.stderr)


if __name__ == "__main__":
    main()
