"""Runs a converted model.

Texts run one at a time, side by side on threads. 8-bit results depend on what else is in a batch,
and alone a text always gives the same output, whichever documents arrive with it.
"""

import json
import logging
import os
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
from tokenizers import Encoding, Tokenizer

from .hub import fetch_model

if TYPE_CHECKING:
    from onnxruntime import InferenceSession

logger = logging.getLogger(__name__)
CPU, GPU = "CPUExecutionProvider", "CUDAExecutionProvider"
WEIGHTS_FOLDER = "session.model_external_initializers_file_folder_path"

_threads = ThreadPoolExecutor(min(os.cpu_count() or 1, 4), thread_name_prefix="model")


class Encoder:
    def __init__(self, name: str, folder: Path, max_tokens: int, layers: int | None = None) -> None:
        """With `layers`, it gives the states after so many, and runs no further."""
        self.name = name
        self._session = _open_session(folder / "model.onnx", layers)
        self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        self._tokenizer.no_padding()
        self._tokenizer.enable_truncation(max_tokens)
        config = json.loads((folder / "config.json").read_text(encoding="utf-8"))
        self.labels: dict[int, str] = {int(n): label for n, label in config.get("id2label", {}).items()}

    def encode(self, text: str, second: str | None = None) -> Encoding:
        return self._tokenizer.encode(text, second)

    def run(self, encodings: Sequence[Encoding]) -> list[np.ndarray]:
        return list(_threads.map(self._run_one, encodings))

    def _run_one(self, encoding: Encoding) -> np.ndarray:
        inputs = {
            "input_ids": encoding.ids,
            "attention_mask": encoding.attention_mask,
            "token_type_ids": encoding.type_ids,
        }
        feed = {name: np.array([values], np.int64) for name, values in inputs.items()}
        return np.asarray(self._session.run(None, feed)[0])[0]


def _open_session(model_file: Path, layers: int | None = None) -> "InferenceSession":
    """Open a model on the GPU if the installed onnxruntime can use one, and otherwise on the CPU."""
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # read on import, and on by default
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    if layers:
        from .weights import first_layers

        options.add_session_config_entry(WEIGHTS_FOLDER, str(model_file.parent))
        return onnxruntime.InferenceSession(first_layers(model_file, layers), options, [CPU])
    if GPU in onnxruntime.get_available_providers():
        from .weights import as_floats

        with suppress(Exception):  # no driver, or too little memory; onnxruntime's errors share no other base
            session = onnxruntime.InferenceSession(as_floats(model_file), options, [GPU, CPU])
            if GPU in session.get_providers():
                return session
        logger.warning(
            "onnxruntime cannot use the GPU for %s, which runs on the CPU.", model_file.parent.name
        )
    return onnxruntime.InferenceSession(str(model_file), options, [CPU])


@cache
def load_encoder(downloads: Path, name: str, max_tokens: int) -> Encoder:
    return Encoder(name, fetch_model(downloads, name), max_tokens)


def softmax(logits: np.ndarray) -> np.ndarray:
    exponentials = np.exp(logits - logits.max(axis=-1, keepdims=True))
    return exponentials / exponentials.sum(axis=-1, keepdims=True)
