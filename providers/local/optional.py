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


class AnswerSpan(NamedTuple):
    start: int
    end: int
    margin: float  # the span's score less that of "this text has no answer"


class Entailment(NamedTuple):
    entails: float
    contradicts: float


def read_answers(settings: Settings, question: str, texts: Sequence[str]) -> list[AnswerSpan] | None:
    """The best answer in each text, or None if the model cannot be had."""
    encoder = _load(settings.downloads, settings.reading_model, "Answers will be whole sentences.")
    if encoder is None:
        return None
    encodings = [encoder.encode(question, text) for text in texts]
    return [_best_span(*output) for output in zip(encodings, encoder.run(encodings), strict=True)]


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


def _best_span(encoding: Encoding, logits: np.ndarray) -> AnswerSpan:
    in_text = np.array([sequence == 1 for sequence in encoding.sequence_ids])
    starts, ends = (np.where(in_text, column, -1e4) for column in logits.T)
    scores = starts[:, None] + ends[None, :]
    allowed = np.triu(np.tril(np.ones_like(scores, dtype=bool), LONGEST_ANSWER))
    first, last = np.unravel_index(np.where(allowed, scores, -np.inf).argmax(), scores.shape)
    margin = float(scores[first, last] - logits[0].sum())
    return AnswerSpan(encoding.offsets[first][0], encoding.offsets[last][1], margin)
