"""Finds where the text cites the entries of its bibliography: "(Ruiz et al., 2020)" or "[3, 5-7]"."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from ...core.text import words
from ...core.works import family_name
from .authors import FAMILY
from .bibliography import Entry
from .cues import YEAR

_AUTHOR_YEAR = re.compile(
    rf"\b(?P<first>{FAMILY})(?:(?P<many>,?\set\.?\sal\.?)|(?P<middle>(?:,\s{FAMILY}){{0,4}}),?\s(?:and|&)\s(?P<second>{FAMILY}))?"
    rf"(?:['’]s)?(?:,?\s?(?P<opening>[(\[])|,?\s)(?P<years>{YEAR}[a-z]?\b(?:[,;]\s?(?:{YEAR}[a-z]?|[a-z])\b)*)(?(opening)[)\]]?)"
)
_NUMBERS = re.compile(
    rf"(?:\b(?P<named>{FAMILY}(?:\set\.?\sal\.?|\s(?:and|&)\s{FAMILY})?)\s?)?"
    r"\[(?P<numbers>\d{1,3}(?:(?:\s?[,;–-]\s?|\]\s?[–-]\s?\[)\d{1,3})*)(?:,\s?pp?\.[^\]]{1,12})?\]"
)


@dataclass(frozen=True)
class Marker:
    start: int
    end: int
    entries: tuple[int, ...]  # empty if the bibliography lacks the work
    is_narrative: bool  # its authors are a part of the sentence: "Ruiz (2020) found"
    spelling: str | None = None


class Markers:
    def __init__(self, entries: list[Entry]) -> None:
        self._entries = entries
        self._families = [[_key(family_name(name)) for name in entry.work.authors] for entry in entries]
        self._numbered = {entry.number: position for position, entry in enumerate(entries)}
        self._first_authors = {families[0] for families in self._families if families}

    def within(self, texts: list[str]) -> list[list[Marker]]:
        """Find each text's markers. A document cites in one way, so what looks like the other is chance."""
        by_author = [list(self._by_author(text)) for text in texts]
        by_number = [list(self._by_number(text)) for text in texts]
        cites_authors = any(marker.entries for markers in by_author for marker in markers)
        if cites_authors and sum(map(len, by_author)) > sum(map(len, by_number)):
            return by_author
        return [a + b for a, b in zip(by_author, by_number, strict=True)]

    def is_cited_author(self, name: str) -> bool:
        return _key(name) in self._first_authors

    def _by_author(self, text: str) -> Iterator[Marker]:
        for found in _AUTHOR_YEAR.finditer(text):
            first, start = found["first"], found.start()
            cited = self._cited(first, found)
            if not cited and found["second"]:  # "For Spain and Ruiz (2020)", "However, Ruiz and Li (2020)"
                later = _AUTHOR_YEAR.search(text, found.end("first"), found.end())
                if later and (cited := self._cited(later["first"], later)):
                    start = later.start()
            if (
                cited
                or found["many"]
                or (found["second"] and text[found.end() - 1 : found.end() + 1].count(")"))
            ):
                spelling = text[start : found.end()] if len(cited) == 1 else None
                yield Marker(start, found.end(), cited, bool(found["opening"]), spelling)

    def _cited(self, first: str, found: re.Match[str]) -> tuple[int, ...]:
        cited, year = [], 0
        for digits, letter in _years(found["years"]):
            year = int(digits or year)
            fitting = [
                position
                for position, entry in enumerate(self._entries)
                if self._families[position][:1] == [_key(first)]
                and entry.work.year == year
                and letter in ("", entry.letter)
            ]
            if len(fitting) > 1:
                fitting = [
                    position for position in fitting if _has_coauthors(self._families[position], found)
                ]
            cited += fitting if len(fitting) == 1 else []
        return tuple(cited)

    def _by_number(self, text: str) -> Iterator[Marker]:
        for found in _NUMBERS.finditer(text):
            numbers = _numbers(found["numbers"])
            is_named = bool(found["named"]) and self.is_cited_author(found["named"].split()[0])
            start = found.start() if is_named else found.start("numbers") - 1
            # "x[1]" is an index, and "[0, 1]" an interval.
            is_index = not is_named and re.search(r"(?<!\w)\w{1,2}$", text[max(0, start - 3) : start])
            if not is_index and all(0 < n <= max(self._numbered, default=0) for n in numbers):
                cited = tuple(self._numbered[number] for number in numbers if number in self._numbered)
                yield Marker(start, found.end(), cited, is_named)


def _years(text: str) -> list[tuple[str, str]]:
    return [(each[:4], each[4:]) if len(each) > 1 else ("", each) for each in re.findall(r"\w+", text)]


def _has_coauthors(families: list[str], found: re.Match[str]) -> bool:
    if found["many"]:
        return len(families) > 2 or families[-1] == "others"
    return families[-1] == _key(found["second"]) if found["second"] else len(families) == 1


def _numbers(text: str) -> list[int]:
    numbers: list[int] = []
    for dash, number in re.findall(r"([–-]?)[\s\[]*(\d+)", text):
        numbers += range(numbers[-1] + 1, int(number) + 1) if dash else [int(number)]
    return numbers


def _key(family: str) -> str:
    """Key a family name by its last word, since styles differ on particles and double names."""
    return "".join(words(family.split()[-1])) if family.split() else ""
