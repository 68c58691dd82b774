"""What every source yields: a network that runs in Python, and what is known about it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

import torch
from cards import Card
from protocol import Refusal

Network = Callable[[torch.Tensor], object]


@dataclass
class Classifier:
    network: Network
    card: Card
    # A warning for each guessed key of the card. It is dropped if the user gives that value.
    guesses: dict[str, str] = field(default_factory=dict)
    # What to trace, where that is not the network itself, and a form of it for one image at a time.
    traceable: Network | None = None
    single: Network | None = None
    channels: int = 3


class Logits(torch.nn.Module):  # type: ignore[misc]
    def __init__(self, network: Network, contiguous: bool = False) -> None:
        super().__init__()
        self.network = network
        self.contiguous = contiguous

    def forward(self, images: torch.Tensor) -> torch.Tensor:
        return logits_among(self.network(images.contiguous() if self.contiguous else images))


def logits_among(output: object) -> torch.Tensor:
    if isinstance(output, Mapping):
        return output["logits"] if "logits" in output else next(iter(output.values()))
    return output[0] if isinstance(output, tuple | list) else output


FEATURES: Card = {"gives": "features"}  # The card of a backbone, whose output is features and not logits.


def require_colour(name: str, channels: int) -> None:
    if channels != 3:
        raise Refusal(f"{name} takes {channels}-channel images, not red, green and blue ones.")
