"""A document as the search for versions sees it."""

import datetime
from collections.abc import Iterable
from dataclasses import dataclass, field, fields
from functools import cached_property
from itertools import takewhile
from pathlib import PurePath

from ...core.extraction import CalendarDate, Kind
from ...core.languages import ENGLISH
from ..database import Graph, Row
from .fingerprints import Fingerprint
from .labels import Label, plain_words, read_label

# Shares of a text's sentences that are rules. Minutes have some, as people say what should be done.
SOME_RULES, MANY_RULES = 0.1, 0.3


@dataclass(frozen=True)
class Member:
    id: str
    key: str
    name: str
    title: str
    date: datetime.date | None
    kind: Kind
    sha256: str
    extractor: str
    fingerprint: Fingerprint = field(compare=False)
    language: str = ENGLISH

    @classmethod
    def of(cls, row: Row) -> "Member":
        fingerprint = Fingerprint(*(row[each.name] for each in fields(Fingerprint)))
        named = {name: row[name] for name in ("id", "key", "name", "title", "date", "sha256", "extractor")}
        return cls(**named, kind=Kind(row["kind"]), fingerprint=fingerprint, language=row["language"])

    @cached_property
    def folders(self) -> tuple[str, ...]:
        return PurePath(self.key).parts[:-1] if self.key.endswith(self.name) else ()

    @cached_property
    def title_label(self) -> Label:
        """Empty where the file's name stands in for a title."""
        return read_label("" if self.title == self.name else self.title, self._plain)

    @cached_property
    def name_label(self) -> Label:
        """The label of the file's name, with its folder's if it is only called "index", "v2" or "2024"."""
        own = read_label(self._stem, self._plain)
        if own.identity or not self.folders:
            return own
        return read_label(f"{self.folders[-1]} {self._stem}", self._plain)

    @property
    def is_standing(self) -> bool:
        """Whether it sets rules, rather than recording what happened on some occasion."""
        may_be_a_record = self.kind is Kind.REPORT or (
            self.named_date and self.named_date.precision != "year"
        )
        least = MANY_RULES if may_be_a_record else SOME_RULES
        return self.kind in (Kind.POLICY, Kind.PROCESS) or self.fingerprint.rule_share >= least

    @property
    def named_date(self) -> CalendarDate | None:
        return self.title_label.date or self.name_label.date

    def folder_label(self, other: "Member") -> Label:
        """The label of the folders that it does not share with the other."""
        pairs = zip(self.folders, other.folders, strict=False)
        shared = len(list(takewhile(lambda pair: pair[0] == pair[1], pairs)))
        return read_label(" ".join(self.folders[shared:]))

    @property
    def _stem(self) -> str:
        """The name without its extension. The ends of "policy.md.bak" and "policy v1.2" are no extension."""
        path = PurePath(self.name)
        extensions = [
            each for each in path.suffixes[-2:] if each[1:].isalpha() and not read_label(each).marks
        ]
        return self.name.replace(extensions[-1], " ") if extensions else self.name

    @cached_property
    def _plain(self) -> frozenset[str]:
        return frozenset() if self.title == self.name else plain_words(self.title)


def read_members(graph: Graph, ids: Iterable[str]) -> dict[str, Member]:
    """Read these documents by id, without any that were removed in the meantime."""
    return {row["id"]: Member.of(row) for row in graph.read("versions/members", ids=list(ids))}
