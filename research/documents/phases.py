"""Takes a corpus through the four phases. A model that fails costs its part, and never the report."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from typing import TypeVar

from ...core import progress
from ...core.errors import ProviderError
from ...core.extraction import Tier
from ...graph.exploration.evidence import Evidence
from ...providers.llm.client import CALLS_AT_A_TIME, Client
from ..answers.prose import method_of
from .brief import Scope
from .corpus import Corpus, Document
from .evidence import Found, findings_of, latest_word, most_telling
from .exhibits import exhibits_for
from .linking import cross_reference, reported
from .mapping import map_document
from .model import extracting
from .model.reading import Reader
from .model.synthesising import rewritten
from .report import Links, ResearchReport, Source, Statement
from .synthesis import synthesise

T = TypeVar("T")
MAPPING, EXTRACTING, LINKING, SYNTHESISING = PHASES = (
    "Mapping the documents",
    "Extracting evidence",
    "Cross-referencing the evidence",
    "Synthesising",
)
WITHOUT_A_MODEL = (
    "No language model was used: the report quotes the sources, and counts. A model would add a summary "
    "in its own words, values read from charts, and a critique of the methods' substance."
)


@dataclass(frozen=True)
class Models:
    fast: Client
    strong: Client


class Phases:
    def __init__(self, corpus: Corpus, models: Models | None, notes: list[str]) -> None:
        self._corpus, self._models, self._notes = corpus, models, list(notes)
        self._known = {each.id: findings_of(corpus, each) for each in corpus.documents}
        # One after the other: PDFium, which counts their pages, is not thread-safe.
        self._readers = (
            {each.id: Reader(corpus, each, models.fast) for each in corpus.documents} if models else {}
        )
        self.is_whole = True
        self._has_model_text = False

    def run(self) -> ResearchReport:
        corpus = self._corpus
        outlines = self._for_each(MAPPING, self._outline)
        sources = [self._source(*each) for each in zip(corpus.documents, outlines, strict=True)]
        found = self._for_each(EXTRACTING, self._evidence)
        with progress.task(LINKING):
            findings = reported(corpus, latest_word(corpus, found))
            links = cross_reference(corpus) if corpus.brief.scope.includes(Scope.MODERATE) else Links()
        with progress.task(SYNTHESISING):
            exhibits = exhibits_for(corpus)
            synthesis = synthesise(corpus, findings, links, exhibits)
            draft = ResearchReport(
                **vars(links),
                **vars(synthesis),
                instruction=corpus.brief.instruction,
                scope=corpus.brief.scope.value,
                method=method_of(corpus.settings) if self._models else "local",
                sources=sources,
                findings=sorted(findings, key=lambda each: list(Tier).index(each.tier)),
                exhibits=exhibits,
                citations=corpus.citations.with_elements(corpus.graph),
                notes=sorted(self._notes) if self._models else [*self._notes, WITHOUT_A_MODEL],
            )
            return self._written(draft, self._models.strong) if self._models else draft

    def _for_each(self, phase: str, work: Callable[[Document], T]) -> list[T]:
        threads, results = ThreadPoolExecutor(CALLS_AT_A_TIME), []
        try:
            with progress.task(phase, len(self._corpus.documents)) as task:
                for result in threads.map(work, self._corpus.documents):
                    results.append(result)
                    task.advance()
        finally:
            threads.shutdown(wait=False, cancel_futures=True)
        return results

    def _outline(self, document: Document) -> extracting.Outline:
        if self._models and self._corpus.brief.scope.includes(Scope.MODERATE):
            try:
                outline = extracting.outline(self._corpus, document, self._readers[document.id])
                self._has_model_text = True
                return outline
            except ProviderError as error:
                self._failed(f"{document.name} was mapped without the model. {error}")
        return extracting.Outline()

    def _source(self, document: Document, outline: extracting.Outline) -> Source:
        def cited(sentences: list[tuple[str, Evidence]]) -> list[Statement]:
            return [Statement(text, self._corpus.citations.cite(quote)) for text, quote in sentences]

        salient = sorted(self._known[document.id], key=lambda each: -each.salience)
        main = [each.place for each in most_telling(salient, 3) if isinstance(each.place, Evidence)]
        source = map_document(self._corpus, document, main)
        return replace(
            source,
            summary=cited(outline.summary) or source.summary,
            methodology=cited(outline.methodology) or source.methodology,
            figures=max(source.figures, outline.figures),
        )

    def _evidence(self, document: Document) -> list[Found]:
        known = self._known[document.id]
        if self._models:
            try:
                found, dropped = extracting.evidence(
                    self._corpus, document, self._readers[document.id], known
                )
                if dropped:
                    self._notes.append(
                        f"Dropped {dropped} of the model's findings: {document.name} lacks their quotes."
                    )
                if found or not dropped:
                    self._has_model_text = True
                    return found
            except ProviderError as error:
                self._failed(
                    f"The evidence of {document.name} is from the graph, and not from the model. {error}"
                )
        return most_telling(known, self._corpus.brief.scope.findings_a_document)

    def _written(self, draft: ResearchReport, client: Client) -> ResearchReport:
        try:
            return rewritten(self._corpus, draft, client)
        except ProviderError as error:
            self.is_whole = False
            notes = [*draft.notes, f"The synthesis is code's, and not the model's. {error}"]
            return replace(draft, notes=notes, method=draft.method if self._has_model_text else "local")

    def _failed(self, note: str) -> None:
        self.is_whole = False
        self._notes.append(note)
