"""Where names are looked for, and where capitals mean nothing."""

import re

from spacy.tokens import Span, Token

from ..readers.blocks import Role
from ..sentences import Sentence
from .lexicon import BIBLIOGRAPHY_HEADING, CONNECTORS, WRITTEN_LEGAL_FORMS

_FIGURE = re.compile(r"(?<![\w.,/-])\d[\d,.]*(?![\w/-])")
_YEAR = re.compile(r"\b(?:19|20)\d\d[a-z]?\b")
_CLOSING_FORM = re.compile(r"(?i)(?:inc|ltd|llc|plc)\.?")
# Specifications stress these with capitals.
_STRESSED = frozenset({"MUST", "SHOULD", "SHALL", "MAY", "NOT"})
_APPENDIX = re.compile(r"(?i)appendi|supplement|annex")


def readable(sentences: list[Sentence]) -> list[Sentence]:
    """Leave out code, furniture and the entries of a bibliography."""
    kept = []
    bibliography = _bibliography(sentences)
    for sentence in sentences:
        if sentence.block.role not in (Role.CODE, Role.FURNITURE) and sentence not in bibliography:
            kept.append(sentence)
    return kept


def is_figure_row(sentence: Sentence) -> bool:
    """Whether it is a line of a financial table, even if the reader did not see the table."""
    text = sentence.text
    figures = len(_FIGURE.findall(text))
    return figures >= 2 and figures * (3 if sentence.block.role is Role.ROW else 1.5) >= _word_count(sentence)


def has_telling_capitals(sentence: Sentence) -> bool:
    """False for headings, and for lines in capitals, where any word may look like a name."""
    if sentence.block.role in (Role.HEADING, Role.FIELD) or is_figure_row(sentence):
        return False
    text = sentence.text
    lower = sum(map(str.islower, text))
    return sum(map(str.isupper, text)) <= 2 * lower or (lower > 0 and len(text) <= 40)


def is_capitalised(token: Token) -> bool:
    """Whether a token is capitalised, as iPhone and 3M are too."""
    text = token.text
    if text in _STRESSED:
        return False
    return text[0].isupper() or (text[0].isalnum() and text.isalnum() and any(map(str.isupper, text[1:3])))


def capitalised_runs(sentence: Sentence) -> list[Span]:
    """The longest stretches of capitalised words, with the small words that join them."""
    doc, end = sentence.span.doc, sentence.span.end
    runs = []
    position = sentence.span.start
    while position < end:
        if not _starts_a_run(doc[position], sentence):
            position += 1
            continue
        stop = position + 1
        while (step := _continuation(doc[stop : min(stop + 3, end)])) and not _ends_a_company(doc[stop - 1]):
            stop += step
        runs.append(doc[position:stop])
        position = stop
    return runs


def _starts_a_run(token: Token, sentence: Sentence) -> bool:
    if not is_capitalised(token):
        return False
    if token.lower_ in ("the", "this", "i"):
        return False
    is_first = token.i == sentence.span.start or not token.nbor(-1).text[-1].isalnum()
    return not (is_first and token.is_stop and token.pos_ != "PROPN")


def _continuation(following: Span) -> int:
    """How many of these tokens belong to the run that ends before them."""
    for count, token in enumerate(following, 1):
        if count == 1 and token.text == "The":
            break
        if is_capitalised(token):
            return count
        is_hyphen = token.text == "-" and not token.whitespace_ and not token.nbor(-1).whitespace_
        if not (is_hyphen or (token.text in CONNECTORS and (count > 1 or token.text != "the"))):
            break
    return 0


def _ends_a_company(token: Token) -> bool:
    """Whether a legal form ends a name here, as in "Tarn Inc. Fell LLC" before Fell."""
    return (
        bool(_CLOSING_FORM.fullmatch(token.text)) and token.nbor().text.rstrip(".") not in WRITTEN_LEGAL_FORMS
    )


def _word_count(sentence: Sentence) -> int:
    return sum(token.is_alpha for token in sentence.span)


def _bibliography(sentences: list[Sentence]) -> set[Sentence]:
    """What follows a heading such as "References", if it is full of years as a list of works is."""
    entries: set[Sentence] = set()
    for position, heading in enumerate(sentences):
        if len(heading.span) > 4 or not BIBLIOGRAPHY_HEADING.match(heading.text):
            continue
        section = []
        for sentence in sentences[position + 1 :]:
            if sentence.block.role is Role.HEADING or _APPENDIX.match(sentence.text):
                break
            section.append(sentence)
        years = sum(len(_YEAR.findall(sentence.text)) for sentence in section)
        if years >= max(2, len(section) / 10):
            entries.update(section)
    return entries
