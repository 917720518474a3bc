"""Cuts a passage into the units that people quote: a paragraph, a list with its lead-in, or a table's row."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from pathlib import PurePath

from ...core.text import STOP_WORDS, shortened, stems, words, written_words
from ...graph.documents.passages import Place
from .index import StoredPassage

# Characters. A reader takes in about 500 at a glance, and a list is of little use in part.
UNIT_LENGTH, LIST_LENGTH = 380, 520
SHORTEST_PIECE = 100
FEWEST_NOTES = 3
LONGEST_CAPTION = 7  # words
HEADINGS_SHOWN = 3
LONGEST_HEADING = 80
# As the readers write a row out: "Site: Oslo; Rent: 40".
_ROW = re.compile(r"[^;\n]*: [^;\n]*; [^;\n]*: ")
_CLOSED = re.compile(r"[.!?。！？।؟][\"”“’'»)」』）]*$")


@dataclass(frozen=True)
class Unit:
    passage: StoredPassage
    start: int
    end: int
    lead_in: str = ""  # the line that introduces its list, if that stands in an earlier unit

    @cached_property
    def text(self) -> str:
        return self.passage.text[self.start : self.end]

    @cached_property
    def context(self) -> str:
        return " > ".join(filter(None, [heading_of(self.passage), self.lead_in]))

    @cached_property
    def in_context(self) -> str:
        return f"{self.context}: {self.text}"

    @cached_property
    def stems(self) -> set[str]:
        return stems(self.in_context)

    @property
    def sentences(self) -> list[Place]:
        return [place for place in self.passage.sentences if self.start <= place[0] < self.end]


def heading_of(passage: StoredPassage) -> str:
    """The title, what the file's name adds to it, and the headings above the passage."""
    name = PurePath(passage.document)
    title = "" if passage.title == passage.document else passage.title
    known = stems(title)
    added = [word for word in words(name.stem) if word.isalpha() and not stems(word) <= known]
    parts = [" ".join([*(added if name.suffix else ()), title]).strip()]
    parts += [each for each in passage.headings[-HEADINGS_SHOWN:] if each.casefold() != title.casefold()]
    return " > ".join(shortened(part, LONGEST_HEADING) for part in parts if part)


def lines_of(passage: StoredPassage) -> list[list[Place]]:
    """The sentences of each paragraph, item or row. A heading is none, unless it is all that there is."""
    return [line for line in passage.lines if not passage.is_heading(line)] or passage.lines


def is_row(text: str) -> bool:
    return bool(_ROW.match(text)) and not _CLOSED.search(text)


def units_of(passage: StoredPassage) -> list[Unit]:
    units: list[Unit] = []
    for line in lines_of(passage):
        for start, end in _pieces(passage.text, line):
            if units and _continues(units[-1], passage.text[start:end], end):
                units[-1] = Unit(passage, units[-1].start, end, units[-1].lead_in)
            else:
                units.append(Unit(passage, start, end, passage.lead_ins[line[0]]))
    return units


def _pieces(text: str, line: list[Place]) -> Iterator[Place]:
    """Cut a long paragraph into even runs of sentences. A caption stays with the clause that it opens."""
    start, length = line[0][0], line[-1][1] - line[0][0]
    share = length / -(-length // UNIT_LENGTH) if length > LIST_LENGTH else length
    for (last, end), (following, following_end) in pairwise(line):
        is_long = (end + following_end) / 2 - start > share
        opens_a_clause = (
            length > LIST_LENGTH
            and end - start > SHORTEST_PIECE
            and is_a_caption(text[following:following_end])
        )
        if (is_long or opens_a_clause) and not is_a_caption(text[last:end]):
            yield start, end
            start = following
    yield start, line[-1][1]


def is_a_caption(sentence: str) -> bool:
    """Whether it is a caption within a paragraph, such as: Governing Law."""
    # A script without capitals has no such captions.
    return len(sentence.split()) <= LONGEST_CAPTION and not any(
        word.islower() or (word.isalpha() and word.lower() == word.upper())
        for word in written_words(sentence)
        if word not in STOP_WORDS
    )


def _continues(unit: Unit, text: str, end: int) -> bool:
    if is_row(text) or is_row(unit.text):
        return False
    if unit.text.endswith(":"):
        return True
    is_list = ":\n" in unit.text or not _CLOSED.search(text)
    opens_a_list = text.endswith(":") and bool(_CLOSED.search(unit.text))
    return not opens_a_list and end - unit.start <= (LIST_LENGTH if is_list else UNIT_LENGTH)


def from_its_point(unit: Unit, weigh: Callable[[set[str]], float]) -> Unit:
    """Trim a run of notes, as minutes have, to start at the line whose stems weigh most."""
    # Nothing marks where one item ends and the next begins, and what is said of an item follows its name.
    passage, lines = unit.passage, lines_of(unit.passage)
    own = [line for line in lines if unit.start <= line[0][0] < unit.end]
    texts = [passage.text[line[0][0] : line[-1][1]] for line in own]
    if (
        len(own) < FEWEST_NOTES
        or unit.lead_in
        or texts[0].endswith(":")
        or 2 * sum(bool(_CLOSED.search(each)) for each in texts) > len(own)
    ):
        return unit
    weights = [weigh(stems(each)) for each in texts]
    start = own[next(number for number, each in enumerate(weights) if each >= max(weights) / 2)][0][0]
    ends = [line[-1][1] for line in lines if start <= line[0][0] and line[-1][1] <= start + UNIT_LENGTH]
    return Unit(passage, start, max([unit.end, *ends]))
