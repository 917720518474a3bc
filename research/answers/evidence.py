"""Gathers what Gemini may write from: paths, quotes, and the cross-references of those quotes."""

import re
from dataclasses import dataclass
from typing import Any

from ...core.text import stems
from ..retrieval.chains import Ranked
from ..retrieval.index import Index
from ..retrieval.seeds import Question
from .quotes import quote_at
from .results import Answer, Quote, Step

PASSAGES = 6
PATHS = 25
CROSS_REFERENCES = 15
FIRST_HOP = 60
SECOND_HOP = 12


@dataclass(frozen=True)
class CrossReference:
    quote: Quote
    type: str
    other: Quote
    explanation: str


@dataclass(frozen=True)
class Gathered:
    ids: dict[Quote, int]
    paths: list[Step]
    cross_references: list[CrossReference]
    sources: dict[Quote, dict[str, Any]]  # the document of each quote
    tiers: dict[Quote, str]
    settled: Answer | None  # by code, from the graph: a list, a count or a series

    def as_data(self) -> dict[str, Any]:
        sources: dict[str, dict[str, Any]] = {}
        for quote, id in self.ids.items():
            source = sources.setdefault(quote.key, {**self.sources[quote], "quotes": []})
            source["quotes"].append(_filled(id=id, text=quote.quote, tier=self.tiers.get(quote)))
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
        data = {"sources": list(sources.values()), "paths": paths, "cross_references": links}
        if self.settled:
            data["worked_out"] = [{"text": self._worked_out, "quotes": self._ids_of(*self.settled.citations)}]
        return data

    def behind(self, quotes: list[Quote]) -> list[str]:
        """All that a sentence which cites these quotes may draw on."""
        texts = [text for quote in quotes for text in (quote.quote, quote.section or "")]
        texts += [str(value) for quote in quotes for value in self.sources[quote].values()]
        if self.settled and set(self.settled.citations) & set(quotes):
            texts.append(self._worked_out)
        steps = [step for step in self.paths if set(step.quotes) & set(quotes)]
        return texts + [f"{step.start}\n{step.relation}\n{step.end}" for step in steps]

    @property
    def _worked_out(self) -> str:
        """Without its markers, whose numbers are not the ids that the model is given."""
        return re.sub(r" ?\[\d+\]", "", self.settled.text) if self.settled else ""

    def _ids_of(self, *quotes: Quote) -> list[int]:
        return [self.ids[quote] for quote in quotes]


def gather(question: Question, ranked: list[Ranked], settled: Answer | None) -> Gathered:
    index, steps = question.index, settled.path if settled else []
    paths = list({(step.start, step.end, step.quotes): step for step in [*steps, *_paths(question)]}.values())
    quotes = [quote for step in paths for quote in step.quotes]
    quotes += settled.citations if settled else []
    quotes += [
        quote_at(each.passage, *place) for each in ranked[:PASSAGES] for place in each.passage.sentences
    ]
    links = _cross_references(index, list(dict.fromkeys(quotes)))
    quotes = list(dict.fromkeys([*quotes, *(link.other for link in links)]))
    sources, tiers = _sources(index, quotes)
    ids = {quote: id for id, quote in enumerate(quotes, start=1)}
    return Gathered(ids, paths, links, sources, tiers, settled)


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
        if row["passage"] in passages:
            quote = quote_at(passages[row["passage"]], row["start"], row["end"])
            relation = row["relation"].lower().replace("_", " ")
            shared = stems(f"{relation} {quote.quote}") & question.stems
            steps[Step(row["from"], relation, row["to"], (quote,))] = len(shared) - row["hops"]
    return sorted(steps, key=lambda step: -steps[step])[:PATHS]


def _cross_references(index: Index, quotes: list[Quote]) -> list[CrossReference]:
    """Each pair is given once."""
    places = [{"passage": quote.passage, "start": quote.start, "end": quote.end} for quote in quotes]
    rows = index.graph.read(
        "answers/cross_references", quotes=places, documents=index.documents, limit=2 * CROSS_REFERENCES
    )
    links: dict[frozenset[Quote], CrossReference] = {}
    for row in rows:
        for passage in index.passages([row["passage"]]):
            quote, other = quotes[row["position"]], quote_at(passage, row["start"], row["end"])
            link = CrossReference(quote, row["type"], other, row["explanation"])
            links.setdefault(frozenset({quote, other}), link)
    return list(links.values())[:CROSS_REFERENCES]


def _sources(index: Index, quotes: list[Quote]) -> tuple[dict[Quote, dict[str, Any]], dict[Quote, str]]:
    titles = {passage.id: passage.title for passage in index.passages(quote.passage for quote in quotes)}
    rows = {row["passage"]: row for row in index.graph.read("answers/sources", passages=list(titles))}
    sources, tiers = {}, {}
    for quote in quotes:
        row = rows.get(quote.passage, {"date": None, "findings": []})
        sources[quote] = _filled(
            name=quote.document,
            title=titles[quote.passage],
            date=row["date"] and f"{row['date'].day} {row['date']:%B %Y}",
            replaced_by=", ".join(quote.superseded_by),
        )
        for finding in row["findings"]:
            if finding["start"] == quote.start:
                tiers[quote] = finding["tier"]
    return sources, tiers


def _filled(**fields: Any) -> dict[str, Any]:
    return {name: value for name, value in fields.items() if value}
