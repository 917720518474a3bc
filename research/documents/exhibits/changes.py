"""What the latest document says that the one before it did not."""

from ....core.extraction import Kind
from ....graph.exploration.evidence import Evidence
from ...changes.compare import compare
from ..corpus import Corpus, Document
from ..report import Exhibit, Statement

MOST_CHANGES = 8


def changes(corpus: Corpus) -> list[Exhibit]:
    if len(corpus.documents) < 2 or not _are_editions(*corpus.documents[-2:]):
        return []
    old, new = corpus.documents[-2:]
    found = compare(corpus.graph, corpus.settings, old.id, new.id)
    if new.source.kind == Kind.FILING:  # all its figures are new, and the trends show them better
        found = [
            each for each in found if each.change != "figure" and (each.new or each.old or "").endswith(".")
        ]
    rows = [
        [
            Statement(each.change.capitalize()),
            _cell(corpus, each.old_evidence),
            _cell(corpus, each.new_evidence),
        ]
        for each in found[:MOST_CHANGES]
    ]
    note = f"The {len(rows)} most material of {len(found)}. The command compare lists them all."
    return [
        Exhibit(
            "changes",
            "What changed",
            ["Change", old.name, new.name],
            rows,
            note if len(found) > len(rows) else "",
        )
    ]


def _are_editions(old: Document, new: Document) -> bool:
    is_a_series = old.source.kind == new.source.kind and old.owner is not None and old.owner == new.owner
    return new.name in old.replaced_by or is_a_series


def _cell(corpus: Corpus, evidence: Evidence | None) -> Statement:
    return corpus.citations.quoting(evidence) if evidence else Statement("")
