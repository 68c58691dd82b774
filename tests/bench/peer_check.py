"""Compares scores with pytorch-ood's, metrics with scikit-learn's and conformal sets with MAPIE's, on CIFAR-10.

It needs the packages of peer_requirements.txt, and exits with 1 where any differs by more than rounding.
"""

import sys

import numpy as np
import torch
from mapie.classification import SplitConformalClassifier
from program import DATA, cifar_outputs, print_table, run, samples
from pytorch_ood import detector
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.metrics import average_precision_score, roc_auc_score, roc_curve

CIFAR = DATA / "cifar10"
rows = []


def load(file):
    saved = np.load(file)
    return {name: torch.tensor(saved[name]) for name in ("logits", "features", "labels") if name in saved}


def novelty(*flags):
    return np.array([float(row["novelty"]) for row in samples(*flags)[1]])


def report(what, peer, difference, limit):
    rows.append([what, peer, f"{difference:.1e}", "agrees" if difference <= limit else "DIFFERS"])


def check_scores(test, reference):
    model = torch.jit.load(CIFAR / "resnet20.pt").eval()
    weights, bias = list(model.parameters())[-2:]
    head = torch.nn.Linear(*reversed(weights.shape))
    head.load_state_dict({"weight": weights, "bias": bias})
    logits, features = test["logits"].double(), test["features"]

    def fitted(found):
        found.fit_features(reference["features"], reference["labels"].long())
        return found.predict_features(features).double()

    def unclamped(scores):
        """The peer's GEN raises probabilities to 1e-7, so it is the same only where none is below that."""
        return scores.where(logits.softmax(1).amin(1) > 1e-7, torch.nan)

    # Each is brought to our scale by the constant factor or shift that the two definitions differ by.
    peers = {
        "msp": lambda: 1 + detector.MaxSoftmax(None).predict_logits(logits),
        "energy": lambda: detector.EnergyBased(None).predict_logits(logits),
        "entropy": lambda: detector.Entropy(None).predict_logits(logits),
        "gen": lambda: unclamped(10 * detector.GEN(None).predict_logits(logits)),
        "knn": lambda: fitted(detector.KNN(None, k=5)),
        "mahalanobis --set covariance=plain": lambda: (2 * 2000 * fitted(detector.Mahalanobis(None))).sqrt(),
        "fdbd": lambda: fitted(detector.fDBD(None, head)),
        "nci": lambda: fitted(detector.NCI(None, head)),
        "vim --set d=32": lambda: fitted(detector.ViM(None, 32, head.weight.detach(), head.bias.detach())),
    }
    for method, peer in peers.items():
        ours, theirs = novelty(*cifar_outputs(), "--method", *method.split()), peer().detach().numpy().ravel()
        report(method, "pytorch-ood", np.nanmax(np.abs(ours - theirs)) / np.ptp(ours), 1e-3)


def check_metrics():
    for method in ["calibrated", "pcmo", "energy"]:  # PCMO has many ties
        summary = run("analyze", *cifar_outputs(), "--method", method)
        study = ["--reference", CIFAR / "outputs/reference.npz", "--method", method]
        ordinary = novelty("--data", CIFAR / "outputs/test.npz", *study)
        differences = []
        for name, ours in summary["ood"].items():
            foreign = novelty("--data", CIFAR / f"outputs/{name}.npz", *study)
            scores, is_foreign = np.r_[ordinary, foreign], np.r_[ordinary * 0, foreign * 0 + 1]
            let_in, kept, _ = roc_curve(1 - is_foreign, -scores, drop_intermediate=False)
            differences += [
                ours["auroc"] - roc_auc_score(is_foreign, scores),
                ours["fpr95"] - let_in[np.argmax(kept >= 0.95)],
                ours["aupr_out"] - average_precision_score(is_foreign, scores),
                ours["aupr_in"] - average_precision_score(1 - is_foreign, -scores),
            ]
        report(f"AUROC, FPR95 and AUPR of {method}", "scikit-learn", np.abs(differences).max(), 1e-4)


class Softmax(ClassifierMixin, BaseEstimator):
    """A classifier whose inputs are the logits."""

    def fit(self, logits, labels):
        self.classes_ = np.unique(labels)
        return self

    def predict_proba(self, logits):
        return torch.tensor(logits).softmax(1).numpy()

    def predict(self, logits):
        return logits.argmax(1)


def check_sets(test, reference):
    """MAPIE's APS adds a random term to each score, so only LAC has the same definition."""
    classes = (CIFAR / "classes.txt").read_text().split()
    known = reference["logits"].double().numpy(), reference["labels"].numpy()
    for coverage in [0.9, 0.95, 0.99]:
        # The softmax method fits nothing, so it calibrates on the whole reference set, as the peer does.
        _, table = samples(*cifar_outputs(), "--method", "softmax", "--goal", f"coverage={coverage}")
        ours = np.array([[name in row["decision"].split(";") for name in classes] for row in table])
        peer = SplitConformalClassifier(Softmax().fit(*known), confidence_level=coverage, conformity_score="lac")
        theirs = peer.conformalize(*known).predict_set(test["logits"].double().numpy())[1][:, :, 0]
        report(f"LAC sets at {coverage:.0%}", "MAPIE", (ours != theirs).any(1).mean(), 0)


if __name__ == "__main__":
    sets = load(CIFAR / "outputs/test.npz"), load(CIFAR / "outputs/reference.npz")
    check_scores(*sets)
    check_metrics()
    check_sets(*sets)
    title = "The largest difference: for a score as a share of its range, for sets the share of samples"
    print_table(title, ["ours", "peer", "difference", ""], rows)
    sys.exit(any(row[-1] != "agrees" for row in rows))
