"""The strong model writes the report's prose. Code keeps what the cited evidence bears out."""

from collections import defaultdict
from dataclasses import asdict, replace
from typing import Any

from pydantic import BaseModel

from ....core.settings import Settings
from ....extraction.claims.vetting import Grounds, Standing
from ....providers.cache import ModelCache, Owner
from ....providers.llm.client import Client
from ....providers.llm.messages import Request
from ....providers.llm.structured import ask_for
from ...answers.verifying import WrittenSentence
from ..brief import Scope
from ..corpus import Corpus
from ..report import Contradiction, ResearchReport, Statement
from .reading import MOST_OUTPUT_TOKENS


class Implication(WrittenSentence):
    contradiction: int


class WrittenReport(BaseModel):
    themes: list[WrittenSentence]
    implications: list[Implication]
    critique: list[WrittenSentence]
    open_questions: list[WrittenSentence]
    recommendations: list[WrittenSentence]
    summary: list[WrittenSentence]


def rewritten(corpus: Corpus, draft: ResearchReport, client: Client) -> ResearchReport:
    """Have the model rewrite the draft. A part of which nothing is borne out stays as code wrote it."""
    written, checker = _written(corpus, draft, client), _Checker(draft, corpus.settings)
    scope = corpus.brief.scope
    parts: dict[str, Any] = {"summary": checker.facts(written.summary) or draft.summary}
    if scope.includes(Scope.MODERATE):
        parts["themes"] = checker.facts(written.themes) or draft.themes
        parts["critique"] = checker.opinions(written.critique) + draft.critique
        parts["open_questions"] = checker.opinions(written.open_questions) or draft.open_questions
        parts["contradictions"] = [
            _with_implication(
                each, checker.opinions([i for i in written.implications if i.contradiction == number])
            )
            for number, each in enumerate(draft.contradictions, start=1)
        ]
    if scope.includes(Scope.COMPREHENSIVE):
        parts["recommendations"] = checker.opinions(written.recommendations) or draft.recommendations
    left_out = f"Left out {checker.dropped} of the model's sentences, for going beyond the cited evidence."
    return replace(draft, **parts, notes=[*draft.notes, left_out] if checker.dropped else draft.notes)


def _with_implication(contradiction: Contradiction, written: list[Statement]) -> Contradiction:
    return replace(
        contradiction, implication=" ".join(each.text for each in written) or contradiction.implication
    )


def _written(corpus: Corpus, draft: ResearchReport, client: Client) -> WrittenReport:
    request = Request.of("synthesis", WrittenReport, _as_data(draft))
    request = replace(request, thinking=corpus.brief.thinking.value, most_output_tokens=MOST_OUTPUT_TOKENS)
    cache, key = ModelCache(corpus.settings.home), request.cache_key(client.model)
    if cached := cache.get([key]):
        return WrittenReport.model_validate_json(cached[key])
    written = ask_for(client, request, WrittenReport)
    owners = [Owner(corpus.settings.workspace, each.document_id, each.sha256) for each in draft.sources]
    cache.put_jointly([(key, written.model_dump_json().encode(), owners)])
    return written


def _as_data(draft: ResearchReport) -> dict[str, Any]:
    return {
        "instruction": draft.instruction,
        "scope": draft.scope,
        "sources": [
            {"name": each.document, "title": each.title, "date": each.date, "authors": each.authors}
            | {"methodology": list(map(asdict, each.methodology))}
            for each in draft.sources
        ],
        "quotes": [
            {"id": number, "source": each.document, "text": each.quote or f"(read from {each.element})"}
            for number, each in enumerate(draft.citations, start=1)
        ],
        "findings": [asdict(each) | {"id": None} for each in draft.findings],
        "contradictions": [
            {"number": n, **asdict(each)} for n, each in enumerate(draft.contradictions, start=1)
        ],
        "links": list(map(asdict, [*draft.agreements, *draft.extensions, *draft.qualifications])),
        "exhibits": [asdict(each) for each in draft.exhibits if each.kind != "inventory"],
    }


class _Checker:
    def __init__(self, draft: ResearchReport, settings: Settings) -> None:
        self._settings, self.dropped = settings, 0
        self._quotes: dict[int, list[str]] = defaultdict(list)
        self._grounds: dict[int, list[str | None]] = defaultdict(list)
        sources = {each.document_id: each for each in draft.sources}
        for number, citation in enumerate(draft.citations, start=1):
            source = sources.get(citation.document_id)
            about = [source.title, str(source.date), *source.authors] if source else []
            self._quotes[number] = [citation.quote] if citation.quote else []
            self._grounds[number] = [
                citation.document,
                citation.section,
                citation.element,
                *about,
            ]
        for text, citations in _computed(draft):
            for number in citations:
                self._quotes[number].append(text)

    def facts(self, sentences: list[WrittenSentence]) -> list[Statement]:
        return self._counted(sentences, [each for each in sentences if self._is_fact(each)])

    def opinions(self, sentences: list[WrittenSentence] | list[Implication]) -> list[Statement]:
        """Keep the judgements that add no name or number of their own."""
        return self._counted(sentences, [each for each in sentences if self._is_opinion(each)])

    def _is_fact(self, sentence: WrittenSentence) -> bool:
        sources = self._sources(sentence)
        return sources is not None and sources.vet(sentence.text, self._settings) is Standing.SUPPORTED

    def _is_opinion(self, sentence: WrittenSentence) -> bool:
        sources, text = self._sources(sentence), sentence.text.strip()
        return sources is not None and not sources.inventions(text[:1].lower() + text[1:])

    def _sources(self, sentence: WrittenSentence) -> Grounds | None:
        if not (sentence.text.strip() and sentence.cites and self._grounds.keys() >= set(sentence.cites)):
            return None
        quotes = [text for number in sentence.cites for text in self._quotes[number]]
        return Grounds(quotes, [text for number in sentence.cites for text in self._grounds[number]])

    def _counted(self, written: list[Any], kept: list[Any]) -> list[Statement]:
        self.dropped += len(written) - len(kept)
        return [Statement(" ".join(each.text.split()), list(dict.fromkeys(each.cites))) for each in kept]


def _computed(draft: ResearchReport) -> list[tuple[str, list[int]]]:
    """What code has worked out from quotes, or a model has read from a chart, goes with its citations."""
    found = [(" ".join([each.claim, *each.data.values()]), each.citations) for each in draft.findings]
    for exhibit in draft.exhibits:
        for row in exhibit.rows:
            text = "\n".join([exhibit.title, *exhibit.columns, *(cell.text for cell in row)])
            found.append((text, [number for cell in row for number in cell.citations]))
    return found
