"""Fetches a model from huggingface.co, or from a folder, and keeps it in the form that we run."""

import io
import re
import shutil
from contextlib import suppress
from pathlib import Path
from typing import Any

from ...core import progress
from ...core.errors import DownloadError
from ..downloads import fetch_once


def model_folder(downloads: Path, name: str) -> Path:
    return downloads / "models" / re.sub(r"[^\w.-]+", "--", name)


def fetch_model(downloads: Path, name: str) -> Path:
    """Download and convert a model once, into a folder with config.json, tokenizer.json and model.onnx."""
    folder = fetch_once(model_folder(downloads, name), lambda folder: _fetch(name, folder))
    with suppress(OSError):  # the folder is read-only or the disk is full, and the model runs all the same
        fetch_once(folder / "weights", _move_weights)
    return folder


def _move_weights(folder: Path) -> None:
    from .weights import move_out

    move_out(folder.parent / "model.onnx", folder)


def _fetch(name: str, folder: Path) -> None:
    from .onnx_graph import convert

    scratch = folder / "original"
    try:
        source = Path(name) if Path(name).is_dir() else _download(name, scratch)
        convert(source, folder / "model.onnx")
        shutil.copyfile(source / "config.json", folder / "config.json")
        _save_tokenizer(source, folder / "tokenizer.json")
    except Exception as error:  # the hub, its HTTP client and safetensors each have errors of their own
        cause = str(error).strip().partition("\n")[0]
        raise DownloadError(f"Could not get the model {name}: {cause}") from error
    shutil.rmtree(scratch, ignore_errors=True)


def _download(name: str, folder: Path) -> Path:
    from huggingface_hub import hf_hub_download
    from huggingface_hub.errors import EntryNotFoundError

    with progress.task(f"Downloading {name}") as task:
        bar = _bar_reporting_to(task)
        for file in ("config.json", "model.safetensors"):
            hf_hub_download(name, file, local_dir=folder, tqdm_class=bar)
        try:
            hf_hub_download(name, "tokenizer.json", local_dir=folder, tqdm_class=bar)
        except EntryNotFoundError:
            hf_hub_download(name, "vocab.txt", local_dir=folder, tqdm_class=bar)
    return folder


def _bar_reporting_to(task: progress.Task) -> Any:
    from tqdm import tqdm

    class Bar(tqdm):
        def __init__(self, **options: Any) -> None:
            options["file"] = io.StringIO()
            super().__init__(**options)

        def update(self, n: float | None = 1) -> None:
            # Only the weights take long enough to be worth a bar.
            if self.total and self.total > 10_000_000:
                task.total = int(self.total)
                task.advance(int(n or 0))

    return Bar


def _save_tokenizer(source: Path, target: Path) -> None:
    from tokenizers import BertWordPieceTokenizer

    if (source / "tokenizer.json").exists():
        shutil.copyfile(source / "tokenizer.json", target)
        return
    vocabulary = source / "vocab.txt"
    is_cased = "The" in vocabulary.read_text(encoding="utf-8").split("\n")
    BertWordPieceTokenizer(str(vocabulary), lowercase=not is_cased).save(str(target))
