"""The table of docs/results.md on adding a class. Each class in turn is hidden from a model, and then named.

A quarter of the images trains the model, and a quarter is its reference set. The rest is a batch, in which the user
names the 20 strangest images of the hidden class, or half of them if that is fewer.
"""

import json
import tempfile
from pathlib import Path

import numpy as np
from labelling import SETS, features_of
from program import print_table, samples
from sklearn.linear_model import LogisticRegression


def trial(features, labels, hidden, folder):
    """Returns the shares of right answers: on the hidden class's unnamed images, and on the others before and after."""
    training, reference, *rest = np.array_split(np.random.default_rng(hidden).permutation(len(labels)), 4)
    training, reference = (rows[labels[rows] != hidden] for rows in (training, reference))
    batch = np.concatenate(rest)
    head = LogisticRegression(max_iter=2000, class_weight="balanced").fit(features[training], labels[training])
    for name, rows, known in [
        ("batch", batch, {}),
        ("reference", reference, {"labels": labels[reference].astype(str)}),
    ]:
        logits, classes = head.decision_function(features[rows]), head.classes_.astype(str)
        np.savez(folder / f"{name}.npz", logits=logits, features=features[rows], classes=classes, **known)

    def analysed(named):
        marks = [{"sample": f"data:{row}", "label": str(hidden)} for row in named]
        study = {"data": "batch.npz", "reference": "reference.npz"}
        project = folder / "p.beliefscope"
        project.write_text(json.dumps({"format": "beliefscope-project", "version": 3, "study": study, "marks": marks}))
        rows = samples("--project", project, "--corrected")[1]
        is_right = np.array([row["decision"] for row in rows]) == labels[batch].astype(str)
        return is_right, np.argsort([-float(row["novelty"]) for row in rows])

    before, strangest = analysed([])
    is_new = labels[batch] == hidden
    named, unnamed = np.split(strangest[is_new[strangest]], [min(20, is_new.sum() // 2)])
    after = analysed(named)[0]
    return 100 * np.array([after[unnamed].mean(), before[~is_new].mean(), after[~is_new].mean()])


if __name__ == "__main__":
    table = []
    for name in SETS:
        features, labels = features_of(name)
        with tempfile.TemporaryDirectory() as scratch:
            results = np.array([trial(features, labels, hidden, Path(scratch)) for hidden in np.unique(labels)])
        new = results[:, 0]
        table.append([name, *np.round([new.mean(), new.min(), *results[:, 1:].mean(0)]).astype(int)])
    print_table("Percent right", ["images", "new class", "at worst", "old classes before", "after"], table)
