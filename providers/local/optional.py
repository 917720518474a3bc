"""The two models that evigraph can do without: the reader, and the one that judges entailment."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from tokenizers import Encoding

from ...core.settings import Settings
from .choice import MULTILINGUAL, load_if_possible, needs_multilingual
from .encoder import softmax

MOST_TOKENS = 512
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
    """The best answers in each text, the best first, or None if the model cannot be had.

    It reads English, and finds none where the question or the text is in another language.
    """
    readable = [text for text in texts if not needs_multilingual(settings, "reading_model", [question, text])]
    if texts and not readable:
        return [[] for _ in texts]
    consequence = "Answers will be whole sentences."
    encoder = load_if_possible(settings.downloads, settings.reading_model, MOST_TOKENS, consequence)
    if encoder is None:
        return None
    encodings = [encoder.encode(question, text) for text in readable]
    spans = dict(zip(readable, map(_best_spans, encodings, encoder.run(encodings)), strict=True))
    return [spans.get(text, []) for text in texts]


def judge_entailment(settings: Settings, pairs: Sequence[tuple[str, str]]) -> list[Entailment] | None:
    """What each first text says of its second, or None if the model cannot be had."""
    is_foreign = needs_multilingual(settings, "entailment_model", (text for pair in pairs for text in pair))
    name = MULTILINGUAL["entailment_model"] if is_foreign else settings.entailment_model
    encoder = load_if_possible(settings.downloads, name, MOST_TOKENS, "Cross-reference will use code alone.")
    if encoder is None:
        return None
    column = {label.lower(): number for number, label in encoder.labels.items()}
    chances = [softmax(logits) for logits in encoder.run([encoder.encode(*pair) for pair in pairs])]
    return [
        Entailment(float(row[column["entailment"]]), float(row[column["contradiction"]])) for row in chances
    ]


def _best_spans(encoding: Encoding, logits: np.ndarray) -> list[AnswerSpan]:
    in_text = np.array([sequence == 1 for sequence in encoding.sequence_ids])
    firsts, lasts = np.nonzero(np.triu(np.tril(np.outer(in_text, in_text), LONGEST_ANSWER)))
    margins = logits[firsts, 0] + logits[lasts, 1] - logits[0].sum()
    offsets = encoding.offsets
    return [
        AnswerSpan(offsets[firsts[best]][0], offsets[lasts[best]][1], float(margins[best]))
        for best in np.argsort(-margins)[:SPANS_OF_A_TEXT]
    ]
