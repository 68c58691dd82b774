"""Prints the mean AUROC of calibrated belief's two novelty scores, beside the best of 14 detectors of pytorch-ood."""

import warnings

import numpy as np
import torch
from inspection_studies import HELD_OUT, TUNING, given, made, name_of, sets_in
from program import print_table, run
from pytorch_ood import detector
from sklearn.metrics import roc_auc_score


def head_of(folder, sets):
    """Returns the last layer. Where it was not saved, least squares recovers it."""
    if (folder / "head.npz").exists():
        weights, bias = np.load(folder / "head.npz").values()
    else:
        features, logits = (np.concatenate([one[key] for one in sets]) for key in ("features", "logits"))
        solution = np.linalg.lstsq(np.c_[features, np.ones(len(features))], logits)[0]
        weights, bias = solution[:-1].T, solution[-1]
    head = torch.nn.Linear(*reversed(weights.shape))
    head.load_state_dict({"weight": torch.tensor(weights), "bias": torch.tensor(bias)})
    return head.requires_grad_(False)


def detectors(head):
    weights, bias = head.weight, head.bias
    plain = [detector.MaxSoftmax, detector.MaxLogit, detector.EnergyBased, detector.Entropy, detector.GEN]
    return [kind(None) for kind in [*plain, detector.Mahalanobis, detector.RMD]] + [
        detector.KNN(None, k=5),
        detector.ViM(None, weights.shape[1] // 2, weights, bias),
        detector.ViM(None, weights.shape[1] // 8, weights, bias),
        detector.fDBD(None, head),
        detector.NCI(None, head),
        detector.NNGuide(None, head),
        detector.SHE(None, head),
        detector.DICE(None, weights, bias, 0.7),
    ]


def peer_scores(folder):
    """Returns each detector's mean AUROC. Each is fitted on the whole reference set. ViM gets its better size."""
    reference, test, foreign = sets_in(folder)
    results = {}
    for peer in detectors(head_of(folder, [reference, test, *foreign.values()])):
        key = "features" if hasattr(peer, "predict_features") else "logits"
        try:
            if key == "features":
                peer.fit_features(torch.tensor(reference[key]).float(), torch.tensor(reference["labels"]).long())
            ordinary, *others = (
                getattr(peer, f"predict_{key}")(torch.tensor(one[key]).float()).numpy().ravel()
                for one in [test, *foreign.values()]
            )
            areas = [roc_auc_score([0] * len(ordinary) + [1] * len(one), np.r_[ordinary, one]) for one in others]
        except (AssertionError, ValueError, RuntimeError):
            continue  # some need reference samples of every class
        name = type(peer).__name__
        results[name] = max(100 * np.mean(areas), results.get(name, 0))
    return results


def own_score(folder, score):
    """Returns the mean AUROC, over five splits of the reference set."""
    flags = ["--data", folder / "test.npz", "--reference", folder / "reference.npz", "--set", f"score={score}"]
    flags += [part for file in sets_in(folder)[2] for part in ("--ood", file)]
    summaries = [run("analyze", *flags, "--seed", seed) for seed in range(5)]
    return 100 * np.mean([one["auroc"] for summary in summaries for one in summary["ood"].values()])


def compare(title, folders):
    rows = []
    for folder in folders:
        name, best = max(peer_scores(folder).items(), key=lambda entry: entry[1])
        own = [f"{own_score(folder, score):.1f}" for score in ("five-terms", "three-terms")]
        rows.append([name_of(folder), *own, f"{best:.1f} {name}"])
    print_table(title, ["study", "five-terms", "three-terms", "best peer"], rows)


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    compare("Studies that the score was tuned on", given() + [made(*study) for study in TUNING])
    compare("Studies that had no part in its design", [made(*study) for study in HELD_OUT])
