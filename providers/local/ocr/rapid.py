"""RapidOCR, the `ocr` extra. Its wheel holds the models, for Latin, Chinese and Japanese script."""

from dataclasses import replace
from functools import cache
from importlib.util import find_spec
from itertools import groupby
from typing import Any

from PIL.Image import Image

from .words import Word, is_level

SURE = 0.9
# Its boxes have a margin. These are shares of a box's height.
TYPE_SIZE, BASELINE = 0.8, 0.75
LEAST_LINES_OF_A_COLUMN = 3
LEAST_WORDS_OF_PROSE = 5


def is_installed() -> bool:
    return find_spec("rapidocr") is not None


def read(picture: Image, languages: str) -> list[Word]:
    found = _engine()(picture.convert("RGB"))
    if not found.txts:
        return []
    words = [_word(*each) for each in zip(found.txts, found.boxes.tolist(), found.scores, strict=True)]
    return _with_columns_apart(_in_rows(words))


@cache
def _engine() -> Any:
    from rapidocr import RapidOCR

    return RapidOCR(
        params={
            "Global.log_level": "error",
            "Global.use_cls": False,  # it would turn each line over, and hide that the page is upside down
            "Det.limit_side_len": 320,  # enlarging a small picture only takes longer
            "Global.text_score": 0.0,
            "EngineConfig.onnxruntime.intra_op_num_threads": 1,
        }
    )


def _word(text: str, corners: list[list[float]], score: float) -> Word:
    (left, top), (right, _), _, (_, bottom) = corners
    height = bottom - top
    # The first corner of a slanting line that runs down the page may be any, so all four are measured.
    across, down = (max(axis) - min(axis) for axis in zip(*corners, strict=True))
    is_sure = float(score) >= SURE and is_level(text, across, down)
    return Word(text.strip(), left, right, top + BASELINE * height, TYPE_SIZE * height, is_sure)


def _in_rows(words: list[Word]) -> list[Word]:
    rows: list[list[Word]] = []
    for word in sorted(words, key=lambda word: word.baseline):
        if rows and word.baseline - rows[-1][0].baseline < 0.4 * word.size:
            rows[-1].append(replace(word, baseline=rows[-1][0].baseline, size=rows[-1][0].size))
        else:
            rows.append([word])
    return [word for row in rows for word in sorted(row, key=lambda word: word.left)]


def _with_columns_apart(words: list[Word]) -> list[Word]:
    """Put the left column of prose before the right. A table stays row by row."""
    middle = (min(word.left for word in words) + max(word.right for word in words)) / 2
    ordered: list[Word] = []
    for _, grouped in groupby(words, key=lambda word: word.left < middle < word.right):
        run = list(grouped)
        left = [word for word in run if word.left < middle]
        right = [word for word in run if word.left >= middle]
        ordered += left + right if _is_prose(left) and _is_prose(right) else run
    return ordered


def _is_prose(lines: list[Word]) -> bool:
    long = sum(len(line.text.split()) >= LEAST_WORDS_OF_PROSE for line in lines)
    return long >= max(LEAST_LINES_OF_A_COLUMN, len(lines) / 3)
