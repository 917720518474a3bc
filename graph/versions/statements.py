"""A document as a list of statements: its headings, sentences, items and rows, without running heads."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from ...core.text import stems, words
from ...extraction.claims.differences import tokens
from ...extraction.claims.parsing import Claim, parse
from ...extraction.language.patterns import blanked
from ..database import Graph
from ..documents.passages import PassageText

PAGES_OF_A_RUNNING_HEAD = 3
_CLOSED = re.compile(r"[.!?][\"”’')]*$")
_NUMBERING = re.compile(
    r"^(?:[•·▪◦*–-]|\d{1,2}(?:\.\d{1,2})*[.)]|\d{1,2}(?:\.\d{1,2})+(?= [A-Z])|\(\w{1,3}\)"
    r"|(?:Section|Article) \d+\.)\s+"
)
_PAGE_NUMBER = re.compile(r"(?i)\W*(?:page )?\d+(?: (?:of|/) \d+)?\W*")


@dataclass(frozen=True, eq=False)
class Statement:
    passage: PassageText
    start: int
    end: int
    text: str  # without its number in a list, and with its continuation on the next page
    lead_in: str = ""
    is_heading: bool = False

    @property
    def quote(self) -> str:
        return self.passage.text[self.start : self.end]

    @cached_property
    def wording(self) -> str:
        """Equal for two statements that differ only in case, spacing, hyphenation or punctuation."""
        return "".join(tokens(self.text))

    @cached_property
    def claim(self) -> Claim:
        return parse(self.text)

    @cached_property
    def frame(self) -> str:
        """The statement's words, without its values."""
        text = self.claim.text
        for value in self.claim.values:
            text = blanked(text, value.start, value.end)
        return " ".join(words(text))

    @cached_property
    def stems(self) -> set[str]:
        return stems(self.frame)

    @cached_property
    def section(self) -> str:
        """The section's name without numbers, since sections are renumbered and their dates move on."""
        return without_numbers(_NUMBERING.sub("", self.passage.section or ""))

    @property
    def context(self) -> str:
        """What it stands directly under."""
        return self.lead_in or _NUMBERING.sub("", self.passage.section or "")

    @property
    def is_sentence(self) -> bool:
        return bool(_CLOSED.search(self.text))

    @property
    def is_prose(self) -> bool:
        return self.is_sentence or len(self.frame.split()) > 3 * (len(self.claim.values) + 1)


def without_numbers(text: str) -> str:
    return " ".join(word for word in words(text) if not any(map(str.isdigit, word)))


def read_passages(graph: Graph, document: str) -> list[PassageText]:
    return [PassageText(**row) for row in graph.read("versions/passages", id=document)]


def statements_of(passages: Sequence[PassageText]) -> list[Statement]:
    every = [
        Statement(
            passage,
            start,
            end,
            _NUMBERING.sub("", " ".join(passage.text[start:end].split())),
            passage.lead_ins[start, end],
            passage.is_heading(line),
        )
        for passage in passages
        for line in passage.lines
        for start, end in line
    ]
    running = _running_heads(every)
    kept = [each for each in every if each.is_sentence or not _is_furniture(each, running)]
    return [each for each in _joined(kept) if each.wording]


def _is_furniture(line: Statement, running: set[str]) -> bool:
    is_a_number = _PAGE_NUMBER.fullmatch(line.text) and line.passage.page is not None
    return (
        bool(is_a_number) or without_numbers(line.text) in running or not _NUMBERING.sub("", f"{line.text} ")
    )


def _running_heads(lines: list[Statement]) -> set[str]:
    """What opens or closes several pages, or every page of a short document."""
    by_page: dict[int, list[Statement]] = defaultdict(list)
    for line in lines:
        if line.passage.page:
            by_page[line.passage.page].append(line)
    pages: dict[str, set[int]] = defaultdict(set)
    for page, found in by_page.items():
        for line in (*found[:2], *found[-2:]):
            pages[without_numbers(line.text)].add(page)
    least = max(2, min(PAGES_OF_A_RUNNING_HEAD, len(by_page)))
    return {text for text, seen in pages.items() if len(seen) >= least} - {""}


def _joined(lines: list[Statement]) -> list[Statement]:
    """Join the parts of sentences that were cut in two. Across passages, the longer part is quoted."""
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
    if not line.passage.page or not line.text or last.is_sentence or last.is_heading or line.is_heading:
        return False
    ends_in_a_word = bool(last.text) and (last.text[-1].isalpha() or last.text[-1] == ",")
    is_cut = line.passage.page != last.passage.page and len(last.text.split()) > 8
    return ends_in_a_word and (line.text.split()[0].islower() or is_cut)
