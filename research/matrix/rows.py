"""The documents of a matrix's rows, and their sentences."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ...core.errors import UsageError
from ...core.languages import ENGLISH
from ...core.text import stems, written_words
from ...graph.database import Row
from ...providers.local.encoder import Encoder
from ...providers.local.ranking import vectors_by
from ..retrieval.index import Index, StoredPassage
from ..retrieval.units import Unit, is_a_caption, is_row, units_of

MOST_ROWS = 1000


@dataclass(frozen=True)
class Source:
    id: str
    key: str
    name: str
    sha256: str
    extractor: str
    extractor_version: int


@dataclass(frozen=True)
class Subject:
    """What a row is about: a document, with its amendments from the earliest."""

    document: Source
    amendments: tuple[Source, ...] = ()

    @property
    def sources(self) -> tuple[Source, ...]:
        return self.document, *self.amendments


@dataclass(frozen=True)
class Sentence:
    paragraph: Unit
    start: int
    end: int
    caption: str  # of its clause, or else its heading

    @property
    def passage(self) -> StoredPassage:
        return self.paragraph.passage

    @property
    def unit(self) -> Unit:
        return Unit(self.passage, self.start, self.end, self.paragraph.lead_in)

    @cached_property
    def text(self) -> str:
        return self.passage.text[self.start : self.end]

    @cached_property
    def in_context(self) -> str:
        return ": ".join(filter(None, [self.caption, self.paragraph.lead_in, self.text]))

    @cached_property
    def stems(self) -> set[str]:
        return stems(self.in_context)


class Text:
    """One document, cut into sentences. Only those that some question comes near are embedded."""

    def __init__(self, index: Index, id: str) -> None:
        self.index, self.id = index, id
        empty = {"passages": [], "terms": {}, "provisions": [], "parties": []}  # removed in the meantime
        self.stored: Row = next(iter(index.graph.read("matrix/text", id=id)), empty)
        self.passages = index.passages(self.stored["passages"])
        self.sentences = list(_sentences(self.passages))
        self._counts = Counter(word for sentence in self.sentences for word in sentence.stems)
        self._vectors: dict[Encoder, dict[str, np.ndarray]] = {}
        self.language = self.passages[0].language if self.passages else ENGLISH

    def rarity(self, word: str) -> float:
        return math.log((len(self.sentences) + 1) / (self._counts[word] + 0.5))

    def vectors(self, encoder: Encoder, sentences: Iterable[Sentence]) -> np.ndarray:
        texts, known = [each.in_context for each in sentences], self._vectors.setdefault(encoder, {})
        missing = [text for text in dict.fromkeys(texts) if text not in known]
        known.update(zip(missing, vectors_by(encoder, missing), strict=True))
        return np.array([known[text] for text in texts])


def subjects_in(index: Index, are_named: bool) -> list[Subject]:
    rows = index.graph.read(
        "matrix/rows", documents=index.documents, are_named=are_named, as_of=index.as_of, limit=MOST_ROWS + 1
    )
    if len(rows) > MOST_ROWS:
        raise UsageError(f"A matrix has {MOST_ROWS:,} rows at most. Narrow it by a folder, a tag or a kind.")
    return [
        Subject(Source(**row["document"]), tuple(Source(**each) for each in row["amendments"]))
        for row in rows
    ]


def _sentences(passages: list[StoredPassage]) -> Iterator[Sentence]:
    """Yield the sentences, each with its caption, such as "8. Governing Law.", which is no answer itself."""
    section = caption = None
    for passage in passages:
        if passage.section != section:
            section = caption = passage.section
        for unit in units_of(passage):
            for start, end in unit.sentences:
                text = passage.text[start:end]
                if not is_a_caption(text) or is_row(text) or ": " in text:
                    yield Sentence(unit, start, end, caption or "")
                elif named := [word for word in written_words(text) if word.isalpha() and len(word) > 2]:
                    caption = " ".join(named)
