"""What weakens the evidence, as far as code can tell."""

from collections.abc import Iterator

from ...core.extraction import Kind, Tier
from .corpus import Corpus, Document
from .cues import METHODOLOGY, PAPER
from .report import ReportedFinding, Statement


def critique(corpus: Corpus, findings: list[ReportedFinding]) -> Iterator[Statement]:
    yield from _on_independence(corpus, [each for each in findings if each.citations])
    yield from _on_methods(corpus)
    if undated := _names([each for each in corpus.documents if each.source.date is None]):
        yield Statement(f"No date was found in {undated}, so it is not known how current that is.")
    for document in corpus.documents:
        if document.replaced_by:
            yield Statement(f"{document.name} has been replaced by {', '.join(document.replaced_by)}.")
        if any(row["model_read"] for row in corpus.passages(document.id)):
            yield Statement(f"Parts of {document.name} were read from pictures, and may be misread.")
        yield from (Statement(f"{document.name}: {warning}") for warning in document.warnings)


def _on_independence(corpus: Corpus, findings: list[ReportedFinding]) -> Iterator[Statement]:
    if len(corpus.documents) == 1:
        yield Statement("There is one source, so nothing here is confirmed independently.")
    elif corpus.voice:
        yield Statement(f"With {corpus.voice} behind all sources, agreement shows consistency, not truth.")
    elif findings:
        supported = sum(bool(each.supporting) for each in findings)
        yield Statement(f"A second source bears out {supported or 'none'} of the {len(findings)} findings.")
    weak = sum(each.tier is not Tier.CONFIRMED for each in findings)
    if weak > max(1, len(findings) / 4):
        yield Statement(f"Of the {len(findings)} findings, {weak} are stated without data.")


def _on_methods(corpus: Corpus) -> Iterator[Statement]:
    unaudited = {
        document.name: found[0]
        for document in corpus.documents
        if (
            found := [
                each for each in corpus.sentences(document.id) if METHODOLOGY["unaudited"].search(each.quote)
            ]
        )
    }
    if unaudited:
        yield Statement(
            f"The figures of {', '.join(unaudited)} are unaudited.",
            corpus.citations.cite(*unaudited.values()),
        )
    papers = [document for document in corpus.documents if document.source.kind == Kind.PAPER]
    untested = [
        paper
        for paper in papers
        if not any(PAPER["significance"].search(row["text"]) for row in corpus.passages(paper.id))
    ]
    if untested:
        yield Statement(f"No test of significance, and no spread over runs, was found in {_names(untested)}.")
    if len(papers) > 1:
        yield Statement(
            "Each paper reports its own runs. Scores compare only if the data and the splits are the same."
        )


def _names(documents: list[Document]) -> str:
    return ", ".join(document.name for document in documents)
