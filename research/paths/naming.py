"""What the words of a question stand for by themselves: a name, a document's title, a job title."""

import json
import re
from collections.abc import Iterator
from functools import cached_property

from ...core.names import name_key
from ...core.text import STOP_WORDS, stems, words
from ...graph.database import Row
from ...graph.resolution.spellings import lookup_id
from ..retrieval.index import LONGEST_NAME, Index
from .edges import VALUE
from .plans import Named, Plan, Post
from .wordings import DOCUMENT_WORDS, KINDS, LAW_ADJECTIVES, NOUNS, POST_WORDS, VERBS, Token

LONGEST_DESCRIPTION = 6  # words
LONGEST_SHORT_NAME = 2
_LAW = re.compile(r"(?i)laws? of (?:the )?(?:state of )?([\w ]+)|([\w ]+) law")
_JOINING = frozenset({"of", "and", "for", "'s"})


class Naming:
    def __init__(self, index: Index, text: str, tokens: list[Token]) -> None:
        self._index, self._text, self._tokens = index, text, tokens

    def meanings(self, start: int, end: int) -> Iterator[Plan]:
        """Yield the meanings of the tokens from `start` up to `end`, the likeliest first."""
        tokens, written = self._tokens[start:end], self.written(start, end)
        folded = tuple(token.word for token in tokens)
        if folded in KINDS or folded[-1] == "'s":
            return
        if folded == ("automatic",):
            yield Named((f"{VALUE}automatic",))
        if law := _LAW.fullmatch(written):
            name = (law[1] or law[2]).lower()
            rows = self._index.graph.read("paths/laws", name=LAW_ADJECTIVES.get(name, name).lower())
            yield Named(tuple(row["id"] for row in rows))
        is_common = folded in NOUNS or folded in VERBS
        known = [] if is_common or len(tokens) > LONGEST_NAME else self._names.get(name_key(written), [])
        if known:
            yield Named(tuple(known))
        if len(tokens) > LONGEST_DESCRIPTION or {tokens[0].written, tokens[-1].written} & STOP_WORDS:
            return
        if any(token.written in STOP_WORDS - _JOINING for token in tokens):
            return
        is_plural = tokens[-1].written.endswith("s")
        if POST_WORDS.intersection(folded):
            yield Post(written, is_loose=is_plural or len(tokens) == 1)
        if DOCUMENT_WORDS.intersection(folded) and (ids := self._documents_called(written, is_plural)):
            yield Named(tuple(ids))
        # A given name that one document uses alone is known, but as somebody apart.
        may_be_short = not is_common and (len(tokens) == 1 or not known) and self._may_be_a_name(tokens)
        if may_be_short and len(tokens) <= LONGEST_SHORT_NAME and (ids := self._partly_called(written)):
            yield Named(tuple(ids))

    def written(self, start: int, end: int) -> str:
        return self._text[self._tokens[start].start : self._tokens[end - 1].end]

    @cached_property
    def _names(self) -> dict[str, list[str]]:
        """Look up every run of words as a name, in one query."""
        count = len(self._tokens)
        spans = [(i, j) for i in range(count) for j in range(i + 1, min(count, i + LONGEST_NAME) + 1)]
        keys = {name_key(self.written(*span)) for span in spans}
        graph = self._index.graph
        names = [
            {"key": key, "lookup": lookup_id(graph.workspace, key)}
            for key in sorted(keys)
            if not STOP_WORDS.issuperset(key.split())
        ]
        return {row["key"]: row["ids"] for row in graph.read("search/names", names=names, documents=[])}

    def _documents_called(self, description: str, is_plural: bool) -> list[str]:
        """Find the documents with all these words in their title or name, or the one that fits best."""
        wanted = stems(description)
        # A stem may end in a letter that its word lacks, as "polici" does.
        beginnings = [each[:-1] for each in wanted if each.isascii()]
        rows = self._index.graph.read(
            "paths/titled", words=beginnings, contract_nouns=KINDS["contract",].nouns
        )
        surplus = {
            row["id"]: len(stems(row["title"]) - wanted) for row in rows if wanted <= stems(row["called"])
        }
        return [id for id, count in surplus.items() if is_plural or count == min(surplus.values())]

    def _may_be_a_name(self, tokens: list[Token]) -> bool:
        return self._text[1:].islower() or all(self._text[token.start].isupper() for token in tokens)

    def _partly_called(self, name: str) -> list[str]:
        """Find an entity by a given or family name, or a company's first words, if just one fits."""
        parts = name.lower().split()
        fitting = [
            row
            for row in self._partly_named
            if row["words"][: len(parts)] == parts or (row["is_person"] and row["words"][-1:] == parts)
        ]
        ids = {row["id"] for row in fitting}
        wholes = [row["id"] for row in fitting if not ids.intersection(row["part_of"])]
        return wholes if len(wholes) == 1 else []

    @cached_property
    def _partly_named(self) -> list[Row]:
        parts = [token.written for token in self._tokens if token.written not in STOP_WORDS]
        # As phrases, so that nothing typed is Lucene's syntax.
        query = " ".join(json.dumps(part, ensure_ascii=False) for part in parts)
        return self._index.graph.read("paths/partly_named", words=parts, query=query) if parts else []


def is_title(asked: Post, stated: str) -> bool:
    """The same words but for "officer", or the one the initials of the other."""
    a, b = (stems(re.sub(r"(?i)\bchair\w+", "chair", each)) for each in (asked.title, stated))
    is_abbreviated = a == stems(_initials(stated)) or b == stems(_initials(asked.title))
    if asked.is_loose and a != {"chair"} and set(map(_singular, words(asked.title))) <= set(words(stated)):
        return True
    return bool(a and b) and (a - {"offic"} == b - {"offic"} or is_abbreviated)


def _singular(word: str) -> str:
    return word.removesuffix("s")


def _initials(title: str) -> str:
    return "".join(word[0] for word in words(title) if word not in STOP_WORDS)
