"""One forward pass of any model, which also finds its features."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager

import torch

from beliefscope.commands import InputError


@contextmanager
def evaluating(model: object) -> Iterator[None]:
    """Each part of the model gets its own mode back afterwards."""
    modes = {part: part.training for part in model.modules()} if isinstance(model, torch.nn.Module) else {}
    try:
        for part in modes:
            part.training = False
        with torch.no_grad():
            yield
    finally:
        for part, mode in modes.items():
            part.training = mode


def placed_for(model: object, images: torch.Tensor) -> torch.Tensor:
    """Moves the images to the device and the precision of the model's weights."""
    weights = model.parameters() if isinstance(model, torch.nn.Module) else ()
    first = next((each for each in weights if each.is_floating_point()), None)
    return images if first is None else images.to(first.device, first.dtype if images.is_floating_point() else None)


def scores_in(output: object, samples: int) -> torch.Tensor:
    if isinstance(output, Mapping):
        output = output["logits"] if "logits" in output else next(iter(output.values()))
    scores = torch.as_tensor(output[0] if isinstance(output, tuple) else output)
    if scores.dim() == 0 or len(scores) != samples or any(extent != 1 for extent in scores.shape[2:]):
        raise InputError(f"the model must give a row of scores for each of {samples} images, not {list(scores.shape)}")
    return scores.reshape(samples, -1)


def gives(logits: torch.Tensor, scores: torch.Tensor) -> bool:
    """Returns whether the model's scores are these logits, or their softmax, log-softmax or sigmoid."""
    forms = (logits, logits.softmax(1), logits.log_softmax(1), logits.sigmoid())
    return logits.shape == scores.shape and any(torch.allclose(form, scores.to(form), atol=1e-3) for form in forms)


def forward(model: Callable[..., object], images: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor | None]:
    """Returns the logits, and the input of the linear layer that made them, if there is one."""
    candidates = []

    def note(layer: torch.nn.Module, inputs: tuple[torch.Tensor, ...], output: torch.Tensor) -> None:
        if isinstance(layer, torch.nn.Linear | torch.nn.Conv2d) and inputs and len(output) == len(images):
            if output.dim() > 1 and output[0].numel() == output.shape[1]:
                candidates.append((output.flatten(1).clone(), inputs[0].flatten(1)))

    # A global hook also reaches the layers behind a plain function.
    with torch.nn.modules.module.register_module_forward_hook(note):
        scores = scores_in(model(placed_for(model, images)), len(images))
    for logits, features in reversed(candidates):
        if gives(logits, scores):
            return logits.float().cpu(), features.float().cpu()
    return scores.float().cpu(), None
