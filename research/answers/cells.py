"""Answers from a table, where a question names a row and has the words of a column and no others."""

import re
from collections.abc import Iterator

from ...core.names import name_key
from ...core.text import stems
from ...extraction.tables.scales import in_full, scale_in
from ...extraction.values import currency_of, parse_number
from ..retrieval.index import StoredPassage
from ..retrieval.seeds import Question
from .composing import answer_from
from .english import ENGLISH, expected_kind, is_of_kind, names_of
from .quotes import quote_at
from .results import Answer, Found, Step

PASSAGES_SEARCHED = 12
_FILLERS = stems(ENGLISH["words"]["fillers"])
_ASKS_FOR_A_VALUE = re.compile(r"(?i)(?:what|who|when|where|how) ")
# As the readers write out a row: "Site: Oslo; Rent (£000): 40".
_ROW = re.compile(r"(?m)^[^:;\n]+: [^;\n]+(?:; [^:;\n]+: [^;\n]+)+$")
_NOTE = re.compile(r" ?\(([^()]*)\)")
_SCALE_OF_THE_ROW = re.compile(r" \(in \w+s\)$")
_BARE_NUMBER = re.compile(r"\d+(?:,\d{3})*(?:\.\d+)?")
_SYMBOL = re.compile(r"[$€£¥]")


def by_cells(question: Question) -> Answer | None:
    names = names_of(question)
    if len(names) != 1 or not _ASKS_FOR_A_VALUE.match(question.text):
        return None
    asked = _as_header(question.text.replace(names[0], " "))
    index = question.index
    passages = index.passages(list(index.by_keyword(question.text))[:PASSAGES_SEARCHED]) if asked else []
    steps = [
        step
        for passage in passages
        if not question.is_outdated(passage)
        for step in _cells(passage, names[0], asked)
        if is_of_kind(step.end, expected_kind(question.text))
    ]
    # With several rows for one name, as in a ledger, no one cell is the answer.
    if not steps or len({step.quotes[0].key for step in steps}) < len(steps):
        return None
    values = tuple(dict.fromkeys(step.end for step in steps))
    return answer_from(question, Found(values, tuple(steps), are_rivals=True))


def _as_header(text: str) -> set[str]:
    return stems(re.sub(r"(?i)\bspen(?:d|ding)\b", "spent", _NOTE.sub("", text))) - _FILLERS


def _cells(passage: StoredPassage, name: str, asked: set[str]) -> Iterator[Step]:
    for row in _ROW.finditer(passage.text):
        cells = [cell.split(": ", 1) for cell in _SCALE_OF_THE_ROW.sub("", row[0]).split("; ")]
        # The first column may be a number or a code, and the second the name.
        if not any(name_key(name) in (name_key(text), name_key(f"{top} {text}")) for top, text in cells[:2]):
            continue
        note = "".join(_SCALE_OF_THE_ROW.findall(row[0]))
        for header, text in cells[1:]:
            if _as_header(header) == asked and name_key(text) != name_key(name):
                value = _with_unit(text, header, note)
                yield Step(name, _NOTE.sub("", header).lower(), value, (quote_at(passage, *row.span()),))


def _with_unit(text: str, header: str, note_of_row: str) -> str:
    """The "40" of a column "Rent (£000)" is £40,000."""
    notes = " ".join(_NOTE.findall(header + note_of_row))
    if not (notes and any(letter.isdigit() for letter in text)):
        return text
    symbol = _SYMBOL.search(notes)
    currency = symbol[0] if symbol else currency_of(notes)
    if not (_BARE_NUMBER.fullmatch(text) and currency):
        return f"{text} ({notes})"
    return in_full(parse_number(text) * (scale_in(header + note_of_row) or 1), currency)
