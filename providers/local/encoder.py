"""Runs a converted model.

Texts run one at a time, side by side on threads. 8-bit results depend on what else is in a batch,
and alone a text always gives the same output, whichever documents arrive with it.
"""

import json
import os
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path

import numpy as np
from tokenizers import Encoding, Tokenizer

from .hub import fetch_model

_threads = ThreadPoolExecutor(min(os.cpu_count() or 1, 4), thread_name_prefix="model")


class Encoder:
    def __init__(self, name: str, folder: Path, max_tokens: int) -> None:
        os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # read on import, and on by default
        import onnxruntime

        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        self.name = name
        self._session = onnxruntime.InferenceSession(str(folder / "model.onnx"), options)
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


@cache
def load_encoder(downloads: Path, name: str, max_tokens: int) -> Encoder:
    return Encoder(name, fetch_model(downloads, name), max_tokens)


def softmax(logits: np.ndarray) -> np.ndarray:
    exponentials = np.exp(logits - logits.max(axis=-1, keepdims=True))
    return exponentials / exponentials.sum(axis=-1, keepdims=True)
