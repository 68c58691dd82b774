"""Fetches a model's configuration from Hugging Face, and words the failures."""

from pathlib import Path

import huggingface_hub
from huggingface_hub import errors
from protocol import Refusal


def config_file(name: str) -> Path:
    try:
        return Path(huggingface_hub.hf_hub_download(name, "config.json"))
    except (OSError, errors.HfHubHTTPError, errors.EntryNotFoundError) as error:
        raise Refusal(explain(name, error)) from error


def explain(name: str, error: Exception) -> str:
    response = getattr(error, "response", None) or getattr(error.__cause__, "response", None)
    if isinstance(error, errors.GatedRepoError):
        return f"{name} is gated: accept its terms on Hugging Face and set HF_TOKEN to your access token."
    if isinstance(error, errors.RemoteEntryNotFoundError):
        return f"{name} has no config.json, so it is not a timm or transformers model."
    if response is not None and response.status_code in (401, 403, 404):
        return f"{name} is neither a file here nor a model that Hugging Face lets you download: check the name."
    if isinstance(error, errors.LocalEntryNotFoundError) or not isinstance(error, OSError) or response is not None:
        return f"{name} could not be downloaded: check the network connection and try again."
    return f"{name} could not be downloaded: {error}."
