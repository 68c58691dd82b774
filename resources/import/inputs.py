"""Tells files apart by their contents, and refuses those that cannot be imported. Standard library only."""

import re
import zipfile
from pathlib import Path

from protocol import Refusal

WEIGHTS = (".pt", ".pt2", ".pth", ".ckpt", ".bin", ".safetensors", ".tar", ".onnx")
NAME_IT = (
    "holds weights without an architecture: name the architecture (such as torchvision/resnet18) "
    "and give this file with --checkpoint"
)
PROBLEMS = {
    "lfs": "is a Git LFS pointer, not the model itself: fetch the model with git lfs pull",
    "onnx": "is an ONNX model, which cannot be imported: import the PyTorch model that it was made from",
    "torchscript": "is already a TorchScript model: open it directly, with no import",
    "export": "is a whole exported model: import it by itself, without --checkpoint",
    "pickle": NAME_IT,
    "safetensors": NAME_IT,
    "unknown": "is not a PyTorch model or checkpoint, or is damaged",
}


def kind(path: Path) -> str:
    with path.open("rb") as file:
        start = file.read(32)
    if start.startswith(b"version https://git-lfs"):
        return "lfs"
    if start[4:9] == b"\0\0\0\0{":
        return "safetensors"
    if start.startswith(b"PK") and zipfile.is_zipfile(path):
        return archive_kind(path)
    if start.startswith(b"\x80"):
        return "pickle"
    return "onnx" if path.suffix == ".onnx" or re.match(rb"\x08[\x03-\x20]\x12", start) else "unknown"


def archive_kind(path: Path) -> str:
    with zipfile.ZipFile(path) as archive:
        names = {Path(name).name for name in archive.namelist()}
    if names & {"archive_format", "serialized_exported_program.json"}:
        return "export"
    if "constants.pkl" in names:
        return "torchscript"
    return "pickle" if "data.pkl" in names else "unknown"


def require(path: Path, *kinds: str) -> None:
    if not path.is_file():
        raise Refusal(f"{path} is a folder, not a file." if path.is_dir() else f"{path} does not exist.")
    if (found := kind(path)) not in kinds:
        raise Refusal(f"{path} {PROBLEMS[found]}.")


def check_folder(folder: Path) -> None:
    if not (folder / "config.json").is_file():
        raise Refusal(f"{folder} has no config.json, so it is not a timm or transformers model folder.")
    files = sorted(path for path in folder.iterdir() if path.suffix in WEIGHTS and path.is_file())
    if files and all(kind(path) == "lfs" for path in files):
        raise Refusal(f"{files[0]} {PROBLEMS['lfs']}.")


def check(source: str, checkpoint: Path | None, out: Path) -> None:
    path = Path(source)
    if path.is_dir():
        check_folder(path)
    elif path.exists() or path.suffix in WEIGHTS or not re.fullmatch(r"\w[\w.-]*(/[\w.-]+)?", source):
        require(path, "export")
    if checkpoint:
        require(checkpoint, "pickle", "safetensors")
    if not out.parent.is_dir():
        raise Refusal(f"The folder {out.parent} does not exist.")
    if out.resolve() in [given.resolve() for given in (path, checkpoint) if given]:
        raise Refusal(f"{out} is the file being imported: choose another name for the result.")
