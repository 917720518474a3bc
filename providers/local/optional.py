"""The two models that evigraph can do without: the reader, and the one that judges entailment."""

import logging
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from tokenizers import Encoding

from ...core.errors import DownloadError
from ...core.settings import Settings
from .encoder import Encoder, load_encoder, softmax

logger = logging.getLogger(__name__)
LONGEST_ANSWER = 16  # tokens
SPANS_OF_A_TEXT = 60


class AnswerSpan(NamedTuple):
    start: int
    end: int
    margin: float  # the span's score less that of "this text has no answer"


class Entailment(NamedTuple):
    entails: float
    contradicts: float


def read_answers(settings: Settings, question: str, texts: Sequence[str]) -> list[list[AnswerSpan]] | None:
    """The best answers in each text, the best first, or None if the model cannot be had."""
    encoder = _load(settings.downloads, settings.reading_model, "Answers will be whole sentences.")
    if encoder is None:
        return None
    encodings = [encoder.encode(question, text) for text in texts]
    return [_best_spans(*output) for output in zip(encodings, encoder.run(encodings), strict=True)]


def judge_entailment(settings: Settings, pairs: Sequence[tuple[str, str]]) -> list[Entailment] | None:
    """What each first text says of its second, or None if the model cannot be had."""
    encoder = _load(settings.downloads, settings.entailment_model, "Cross-reference will use code alone.")
    if encoder is None:
        return None
    column = {label.lower(): number for number, label in encoder.labels.items()}
    chances = [softmax(logits) for logits in encoder.run([encoder.encode(*pair) for pair in pairs])]
    return [
        Entailment(float(row[column["entailment"]]), float(row[column["contradiction"]])) for row in chances
    ]


@cache
def _load(downloads: Path, name: str, consequence: str) -> Encoder | None:
    try:
        return load_encoder(downloads, name, 512)
    except DownloadError as error:
        logger.warning("%s %s", error, consequence)
        return None


def _best_spans(encoding: Encoding, logits: np.ndarray) -> list[AnswerSpan]:
    in_text = np.array([sequence == 1 for sequence in encoding.sequence_ids])
    firsts, lasts = np.nonzero(np.triu(np.tril(np.outer(in_text, in_text), LONGEST_ANSWER)))
    margins = logits[firsts, 0] + logits[lasts, 1] - logits[0].sum()
    offsets = encoding.offsets
    return [
        AnswerSpan(offsets[firsts[best]][0], offsets[lasts[best]][1], float(margins[best]))
        for best in np.argsort(-margins)[:SPANS_OF_A_TEXT]
    ]
