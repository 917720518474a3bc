"""Gathers what a model may write from: whole units, with their paths and cross-references."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import zip_longest
from typing import Any

from ...core.text import stems
from ...extraction.claims.excerpts import Sentence
from ...extraction.claims.vetting import Grounds
from ..retrieval.chains import rank_by_chains
from ..retrieval.index import Index, StoredPassage
from ..retrieval.seeds import Question, fused
from ..retrieval.units import heading_of, is_row, units_of
from .gathering import rank_passages
from .quotes import quote_at, quote_of
from .results import Answer, Quote, Step
from .scope import scope_of
from .surveys import best_in_each_document

CHARACTERS_A_WORD = 6
PATHS = 25
CROSS_REFERENCES = 15
WORDS_FOR_ALL_LINKS = 7000  # a smaller budget has fewer of both
FIRST_HOP = 60
SECOND_HOP = 12
CHAINED = 6
WITH_NEIGHBOURS = 3
# Of the budget: what the documents that a question names may take, whole, and what is kept for paths and
# links.
SHARE_OF_NAMED, SHARE_OF_LINKS = 0.65, 0.08


@dataclass(frozen=True)
class CrossReference:
    quote: Quote
    type: str
    other: Quote
    explanation: str


@dataclass(frozen=True)
class Evidence:
    ids: dict[Quote, int]
    passages: dict[str, StoredPassage]  # those of the quotes
    paths: Sequence[Step] = ()
    cross_references: Sequence[CrossReference] = ()
    settled: Answer | None = None  # by code: a list, a count, a cell or a series
    is_whole: bool = False  # it has every document in scope, in full

    @classmethod
    def of(cls, index: Index, quotes: Iterable[Quote], **more: Any) -> "Evidence":
        """Number the quotes document by document, each in the order of its text."""
        distinct = list(dict.fromkeys(quotes))
        passages = {each.id: each for each in index.passages(quote.passage for quote in distinct)}
        keys = list(dict.fromkeys(quote.key for quote in distinct))
        ordered = sorted(
            (quote for quote in distinct if quote.passage in passages),
            key=lambda quote: (
                keys.index(quote.key),
                passages[quote.passage].position,
                quote.start,
                quote.end,
            ),
        )
        return cls({quote: id for id, quote in enumerate(ordered, start=1)}, passages, **more)

    def as_data(self) -> dict[str, Any]:
        paths = [
            {
                "from": step.start,
                "relation": step.relation,
                "to": step.end,
                "quotes": self._ids_of(*step.quotes),
            }
            for step in self.paths
        ]
        links = [
            {"type": each.type, "quotes": self._ids_of(each.quote, each.other), "why": each.explanation}
            for each in self.cross_references
        ]
        data = {"sources": self._sources(), "paths": paths, "cross_references": links}
        if self.settled:
            data["worked_out"] = [{"text": self._worked_out, "quotes": self._ids_of(*self.settled.citations)}]
        return data

    def grounds(self, quotes: list[Quote]) -> Grounds:
        """Gather all that a sentence which cites these quotes may draw on."""
        passages = [self.passages[quote.passage] for quote in quotes]
        said = [
            Sentence(quote.quote, _context(quote, passage))
            for quote, passage in zip(quotes, passages, strict=True)
        ]
        if self.settled and set(self.settled.citations) & set(quotes):
            said.append(Sentence(self._worked_out))
        steps = [step for step in self.paths if set(step.quotes) & set(quotes)]
        background = [str(value) for passage in passages for value in _about(passage).values()]
        return Grounds(said, [*background, *(f"{step.start}\n{step.end}" for step in steps)])

    def _sources(self) -> list[dict[str, Any]]:
        sources: dict[str, dict[str, Any]] = {}
        heading = None
        header = ""
        for quote, id in self.ids.items():
            passage = self.passages[quote.passage]
            source = sources.setdefault(quote.key, {**_about(passage), "quotes": []})
            own = " > ".join(passage.headings)
            columns, text = _as_cells(quote.quote)
            is_new = own != heading or not source["quotes"]
            shown = _filled(
                id=id, under=is_new and own, columns=(is_new or columns != header) and columns, text=text
            )
            source["quotes"].append(shown)
            heading, header = own, columns
        return list(sources.values())

    @property
    def _worked_out(self) -> str:
        """Give code's answer without its markers, whose numbers are not the ids that the model is given."""
        return re.sub(r" ?\[\d+\]", "", self.settled.text) if self.settled else ""

    def _ids_of(self, *quotes: Quote) -> list[int]:
        return [self.ids[quote] for quote in quotes if quote in self.ids]


def gather(questions: Sequence[Question], topic: str, settled: Answer | None, words: int) -> Evidence:
    """Gather evidence for a question and the model's searches: all the documents, if they fit in `words`."""
    question, index = questions[0], questions[0].index
    budget = round(words * CHARACTERS_A_WORD * (1 - SHARE_OF_LINKS))
    passages = every_passage(question, index.documents, budget)
    is_whole = bool(passages)
    if not passages:
        rankings = [_ranked(each, topic, budget) for each in questions]
        passages = next(
            in_parts(filter(None, (each for turn in zip_longest(*rankings) for each in turn)), budget), []
        )
    shown = [quote_of(unit) for passage in passages for unit in units_of(passage)]
    settled = settled and replace(settled, citations=[_within(shown, each) for each in settled.citations])
    room = min(1.0, words / WORDS_FOR_ALL_LINKS)
    steps = [*(settled.path if settled else ()), *_paths(question)[: round(PATHS * room)]]
    paths = [
        Step(each.start, each.relation, each.end, tuple(_within(shown, q) for q in each.quotes))
        for each in steps
    ]
    cited = [*(quote for step in paths for quote in step.quotes), *(settled.citations if settled else ())]
    links = _cross_references(index, list(dict.fromkeys([*cited, *shown])))[: round(CROSS_REFERENCES * room)]
    links = [
        CrossReference(each.quote, each.type, _within(shown, each.other), each.explanation) for each in links
    ]
    quotes = [*shown, *cited, *(link.other for link in links)]
    return Evidence.of(
        index,
        quotes,
        paths=list(dict.fromkeys(paths)),
        cross_references=links,
        settled=settled,
        is_whole=is_whole,
    )


def every_passage(question: Question, documents: list[str] | None, most: int) -> list[StoredPassage]:
    """List all passages of the current documents among these, or none if they have over `most` characters."""
    index = question.index
    rows = index.graph.read(
        "answers/whole_documents",
        documents=documents,
        most=most,
        with_old=question.looks_back or bool(question.past or index.as_of),
    )
    return [each for each in index.passages(row["id"] for row in rows) if not question.is_outdated(each)]


def in_parts(passages: Iterable[StoredPassage], budget: int) -> Iterator[list[StoredPassage]]:
    """Yield each passage once, in runs of at most `budget` characters."""
    part: list[StoredPassage] = []
    length = 0
    for passage in dict.fromkeys(passages):
        if part and length + len(passage.text) > budget:
            yield part
            part, length = [], 0
        part.append(passage)
        length += len(passage.text)
    if part:
        yield part


def _ranked(question: Question, topic: str, budget: int) -> list[StoredPassage]:
    """The best by every search, then the documents that the question names, then what is merely like it."""
    index, scope = question.index, scope_of(question)
    best = list(rank_passages(question, scope, topic))
    chained = [each.passage for each in rank_by_chains(question)[:CHAINED]] if scope.names else []
    beside = index.graph.read("answers/neighbours", passages=[each.id for each in best[:WITH_NEIGHBOURS]])
    named = (
        every_passage(question, scope.documents, round(budget * SHARE_OF_NAMED)) if scope.documents else []
    )
    found = [
        *best[:8],
        *best_in_each_document(question),
        *chained,
        *index.passages(row["id"] for row in beside),
        *named,
        *best,
        *index.passages(fused(index, question.text)),
    ]
    return [each for each in found if not question.is_outdated(each)]


def _within(units: list[Quote], quote: Quote) -> Quote:
    """The unit that has the quote, if one is shown, so that no text is sent twice."""
    holding = (
        each
        for each in units
        if each.passage == quote.passage and each.start <= quote.start and quote.end <= each.end
    )
    return next(holding, quote)


def _paths(question: Question) -> list[Step]:
    index = question.index
    rows = index.graph.read(
        "answers/neighbourhood",
        ids=[id for name in index.names_in(question.text) for id in name.ids],
        first_hop=FIRST_HOP,
        second_hop=SECOND_HOP,
        documents=index.documents,
    )
    passages = {passage.id: passage for passage in index.passages(row["passage"] for row in rows)}
    steps: dict[Step, float] = {}
    for row in rows:
        if row["passage"] in passages and not question.is_outdated(passages[row["passage"]]):
            quote = quote_at(passages[row["passage"]], row["start"], row["end"])
            relation = row["relation"].lower().replace("_", " ")
            shared = stems(f"{relation} {quote.quote}") & question.stems
            steps[Step(row["from"], relation, row["to"], (quote,))] = len(shared) - row["hops"]
    return sorted(steps, key=lambda step: -steps[step])


def _cross_references(index: Index, quotes: list[Quote]) -> list[CrossReference]:
    """Read the cross-references of these quotes, each pair once."""
    places = [{"passage": quote.passage, "start": quote.start, "end": quote.end} for quote in quotes]
    rows = index.graph.read(
        "answers/cross_references", quotes=places, documents=index.documents, limit=2 * CROSS_REFERENCES
    )
    links: dict[frozenset[str], CrossReference] = {}
    for row in rows:
        for passage in index.passages([row["passage"]]):
            quote, other = quotes[row["position"]], quote_at(passage, row["start"], row["end"])
            link = CrossReference(quote, row["type"], other, row["explanation"])
            links.setdefault(frozenset({quote.passage, other.passage, row["explanation"]}), link)
    return list(links.values())[:CROSS_REFERENCES]


def _as_cells(text: str) -> tuple[str, str]:
    """Split a row into its headers and cells, so that a table's headers are sent once. Prose has none."""
    cells = [each.partition(": ") for each in text.split("; ")]
    if not is_row(text) or "\n" in text or not all(mark for _, mark, _ in cells):
        return "", text
    return " | ".join(header for header, _, _ in cells), " | ".join(value for _, _, value in cells)


def _about(passage: StoredPassage) -> dict[str, Any]:
    date = passage.date and f"{passage.date.day} {passage.date:%B %Y}"
    return _filled(
        name=passage.document, title=passage.title, date=date, replaced_by=", ".join(passage.superseded_by)
    )


def _context(quote: Quote, passage: StoredPassage) -> str:
    lead_in = next((text for (start, _), text in passage.lead_ins.items() if start == quote.start), "")
    return " > ".join(filter(None, [heading_of(passage), lead_in]))


def _filled(**fields: Any) -> dict[str, Any]:
    return {name: value for name, value in fields.items() if value}
