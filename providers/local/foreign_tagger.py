"""Finds names in any language, with the multilingual embedder and a few fitted weights.

The embedder's middle layers place a word by its role, alike in all its languages. So weights fitted on
English text carry over to the others, and no further model is fetched.
"""

import json
import logging
import re
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import groupby
from pathlib import Path

import numpy as np
from tokenizers import Encoding

from ...core.errors import DownloadError
from .choice import MULTILINGUAL
from .encoder import Encoder, softmax
from .hub import fetch_model

logger = logging.getLogger(__name__)

LAYERS = 9
LABELS = ("", "PER", "ORG", "LOC")
# benchmarks/fit_foreign_tagger.py makes them: for each label, a weight for each dimension, and then a bias.
WEIGHTS = Path(__file__).with_name("foreign_tagger.json")
# What its cached output goes by. Raise the number with new weights.
NAME = f"{MULTILINGUAL['embedding_model']} names 1"
# Of a name, and of one word in it. Where no space marks its ends, a doubtful name is mostly a fragment.
LEAST_CHANCE, LEAST_CHANCE_IF_RUN_ON, LEAST_CHANCE_OF_A_WORD = 0.6, 0.8, 0.4

# Where these are written, no space marks the end of a name, so each character is taken for a word.
_RUN_ON = "\u0e00-\u0eff\u3040-\u30ff\u3400-\u9fff\uac00-\ud7a3"
_WORD = re.compile(
    rf"(?:[^\W_{_RUN_ON}]|[\u0300-\u036f\u0591-\u05c7\u064b-\u065f\u0900-\u0963])+|[{_RUN_ON}]"
)
_IS_RUN_ON = re.compile(f"[{_RUN_ON}]")
_HIRAGANA = re.compile("[\u3040-\u309f]")  # which Japanese writes its particles in

Word = tuple[int, int, np.ndarray]  # its start, its end, and the chance of each label


@cache
def load_layers(downloads: Path) -> Encoder:
    name = MULTILINGUAL["embedding_model"]
    return Encoder(name, fetch_model(downloads, name), 512, LAYERS)


@cache
def is_ready(downloads: Path) -> bool:
    """Fetches the model if need be, and says once what follows if it cannot be had."""
    try:
        fetch_model(downloads, MULTILINGUAL["embedding_model"])
    except DownloadError as error:
        logger.warning("%s Few names will be found in other languages than English.", error)
        return False
    return True


def names_in(downloads: Path, texts: Sequence[str]) -> list[list[tuple[int, int, str, float]]]:
    """Find, for each text, the start, end, label and confidence of its names."""
    encoder, weights = load_layers(downloads), np.array(json.loads(WEIGHTS.read_text(encoding="utf-8")))
    encodings = [encoder.encode(text) for text in texts]
    chances = [softmax(states @ weights[:, :-1].T + weights[:, -1]) for states in encoder.run(encodings)]
    return [
        list(_names(text, _words(text, encoding, own)))
        for text, encoding, own in zip(texts, encodings, chances, strict=True)
    ]


def _words(text: str, encoding: Encoding, chances: np.ndarray) -> list[Word]:
    """Give each word the mean chances of its characters."""
    by_character = np.tile(np.eye(len(LABELS))[0], (len(text), 1))  # beyond what the model read, no name
    for (start, end), own in zip(encoding.offsets, chances, strict=True):
        by_character[start:end] = own
    return [(*word.span(), by_character[slice(*word.span())].mean(axis=0)) for word in _WORD.finditer(text)]


def _names(text: str, words: list[Word]) -> Iterator[tuple[int, int, str, float]]:
    """Join tagged words into names. A place inside an organisation's name is part of it."""
    for kind, grouped in groupby(words, key=lambda word: _kind(word[2])):
        for run in _unbroken(text, list(grouped)) if kind else ():
            start, end = run[0][0], run[-1][1]
            chances = np.mean([own for _, _, own in run], axis=0)
            chance = float(1 - chances[0])
            least = LEAST_CHANCE_IF_RUN_ON if _IS_RUN_ON.match(text, start) else LEAST_CHANCE
            if chance >= least and end - start > 1:
                yield start, end, LABELS[1 + int(chances[1:].argmax())], round(chance, 3)


def _kind(chances: np.ndarray) -> str | None:
    if 1 - chances[0] < LEAST_CHANCE_OF_A_WORD:
        return None
    return "person" if chances[1] > chances[2:].sum() else "other"


def _unbroken(text: str, words: list[Word]) -> list[list[Word]]:
    """Split at commas and brackets, and without a small word at either end: the "der" of "der Post"."""
    runs: list[list[Word]] = []
    for word in words:
        if not runs or not re.fullmatch(r"[ .'’&·・‧•-]{0,3}", text[runs[-1][-1][1] : word[0]]):
            runs.append([])
        runs[-1].append(word)
    named = ([n for n, (start, _, _) in enumerate(run) if not _is_small(text[start])] for run in runs)
    return [run[kept[0] : kept[-1] + 1] for run, kept in zip(runs, named, strict=True) if kept]


def _is_small(letter: str) -> bool:
    return letter.islower() or bool(_HIRAGANA.match(letter))
