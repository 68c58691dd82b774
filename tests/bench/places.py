"""Measures the maps of `analyze --where` on the magnetic tiles, beside occlusion and pytorch-grad-cam.

The tiles are split in two at random. The maps were designed on the first half, which here trains the head and serves as
the reference set. The figures are of the second half's defects. The last table asks whether the patch distance finds
kinds of defect that the model has never seen.
"""

import tempfile
import time
from pathlib import Path

import numpy as np
import timm
import torch
from PIL import Image
from program import DATA, imported, print_table, run, samples
from pytorch_grad_cam import EigenCAM, GradCAM, GradCAMPlusPlus, LayerCAM
from sklearn.metrics import roc_auc_score

GOOD = "MT_Free"
FILES = sorted(DATA.glob("inspection/tiles/*/Imgs/*.jpg"))
IS_JUDGED = np.random.default_rng(0).permutation(len(FILES)) % 2 == 1
UNSEEN = ["MT_Blowhole MT_Crack", "MT_Break MT_Fray", "MT_Fray MT_Uneven", "MT_Break MT_Uneven", "MT_Crack MT_Uneven"]


def class_of(file):
    return file.parents[1].name


def linked(folder, files):
    for file in files:
        (folder / class_of(file)).mkdir(parents=True, exist_ok=True)
        for part in (file, file.with_suffix(".png")):
            (folder / class_of(file) / part.name).symlink_to(part)
    return folder


def study_of(folder, backbone, known):
    """Returns the flags of a head that is trained on two thirds of these files, with the rest as its reference set."""
    is_reference = np.random.default_rng(0).permutation(len(known)) % 3 == 0
    training = linked(folder / "training", np.array(known)[~is_reference])
    flags = ["--fit", "squash", "--hold-out", 0, "--out", folder / "head.pt"]
    run("train", "--model", backbone, "--data", training, *flags)
    (folder / "head.fit.npz").unlink(missing_ok=True)
    return ["--model", folder / "head.pt", "--reference", linked(folder / "reference", np.array(known)[is_reference])]


def own_maps(flags):
    with tempfile.TemporaryDirectory() as out:
        run("analyze", *flags)
        started = time.perf_counter()
        run("analyze", *flags)
        middle = time.perf_counter()
        rows = samples(*flags, "--where", *(["--occlusion"] if "occlusion" in flags[-1].name else []), out=out)[1]
        return dict(np.load(Path(out) / "where.npz")), rows, time.perf_counter() - 2 * middle + started


def scores(maps, masks):
    """Returns the share of peaks within 4.5% of the side from the mask, and the mean AUROC of the pixels."""
    hits, aurocs = [], []
    for values, mask in zip(maps, masks, strict=True):
        peak = (np.array(np.unravel_index(np.nanargmax(values), values.shape)) + 0.5) / values.shape
        hits.append(np.linalg.norm((np.argwhere(mask) + 0.5) / mask.shape - peak, axis=1).min() <= 0.045)
        enlarged = np.asarray(Image.fromarray(values).resize(mask.shape[::-1], Image.BILINEAR))
        aurocs.append(roc_auc_score(mask.ravel(), enlarged.ravel()))
    return f"{100 * np.mean(hits):.0f}%", f"{np.mean(aurocs):.2f}"


def peer_maps(kind, head_file, files):
    """Explains the same log-odds of a defect, with the same head."""
    model = timm.create_model("hf-hub:timm/resnet18.a1_in1k", pretrained=True, num_classes=6).eval()
    weight, bias = torch.jit.load(head_file).head.parameters()
    model.fc.load_state_dict({"weight": weight, "bias": bias})
    good = sorted({class_of(file) for file in FILES}).index(GOOD)

    def log_odds(logits):
        return torch.cat([logits[:good], logits[good + 1 :]]).logsumexp(0) - logits[good]

    started, maps = time.perf_counter(), []
    with kind(model, [model.layer4[-1]]) as cam:
        for first in range(0, len(files), 8):
            pictures = [Image.open(file).convert("RGB").resize((224, 224)) for file in files[first : first + 8]]
            pixels = (np.stack(pictures) / 255 - [0.485, 0.456, 0.406]) / [0.229, 0.224, 0.225]
            maps.extend(cam(torch.tensor(pixels).float().permute(0, 3, 1, 2), [log_odds] * len(pictures)))
    return maps, time.perf_counter() - started


def measure_maps(folder, backbone):
    flags = study_of(folder, backbone, np.array(FILES)[~IS_JUDGED]) + ["--pass", GOOD]
    masks = {file: np.asarray(Image.open(file.with_suffix(".png")).convert("L")) > 20 for file in FILES}
    judged = [file for file in np.array(FILES)[IS_JUDGED] if class_of(file) != GOOD and masks[file].any()]
    by_id = {f"{class_of(file)}/{file.name}": file for file in judged}
    rows = []
    for way, names in [("pass", ["support", "strange"]), ("occlusion", ["support"])]:
        maps, _, seconds = own_maps([*flags, "--data", linked(folder / way, judged)])
        for name in names:
            own = scores(maps[name], [masks[by_id[key]] for key in maps["ids"]])
            rows.append([name if way == "pass" else way, *own, f"{1000 * seconds / len(judged):.0f}"])
    for kind in (GradCAM, GradCAMPlusPlus, LayerCAM, EigenCAM):
        maps, seconds = peer_maps(kind, folder / "head.pt", judged)
        rows.append(
            [kind.__name__, *scores(maps, [masks[file] for file in judged]), f"{1000 * seconds / len(judged):.0f}"]
        )
    print_table(f"{len(judged)} defects", ["map", "hits", "pixel AUROC", "ms an image"], rows)


def detection(folder, backbone, unseen):
    """Returns the AUROC of the default method, and of the one that adds the patch distance."""
    known = [file for file in np.array(FILES)[~IS_JUDGED] if class_of(file) not in unseen]
    flags = [*study_of(folder, backbone, known), "--data", linked(folder / "data", np.array(FILES)[IS_JUDGED])]
    found = []
    for method in ("calibrated", "patches"):
        rows = samples(*flags, "--method", method)[1]
        is_unseen = [row["id"].split("/")[0] in unseen for row in rows]
        found.append(100 * roc_auc_score(is_unseen, [float(row["novelty"]) for row in rows]))
    return found


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        resnet = imported("timm/resnet18.a1_in1k", Path(scratch))
        measure_maps(Path(scratch) / "maps", resnet)
        found = np.array([detection(Path(scratch) / names, resnet, names.split()) for names in UNSEEN])
    table = [
        [name, *(f"{value:.1f}" for value in row)]
        for name, row in zip([*UNSEEN, "mean"], [*found, found.mean(0)], strict=True)
    ]
    print_table("AUROC of unseen defects", ["unseen", "calibrated", "patches"], table)
