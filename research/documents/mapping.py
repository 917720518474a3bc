"""The first phase: what each document is, and how it is laid out."""

from collections import Counter
from dataclasses import replace

from ...extraction.readers import properties
from ...graph.exploration.evidence import Evidence
from .brief import Scope
from .corpus import Corpus, Document
from .cues import METHODOLOGY, SENTENCES
from .report import Source, Statement

SUMMARY_SENTENCES = 2
METHODOLOGY_SENTENCES = 2
SECTIONS, SECTIONS_IN_DETAIL = 8, 15


def map_document(corpus: Corpus, document: Document, main: list[Evidence]) -> Source:
    """Describe one document. `main` are the quotes of its most salient findings."""
    scope = corpus.brief.scope
    source = replace(document.source, figures=len(figure_captions(corpus, document)))
    if not scope.includes(Scope.MODERATE):
        return source
    summary = (main or corpus.prose(document.id))[: SUMMARY_SENTENCES + scope.includes(Scope.DEEP)]
    return replace(
        source,
        sections=_sections(corpus, document, SECTIONS_IN_DETAIL if scope.includes(Scope.DEEP) else SECTIONS),
        summary=[corpus.citations.quoting(each) for each in summary],
        methodology=_methodology(corpus, document) if scope.includes(Scope.COMPREHENSIVE) else [],
    )


def figure_captions(corpus: Corpus, document: Document) -> list[Evidence]:
    return [each for each in corpus.sentences(document.id) if SENTENCES["figure_caption"].match(each.quote)]


def _sections(corpus: Corpus, document: Document, most: int) -> list[str]:
    """The longest, in the document's order."""
    lengths = Counter(row["section"] for row in corpus.passages(document.id))
    del lengths[None], lengths[document.source.title], lengths[properties.HEADING]
    longest = dict(lengths.most_common(most))
    return [section for section in lengths if section in longest]


def _methodology(corpus: Corpus, document: Document) -> list[Statement]:
    stated = [each for each in corpus.prose(document.id) if METHODOLOGY["stated"].search(each.quote)]
    return [corpus.citations.quoting(each) for each in stated[:METHODOLOGY_SENTENCES]]
