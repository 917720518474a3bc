"""From two documents to their changes, the most material first."""

from collections.abc import Sequence

from ...core.errors import UsageError
from ...core.extraction import Kind
from ...core.settings import Settings
from ...core.text import stems, words
from ...extraction.findings.terms import terms_of
from ...graph.database import Graph
from ...graph.documents.catalogue import find_one
from ...graph.exploration.evidence import Evidence
from ...providers.local.ranking import embed
from ..checking.quoting import evidence_at
from ..retrieval.index import Index, StoredPassage
from .alignment import align
from .materiality import Assessment, of_a_pair, of_one_side
from .results import Change, ChangeType
from .statements import Statement, statements_of

MOST_PASSAGES = 5000
LONGEST_ASPECT = 500
ON_THE_ASPECT = 0.4  # a cosine
LONGEST_RUN = 4
FEWEST_TO_RECOGNISE = 4  # stems


def compare(graph: Graph, settings: Settings, old: str, new: str, aspect: str | None = None) -> list[Change]:
    if aspect is not None and not (words(aspect) and len(aspect) <= LONGEST_ASPECT):
        raise UsageError(
            f"An aspect is a few words, such as “risk factors”: at most {LONGEST_ASPECT} characters."
        )
    index = Index(graph, settings, None)
    documents = [graph.read("changes/document", id=find_one(graph, each).id)[0] for each in (old, new)]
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
    """`is_series` says that they are reports on different periods. Equals keep the order of the text."""
    before, after = statements_of(old), statements_of(new)
    alignment = align(before, after, settings)
    texts = [f" {' '.join(each.plain for each in side)} " for side in (before, after)]
    changes = [
        _change(of_a_pair(a, b, is_series), [a], [b])
        for a, b in sorted(alignment.pairs, key=lambda pair: (pair[1].passage.position, pair[1].start))
        if a.wording != b.wording and not _is_only_cut(a, b, texts)
    ]
    changes += _one_sided("added", alignment.new, texts[0], is_series)
    changes += _one_sided("removed", alignment.old, texts[1], is_series)
    return sorted(changes, key=lambda change: -change.materiality)


def _is_only_cut(old: Statement, new: Statement, texts: list[str]) -> bool:
    """The parser, or the end of a page, may cut one text into sentences in two ways."""
    is_a_part = old.plain != new.plain and (old.plain in new.plain or new.plain in old.plain)
    return is_a_part and _stands_in(old, texts[1]) and _stands_in(new, texts[0])


def _stands_in(statement: Statement, text: str) -> bool:
    return len(statement.stems) >= FEWEST_TO_RECOGNISE and f" {statement.plain} " in text


def _one_sided(change: ChangeType, left: list[Statement], other: str, is_series: bool) -> list[Change]:
    """`other` is all the words of the other document."""
    known = stems(other)
    left = [each for each in left if not _stands_in(each, other)]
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
    )


def _evidence(run: list[Statement]) -> Evidence | None:
    return evidence_at(run[0].passage, run[0].start, run[-1].end) if run else None


def _on(aspect: str, changes: list[Change], settings: Settings) -> list[Change]:
    """Those whose section or quotes have its words, or whose quote is near it in meaning."""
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
