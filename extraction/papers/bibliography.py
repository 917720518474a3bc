"""Finds a bibliography, and cuts it into entries. Lines and paragraphs may be broken anywhere."""

import re
from bisect import bisect_right
from dataclasses import dataclass
from itertools import accumulate, pairwise

from ...core.works import Work
from ..readers.blocks import Role
from ..sentences import Sentence
from .authors import STOP, is_list_of_names, length_of_list
from .cues import CUES, YEAR
from .entries import LONGEST_ENTRY, YEAR_AFTER_AUTHORS, read_entry, tidied

_LABELS = (
    re.compile(r"\[(\d{1,3})\]\s*"),
    re.compile(r"(?:^|(?<=\n)|(?<=[.)\d]\s))(\d{1,3})[.)]?\s+(?=[^\W\d_])"),
)
_BEFORE_AUTHORS = re.compile(rf"{STOP.pattern}(?<!\bal\.\s)|[\d/]\S*\s")
_BULLET = re.compile(r"[\s*•–-]*")


@dataclass(frozen=True)
class Entry:
    work: Work
    sentences: list[Sentence]
    number: int  # its label, or else its place in the list
    letter: str  # the "a" of "2020a"


@dataclass(frozen=True)
class Bibliography:
    entries: list[Entry]
    sentences: frozenset[Sentence]


def find_bibliography(sentences: list[Sentence]) -> Bibliography:
    """Find the list under a heading such as "References", if most of its items are works."""
    entries: list[Entry] = []
    covered: set[Sentence] = set()
    for position, heading in enumerate(sentences):
        if heading not in covered and CUES["bibliography_heading"].match(heading.text):
            section = _section(sentences[position + 1 :])
            if found := _entries(section):
                entries += found
                covered.update([heading, *section])
    return Bibliography(entries, frozenset(covered))


def _section(following: list[Sentence]) -> list[Sentence]:
    section = []
    for sentence in following:
        is_heading = sentence.block.role is Role.HEADING and not re.search(r"[.,-]$", sentence.text)
        if is_heading or CUES["after_bibliography"].match(sentence.text):
            break
        if sentence.block.role is not Role.FURNITURE:
            section.append(sentence)
    return section


def _entries(section: list[Sentence]) -> list[Entry]:
    pieces = [
        sentence.text + _gap(sentence, after) for sentence, after in pairwise([*section, None]) if sentence
    ]
    text, offsets = "".join(pieces), [0, *accumulate(map(len, pieces))]
    # Each start is where the previous entry ends, and where this one's text begins.
    starts = _by_number(text) or _by_year(text) or _by_line(text)
    entries = []
    for number, ((_, start), (end, _)) in enumerate(pairwise([*starts, (len(text), 0)]), start=1):
        written = text[start:end]
        written = written[len(_BULLET.findall(written)[0]) :]
        if work := read_entry(written):
            lettered = re.search(rf"\b{work.year}([a-z])\b", written)
            spanned = section[bisect_right(offsets, start) - 1 : bisect_right(offsets, max(start, end - 1))]
            entries.append(Entry(work, spanned, number, lettered[1] if lettered else ""))
    return entries if 2 * len(entries) >= len(starts) else []


def _gap(sentence: Sentence, after: Sentence | None) -> str:
    if after is None or after.span.doc is not sentence.span.doc:
        return "\n"
    return sentence.block.text[sentence.span.end_char : after.span.start_char]


def _by_number(text: str) -> list[tuple[int, int]]:
    for pattern in _LABELS:
        starts: list[tuple[int, int]] = []
        for label in pattern.finditer(text):
            if int(label[1]) == len(starts) + 1:
                starts.append(label.span())
        if starts and starts[0][0] <= 2:
            return starts
    return []


def _by_year(text: str) -> list[tuple[int, int]]:
    """Split entries whose years follow the authors, after the last stop or figure before those."""
    starts = []
    for year in YEAR_AFTER_AUTHORS.finditer(text):
        earliest = max(0, year.start() - LONGEST_ENTRY)
        stops = [stop.end() for stop in _BEFORE_AUTHORS.finditer(text, earliest, year.start())]
        start = stops[-1] if stops else earliest
        if is_list_of_names(tidied(text[start : year.start()])):
            starts.append((start, start))
    return starts if 2 * len(starts) > len(_by_line(text)) else []


def _by_line(text: str) -> list[tuple[int, int]]:
    """Split entries by line: one starts with authors, once the one before has had its year."""
    starts, has_year = [(0, 0)], False
    for line in re.finditer(r"([^\n]*)\n[ *•–-]*", text):
        has_year = has_year or bool(re.search(rf"\b{YEAR}", line[1]))
        if has_year and length_of_list(tidied(text[line.end() : line.end() + LONGEST_ENTRY])):
            starts.append((line.end(1), line.end()))
            has_year = False
    return starts
