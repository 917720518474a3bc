"""From two documents to their changes, the most material first."""

from collections.abc import Sequence
from typing import cast

from ...core.errors import UsageError
from ...core.extraction import Kind
from ...core.settings import Settings
from ...core.text import stems, words
from ...extraction.language.measures import terms_of
from ...extraction.language.negation import is_negated
from ...graph.database import Graph
from ...graph.documents.catalogue import find_one
from ...graph.exploration.evidence import Evidence
from ...graph.versions.alignment import align
from ...graph.versions.history import previous_version
from ...graph.versions.statements import Statement, statements_of
from ...providers.local.ranking import embed
from ..answers.quotes import evidence_at
from ..retrieval.index import Index, StoredPassage
from .materiality import Assessment, of_a_move, of_a_pair, of_one_side
from .results import Change, ChangeType

MOST_PASSAGES = 5000
LONGEST_ASPECT = 500
ON_THE_ASPECT = 0.4  # a cosine
LONGEST_RUN = 4


def compare(
    graph: Graph, settings: Settings, old: str, new: str | None, aspect: str | None = None
) -> list[Change]:
    """Compare two documents or, without `new`, one with its previous version."""
    if aspect is not None and not (words(aspect) and len(aspect) <= LONGEST_ASPECT):
        raise UsageError(
            f"An aspect is a few words, such as “risk factors”: at most {LONGEST_ASPECT} characters."
        )
    index = Index(graph, settings, None)
    settings = index.settings  # with the models for the workspace's languages
    named = find_one(graph, old)
    ids = [previous_version(graph, named), named.id] if new is None else [named.id, find_one(graph, new).id]
    documents = [graph.read("changes/document", id=id)[0] for id in ids]
    for document in documents:
        if len(document["passages"]) > MOST_PASSAGES:
            raise UsageError(f"{document['name']} is too long to compare: over {MOST_PASSAGES:,} passages.")
    is_periodic = all(each["kind"] == Kind.FILING or each["has_own_period"] for each in documents)
    is_series = is_periodic and documents[0]["date"] != documents[1]["date"]
    before, after = (index.passages(each["passages"]) for each in documents)
    changes = changes_between(before, after, is_series, settings)
    return changes if aspect is None else _on(aspect, changes, settings)


def changes_between(
    old: Sequence[StoredPassage], new: Sequence[StoredPassage], is_series: bool, settings: Settings
) -> list[Change]:
    """List the changes, the most material first. `is_series` is for reports on different periods."""
    before, after = statements_of(old), statements_of(new)
    alignment = align(before, after, settings)
    texts = _Texts(before, after)
    surviving = {each.context for each in before} & {each.context for each in after}
    changes = []
    for a, b in sorted(alignment.pairs, key=lambda pair: (pair[1].passage.position, pair[1].start)):
        if a.wording != b.wording and not (texts.is_in_both(a) and texts.is_in_both(b)):
            changes.append(_change(of_a_pair(a, b, is_series), [a], [b]))
        elif _has_another_meaning(a, b, surviving):
            changes.append(_change(of_a_move(a, b), [a], [b]))
    changes += _one_sided(
        "added", [each for each in alignment.new if not texts.is_in_both(each)], before, is_series
    )
    changes += _one_sided(
        "removed", [each for each in alignment.old if not texts.is_in_both(each)], after, is_series
    )
    return sorted(changes, key=lambda change: -change.materiality)


class _Texts:
    """All the words of both documents. Another format or page size cuts one text into other sentences."""

    def __init__(self, *sides: list[Statement]) -> None:
        self._old, self._new = ("".join(each.wording for each in side) for side in sides)

    def is_in_both(self, statement: Statement) -> bool:
        return self._old.count(statement.wording) == self._new.count(statement.wording)


def _has_another_meaning(old: Statement, new: Statement, surviving: set[str]) -> bool:
    """Whether a moved statement means something else: it is in another list, or its heading denies it."""
    if old.is_heading or old.context == new.context or surviving.isdisjoint({old.context, new.context}):
        return False
    is_in_another_list = (
        not old.is_prose and surviving >= {old.context, new.context} and old.passage.page is None
    )
    return is_in_another_list or is_negated(old.context) != is_negated(new.context)


def _one_sided(
    change: ChangeType, left: list[Statement], other: list[Statement], is_series: bool
) -> list[Change]:
    known = {word for statement in other for word in statement.stems}
    changes = []
    for run in _runs(left):
        used = {word for statement in run for word in statement.stems}
        assessment = of_one_side(change, run, len(used - known) / (len(used) or 1), is_series)
        changes.append(_change(assessment, [], run) if change == "added" else _change(assessment, run, []))
    return changes


def _runs(statements: list[Statement]) -> list[list[Statement]]:
    """Sentences that follow each other in a paragraph are one change."""
    runs: list[list[Statement]] = []
    for each in statements:
        last = runs[-1][-1] if runs and len(runs[-1]) < LONGEST_RUN else None
        if last and last.passage is each.passage and not each.passage.text[last.end : each.start].strip(" "):
            runs[-1].append(each)
        else:
            runs.append([each])
    return runs


def _change(assessment: Assessment, before: list[Statement], after: list[Statement]) -> Change:
    old, new = _evidence(before), _evidence(after)
    return Change(
        change=assessment.change,
        old=old and old.quote,
        new=new and new.quote,
        section=(after or before)[0].passage.section,
        explanation=assessment.explanation,
        materiality=assessment.materiality,
        old_evidence=old,
        new_evidence=new,
        differences=assessment.differences,
    )


def _evidence(run: list[Statement]) -> Evidence | None:
    return evidence_at(cast(StoredPassage, run[0].passage), run[0].start, run[-1].end) if run else None


def _on(aspect: str, changes: list[Change], settings: Settings) -> list[Change]:
    """Keep the changes whose section or quotes have the aspect's words, or are near it in meaning."""
    texts = [f"{change.section or ''}. {change.new or ''} {change.old or ''}" for change in changes]
    wanted = terms_of(aspect) or stems(aspect)
    is_named = [bool(wanted) and wanted <= terms_of(text) | stems(text) for text in texts]
    unsure = [
        change.new or change.old or "" for change, named in zip(changes, is_named, strict=True) if not named
    ]
    target, *vectors = embed(settings, [aspect, *unsure])
    cosines = iter(float(target @ vector) for vector in vectors)
    return [
        change
        for change, named in zip(changes, is_named, strict=True)
        if named or next(cosines) >= ON_THE_ASPECT
    ]
