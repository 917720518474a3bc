"""A document as a list of statements: its sentences and rows, without headings and running heads."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from ...core.text import stems, words
from ...extraction.findings.cues import blanked
from ..checking.values import Value, values_in
from ..retrieval.index import StoredPassage

PAGES_OF_A_RUNNING_HEAD = 3
SHORTEST_UNCLOSED = 4  # words
_CLOSED = re.compile(r"[.!?][\"”’')]*$")
_NUMBERING = re.compile(r"^(?:\d{1,2}(?:\.\d{1,2})*[.)]|\d{1,2}(?:\.\d{1,2})+(?= [A-Z])|\(\w{1,3}\))\s+")
_SIGNS = re.compile(r"[$€£¥%]|(?<!\w)[-−(](?=[$€£]?\d)")


@dataclass(frozen=True, eq=False)
class Statement:
    passage: StoredPassage
    start: int
    end: int
    text: str  # without its number in a list, and with its continuation on the next page

    @cached_property
    def plain(self) -> str:
        return " ".join(words(self.text))

    @cached_property
    def wording(self) -> str:
        """Equal for two statements that differ only in case, spacing or punctuation."""
        numbers = re.findall(r"\d+\.\d+", self.text)
        return " ".join([self.plain, *_SIGNS.findall(self.text), *numbers])

    @cached_property
    def values(self) -> list[Value]:
        return values_in(self.text)

    @cached_property
    def frame(self) -> str:
        """Its words without its values."""
        text = self.text
        for value in self.values:
            text = blanked(text, value.start, value.end)
        return " ".join(words(text))

    @cached_property
    def stems(self) -> set[str]:
        return stems(self.frame)

    @cached_property
    def section(self) -> str:
        """Sections are renumbered, and their dates move on."""
        return without_numbers(self.passage.section or "")

    @property
    def is_prose(self) -> bool:
        return bool(_CLOSED.search(self.text)) or len(self.frame.split()) > 3 * (len(self.values) + 1)


def without_numbers(text: str) -> str:
    return " ".join(word for word in words(text) if not any(map(str.isdigit, word)))


def statements_of(passages: Sequence[StoredPassage]) -> list[Statement]:
    lines = [
        Statement(passage, start, end, _NUMBERING.sub("", " ".join(passage.text[start:end].split())))
        for passage in passages
        for start, end in passage.sentences
    ]
    headings = {" ".join((passage.section or "").split()) for passage in passages}
    running = _running_heads(lines)
    kept = [
        line
        for line in lines
        if without_numbers(line.text) not in running or _CLOSED.search(line.text)
        if _CLOSED.search(line.text)
        or " ".join(line.passage.text[line.start : line.end].split()) not in headings
    ]
    return [line for line in _joined(kept) if _says_something(line)]


def _running_heads(lines: list[Statement]) -> set[str]:
    """What opens or closes several pages."""
    by_page: dict[int, list[Statement]] = defaultdict(list)
    for line in lines:
        if line.passage.page:
            by_page[line.passage.page].append(line)
    pages: dict[str, set[int]] = defaultdict(set)
    for page, found in by_page.items():
        for line in (*found[:2], *found[-2:]):
            pages[without_numbers(line.text)].add(page)
    return {text for text, seen in pages.items() if len(seen) >= PAGES_OF_A_RUNNING_HEAD} - {""}


def _joined(lines: list[Statement]) -> list[Statement]:
    """A sentence that a page break cut in two is quoted by its longer part."""
    joined: list[Statement] = []
    for line in lines:
        last = joined[-1] if joined else None
        if last is None or not _continues(line, last):
            joined.append(line)
        elif last.passage is line.passage:
            joined[-1] = replace(last, end=line.end, text=f"{last.text} {line.text}")
        else:
            longer = max(last, line, key=lambda part: part.end - part.start)
            joined[-1] = replace(longer, text=f"{last.text} {line.text}")
    return joined


def _continues(line: Statement, last: Statement) -> bool:
    if not line.passage.page or not line.text or _CLOSED.search(last.text):
        return False
    ends_in_a_word = bool(last.text) and (last.text[-1].isalpha() or last.text[-1] == ",")
    is_cut = line.passage.page != last.passage.page and len(last.text.split()) > 8
    return ends_in_a_word and (line.text.split()[0].islower() or is_cut)


def _says_something(line: Statement) -> bool:
    """In a PDF, scraps of a table's header stand on lines of their own."""
    if not any(character.isalpha() for character in line.text):
        return False
    if line.passage.page is None or _CLOSED.search(line.text):
        return True
    return bool(line.stems and line.values) or len(line.frame.split()) > SHORTEST_UNCLOSED
