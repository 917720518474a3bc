"""The documents of one research, as the graph holds them."""

import math
from collections import Counter
from dataclasses import dataclass
from functools import cache, cached_property

from ...core.settings import Settings
from ...core.text import shortened, stem, stems, words
from ...graph.database import Graph, Row
from ...graph.exploration.evidence import Evidence
from ..answers.gathering import gather
from ..answers.quotes import evidence_at
from ..answers.scope import scope_of
from ..retrieval.index import Index
from ..retrieval.search import LONGEST_QUERY
from ..retrieval.seeds import Question
from .brief import Brief
from .citing import Citations
from .cues import TASK_WORDS
from .report import Source

UNITS_GATHERED = 10
LEAST_RELEVANCE = -2.0  # the reranker's logit
SHORTEST_PROSE, LONGEST_PROSE = 6, 70  # words


@dataclass(frozen=True)
class Document:
    source: Source
    replaced_by: list[str]
    warnings: list[str]
    owner: str | None  # the organisation for which it speaks
    author_year: str | None  # of a paper

    @property
    def id(self) -> str:
        return self.source.document_id

    @property
    def name(self) -> str:
        return self.source.document


class Corpus:
    """A research's documents, in order of time. Of those with the same bytes, one is read."""

    def __init__(self, graph: Graph, settings: Settings, brief: Brief, ids: list[str]) -> None:
        self.graph, self.settings, self.brief = graph, settings, brief
        every = [_document(row) for row in graph.read("research/documents", ids=ids)]
        self.documents = list({each.source.sha256: each for each in every}.values())
        self.copies = [each.name for each in every if each not in self.documents]
        self.ids = [document.id for document in self.documents]
        self.citations = Citations()
        self.passages = cache(self._passages)
        self.sentences = cache(self._sentences)

    def holds(self, evidence: Evidence) -> bool:
        return evidence.document_id in self.ids

    def named(self, id: str) -> Document:
        return self.documents[self.ids.index(id)]

    @property
    def voice(self) -> str | None:
        """The one author or organisation behind all the documents, if there is one."""
        authors = [next(iter(each.source.authors), None) for each in self.documents]
        owners = {each.owner for each in self.documents}
        if len(set(authors)) == 1 and authors[0]:
            return authors[0]
        return (owners.pop() or "").title() or None if len(owners) == 1 else None

    @cached_property
    def vectors(self) -> dict[str, list[float] | str | None]:
        """The instruction's vector by each of the workspace's embedders, and its language."""
        index, text = Index(self.graph, self.settings, self.ids), self.brief.instruction
        index.embeddings.require(index.settings.embedding_model)
        multilingual = index.multilingual_vector(text)
        return {
            "vector": index.vector(text).tolist(),
            "multilingual": None if multilingual is None else multilingual.tolist(),
            "language": index.language_of(text),
        }

    @cached_property
    def answering(self) -> dict[Evidence, float]:
        """The sentences that `ask` gathers for the instruction, each with the chance that it bears on it."""
        question = Question(
            Index(self.graph, self.settings, self.ids), shortened(self.brief.instruction, LONGEST_QUERY)
        )
        gathered = gather(question, scope_of(question))[:UNITS_GATHERED] if self.topic else []
        return {
            evidence_at(each.unit.passage, start, end): 1 / (1 + math.exp(-each.relevance))
            for each in gathered
            if each.relevance >= LEAST_RELEVANCE
            for start, end in each.unit.sentences
        }

    @cached_property
    def topic(self) -> dict[str, float]:
        """The stems that say what the instruction is about. The rarer one is, the more it weighs."""
        wanted = stems(self.brief.instruction) - TASK_WORDS
        texts = [stems(row["text"]) for id in self.ids for row in self.passages(id)] if wanted else []
        counts = Counter(each for text in texts for each in text & wanted)
        return {each: counts[each] and math.log(1 + len(texts) / counts[each]) for each in wanted}

    @property
    def absent_words(self) -> list[str]:
        """List the words of the instruction that stand in no document."""
        asked = dict.fromkeys(words(self.brief.instruction))
        return [word for word in asked if self.topic.get(stem(word)) == 0]

    def bearing(self, text: str) -> float:
        """How much of the topic a text names, from 0 to 1. An instruction lists several, so two are all."""
        weights = sorted(self.topic.values(), reverse=True)[:2]
        named = sum(self.topic.get(each, 0) for each in stems(text))
        return min(1, named / sum(weights)) if any(weights) else 0.0

    def prose(self, id: str) -> list[Evidence]:
        """The sentences that can be quoted as such: no headings, rows or run-on lists."""
        return [
            each
            for each in self.sentences(id)
            if each.quote.endswith((".", ".”", ".)"))
            and SHORTEST_PROSE <= len(each.quote.split()) <= LONGEST_PROSE
        ]

    def evidence_at(self, id: str, passage: Row, start: int, end: int) -> Evidence:
        place = (passage["page"], passage["section"], passage["text"][start:end], passage["id"], start, end)
        return Evidence(self.named(id).name, id, *place, model_read=passage["model_read"])

    def _passages(self, id: str) -> list[Row]:
        return self.graph.read("research/passages", id=id)

    def _sentences(self, id: str) -> list[Evidence]:
        found = []
        for passage in self.passages(id):
            text, starts = passage["text"], passage["sentence_starts"]
            for start, limit in zip(starts, [*starts[1:], len(text)], strict=True):
                found.append(self.evidence_at(id, passage, start, start + len(text[start:limit].rstrip())))
        return found


def _document(row: Row) -> Document:
    return Document(Source(**row.pop("source"), figures=0), **row)
