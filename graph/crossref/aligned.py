"""Finds what a version takes back of the one before it, by lining the two up."""

from collections import Counter

from ...core import progress
from ...core.settings import Settings
from ...extraction.claims.counterparts import judge_counterparts
from ...extraction.claims.judge import Judgement, Verdict
from ..database import Graph, Row, Transaction
from ..versions import alignment
from ..versions.members import read_members
from ..versions.pairs import SOME_TEXT, VersionPair
from ..versions.statements import Statement
from .sentences import Conflicts, Proposal, Text, conflicts_among
from .verdicts import ModelJudge

MOST_STATEMENTS = 20_000
MOST_PAIRS = 300
# Cosines between rewritten statements: for the local judge, and for a language model.
NEAR, NEAR_FOR_A_MODEL = 0.5, 0.25
PARTNERS, PARTNERS_FOR_A_MODEL = 2, 3
FEWEST_WORDS = 3


def align_versions(graph: Graph, model_judge: ModelJudge) -> None:
    """Align each new pair of versions. A pair is aligned again once a model can be asked."""
    if graph.read("crossref/stale_alignments"):
        graph.writing(_forget_stale)
    pending = graph.read("crossref/unaligned", with_model=model_judge.can_ask)
    if pending:
        with progress.task("Comparing versions", len(pending)) as task:
            for row in pending:
                _align(graph, row, model_judge)
                task.advance()


def _align(graph: Graph, row: Row, model_judge: ModelJudge) -> None:
    members = read_members(graph, [row["old"], row["new"]])
    if len(members) < 2:  # one was removed just now
        return
    relation = VersionPair(members[row["old"]], members[row["new"]])
    conflicts = Conflicts([], [], is_final=True)
    # A document may replace another with which it has no sentence in common.
    if relation.has_same_name or relation.has_same_title or relation.overlap >= SOME_TEXT:
        old, new = Text(graph, relation.old), Text(graph, relation.new)
        conflicts = conflicts_among(
            proposals(old, new, model_judge.settings, model_judge.is_wanted), "aligned", model_judge
        )

    def save(transaction: Transaction) -> None:
        hashes = {id: member.sha256 for id, member in members.items()}
        is_final = conflicts.is_final and model_judge.is_wanted
        if transaction.run("crossref/mark_aligned", **row, hashes=hashes, by_model=is_final):
            _forget(transaction, [row])
            conflicts.save(transaction)

    graph.writing(save)


def proposals(old: Text, new: Text, settings: Settings, for_a_model: bool) -> list[Proposal]:
    if max(len(old.statements), len(new.statements)) > MOST_STATEMENTS:
        return []
    aligned = alignment.align(old.statements, new.statements, settings)
    changed = [(a, b) for a, b in aligned.pairs if a.wording != b.wording]
    olds = [each for each in (*aligned.old, *(a for a, _ in changed)) if _says_something(each)]
    news = [each for each in (*aligned.new, *(b for _, b in changed)) if _says_something(each)]
    cosines = alignment.nearest(olds, news, settings)
    in_place = [pair for pair in changed if all(map(_says_something, pair))]
    judged = {
        pair: judge_counterparts(pair[0].claim, pair[1].claim, settings) for pair in in_place[:MOST_PAIRS]
    }
    judged |= _rewritten(aligned, cosines, settings)
    further = _nearest_pairs(cosines, NEAR_FOR_A_MODEL, PARTNERS_FOR_A_MODEL) if for_a_model else []
    pairs = list(dict.fromkeys([*judged, *further]))[: 2 * MOST_PAIRS]
    return [Proposal((new, old), (b, a), judged.get((a, b))) for a, b in pairs]


def _rewritten(
    aligned: alignment.Alignment, cosines: dict[alignment.Pair, float], settings: Settings
) -> dict[alignment.Pair, Judgement]:
    """Statements that have gone, each with the nearest new one that takes it back. None is in two pairs."""
    sections, free = aligned.matching_sections(), {*aligned.old, *aligned.new}
    nearness = {
        pair: cosine + alignment.SAME_SECTION * ((pair[0].section, pair[1].section) in sections)
        for pair, cosine in cosines.items()
        if free.issuperset(pair)
    }
    found = {}
    for old, new in _nearest_pairs(nearness, NEAR, PARTNERS)[:MOST_PAIRS]:
        judgement = judge_counterparts(old.claim, new.claim, settings) if {old, new} <= free else None
        if judgement and judgement.verdict is Verdict.CONTRADICTS:
            found[old, new] = judgement
            free -= {old, new}
    return found


def _says_something(statement: Statement) -> bool:
    """Whether a statement has content. "Updated: 3 May" has none, as every version changes it."""
    claim = statement.claim
    is_only_dated = (
        all(value.is_date or value.is_label for value in claim.values) and len(claim.words) < FEWEST_WORDS
    )
    is_a_field = statement.passage.position == 0 and not statement.is_sentence and ": " in statement.text[:20]
    return bool(claim.words) and not is_only_dated and not (is_a_field and "; " not in statement.text)


def _nearest_pairs(cosines: dict[alignment.Pair, float], least: float, partners: int) -> list[alignment.Pair]:
    """Pair each old statement with the few new ones that are most like it."""
    taken: Counter[Statement] = Counter()
    pairs = []
    for pair in sorted((pair for pair in cosines if cosines[pair] >= least), key=lambda pair: -cosines[pair]):
        taken[pair[0]] += 1
        pairs += [pair] if taken[pair[0]] <= partners else []
    return pairs


def _forget_stale(transaction: Transaction) -> None:
    stale = transaction.run("crossref/stale_alignments")
    transaction.run("crossref/unmark_aligned", pairs=stale)
    _forget(transaction, stale)


def _forget(transaction: Transaction, pairs: list[Row]) -> None:
    """Delete the aligned links of these pairs, and mark their findings to be judged by key again."""
    findings = transaction.column("crossref/unlink_aligned", pairs=pairs)
    transaction.run(
        "crossref/mark_pending", buckets=transaction.column("crossref/buckets_of", findings=findings)
    )
