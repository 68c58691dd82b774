"""Traces a classifier, saves it with its card, and checks the saved file against the original."""

import json
import traceback
from dataclasses import dataclass
from pathlib import Path

import cards
import torch
from cards import Card
from classifier import Classifier, Logits
from protocol import Refusal, progress, reason, warn

USUAL_SIZE = [224, 224]
TOLERANCE = 1e-3  # Of the largest logit: far above rounding, far below any change of behaviour.


@dataclass
class Trial:
    images: torch.Tensor
    expected: torch.Tensor


@dataclass
class Attempt:
    module: Logits
    traced_batch: int
    checked_batches: list[slice]
    warning: str = ""


def save(classifier: Classifier, overrides: Card, out: Path) -> str:
    card = cards.override(classifier.card, overrides)
    with torch.no_grad():
        trial = run_original(classifier, card.get("size", USUAL_SIZE))
        count = trial.expected.shape[1]
        if "gives" in card and "classes" in card:
            raise Refusal(f"{card['source']} has no trained classification head, so it has no classes to name.")
        cards.check_count(card, count)
        difference = first_that_works(attempts(classifier), trial, card, out)
    report_guesses(classifier, card, overrides)
    what = f"as a backbone of {count} features; they" if "gives" in card else f"with {count} classes; its logits"
    return f"Imported {classifier.card['source']} {what} differ from the original's by at most {difference:.2g}."


def report_guesses(classifier: Classifier, card: Card, overrides: Card) -> None:
    for key, warning in classifier.guesses.items():
        if key not in overrides:
            warn(warning)
    if "size" not in card:
        warn("The model does not record its input size, so it was traced at 224 by 224 pixels.")
    if "mean" not in card or "std" not in card:
        warn("The model does not record its preprocessing: set the mean and standard deviation it was trained with.")


def run_original(classifier: Classifier, size: list[int]) -> Trial:
    images = torch.randn(3, classifier.channels, *size, generator=torch.Generator().manual_seed(0))
    try:
        expected = Logits(classifier.network)(images)
    except (RuntimeError, AssertionError, ValueError) as error:
        raise Refusal(f"The model does not run on images of {size[0]} by {size[1]} pixels: {reason(error)}.") from error
    if expected.dim() != 2 or expected.shape[1] < 2:
        raise Refusal(f"The model gives {list(expected.shape[1:])} numbers an image, not a logit for each class.")
    if not expected.isfinite().all():
        raise Refusal("The model's logits are not finite, so its weights may be damaged.")
    return Trial(images, expected)


def attempts(classifier: Classifier) -> list[Attempt]:
    network = classifier.network if classifier.traceable is None else classifier.traceable
    # A model that calls view() may need its input copied out of channels-last order, which costs others speed.
    found = [Attempt(Logits(network, contiguous), 2, [slice(3), slice(1)]) for contiguous in (False, True)]
    if classifier.single is not None:
        slow = "The model's batch size is fixed, so it takes one image at a time; a dynamic batch would run faster."
        found.append(Attempt(Logits(classifier.single), 1, [slice(1), slice(1, 2)], slow))
    return found


def first_that_works(candidates: list[Attempt], trial: Trial, card: Card, out: Path) -> float:
    progress("Converting the model to TorchScript and checking it against the original")
    for attempt in candidates:
        try:
            return carry_out(attempt, trial, card, out)
        except Exception as error:
            traceback.print_exc()
            out.unlink(missing_ok=True)
            problem = reason(error)
    raise Refusal(f"The model could not be converted to TorchScript: {problem}.")


def carry_out(attempt: Attempt, trial: Trial, card: Card, out: Path) -> float:
    example = torch.randn(attempt.traced_batch, *trial.images.shape[1:], generator=torch.Generator().manual_seed(1))
    traced = torch.jit.trace(attempt.module, example, check_trace=False).eval()
    torch.jit.save(traced, out, _extra_files={"model.json": json.dumps(card)})
    saved = torch.jit.freeze(torch.jit.load(out))
    difference = max(compare(saved, trial.images[rows], trial.expected[rows]) for rows in attempt.checked_batches)
    if attempt.warning:
        warn(attempt.warning)
    return difference


def compare(saved: torch.jit.ScriptModule, images: torch.Tensor, expected: torch.Tensor) -> float:
    orders = (torch.contiguous_format, torch.channels_last)
    with torch.jit.optimized_execution(False):  # Not around freeze, which would then leave calls that cannot run.
        found = [saved(images.clone(memory_format=order)) for order in orders]
    if any(logits.shape != expected.shape for logits in found):
        raise Refusal("the result does not keep the batch size")
    difference = float((torch.stack(found) - expected).abs().max())
    if not difference <= TOLERANCE * float(expected.abs().max()):
        raise Refusal(f"the result differs from the original by {difference:.2g}")
    return difference
