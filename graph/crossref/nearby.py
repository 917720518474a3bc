"""Finds conflicts between documents that word one matter differently, from passages near in meaning."""

from collections.abc import Callable
from functools import cache, partial

from ...core import progress
from ...core.batches import batched
from ...core.extraction import Kind
from ...core.settings import Settings
from ...extraction.claims.counterparts import shared_words
from ...extraction.claims.excerpts import Sentence
from ...extraction.claims.judge import Judgement, Verdict, judge_text
from ...extraction.claims.matching import match_values
from ...extraction.claims.parsing import content_of, is_in
from ...extraction.language.values import Fit
from ..database import Graph, Row, Transaction
from ..versions import alignment
from ..versions.members import Member, read_members
from ..versions.pairs import VersionPair, are_siblings
from ..versions.statements import Statement
from .scope import Timing, timing
from .sentences import Conflicts, Proposal, Text, conflicts_among
from .verdicts import ModelJudge

DOCUMENTS_AT_A_TIME = 100
NEIGHBOURS = 5
# Cosines: of two passages, and of two of their sentences for a language model to be asked.
NEAR_PASSAGE, NEAR_SENTENCE = 0.55, 0.6
PAIRS_FOR_A_MODEL = 2  # of two passages
LEAST_SHARED_WORDS = 0.6
FEWEST_WORDS = 3
SURE = 0.6
# Each contract sets its own terms, a paper's figures are its experiment's, and a filing's are its period's.
OWN_MATTERS = (Kind.CONTRACT, Kind.PAPER, Kind.FILING)


def judge_nearby(graph: Graph, model_judge: ModelJudge) -> None:
    """Look for conflicts between each new document and the passages that are near it in meaning."""
    pending = graph.read("crossref/uncompared", with_model=model_judge.can_ask)
    if not pending:
        return
    with progress.task("Looking for conflicts", len(pending)) as task:
        for batch in batched(pending, DOCUMENTS_AT_A_TIME):
            texts = cache(partial(Text, graph))
            members = read_members(graph, [row["id"] for row in batch])
            found = {id: _conflicts(graph, each, texts, model_judge) for id, each in members.items()}
            graph.writing(partial(_save, members=members, found=found, by_model=model_judge.is_wanted))
            task.advance(len(members))


def _save(
    transaction: Transaction, members: dict[str, Member], found: dict[str, Conflicts], by_model: bool
) -> None:
    rows = [
        {"id": id, "sha256": members[id].sha256, "by_model": by_model and found[id].is_final} for id in found
    ]
    for id in transaction.column("crossref/mark_compared", rows=rows):
        if found[id].links:
            found[id].save(transaction)


def _conflicts(
    graph: Graph, own: Member, texts: Callable[[Member], Text], model_judge: ModelJudge
) -> Conflicts:
    near = [] if own.kind in OWN_MATTERS else _neighbours(graph, own, model_judge.is_wanted)
    others = read_members(graph, {row["document"] for row in near}) if near else {}
    proposals: list[Proposal] = []
    for row in near:
        other = others.get(row["document"])
        if other and _may_conflict(own, other):
            later, earlier = sorted(
                [(texts(own), row["own"]), (texts(other), row["passage"])], key=_order, reverse=True
            )
            proposals += _proposals(later, earlier, model_judge)
    return conflicts_among(proposals, "similar", model_judge)


def _neighbours(graph: Graph, own: Member, every_passage: bool) -> list[Row]:
    form = "filtered" if graph.database.filters_vectors else "plain"
    limits = {"limit": NEIGHBOURS, "least": NEAR_PASSAGE, "every_passage": every_passage}
    return graph.read(f"crossref/neighbours_{form}", id=own.id, **limits)


def _order(side: tuple[Text, str]) -> tuple[str, str]:
    return str(side[0].document.date or ""), side[0].document.key


def _may_conflict(a: Member, b: Member) -> bool:
    is_one_text = a.sha256 == b.sha256 or VersionPair(a, b).is_succession or VersionPair(b, a).is_succession
    return b.kind not in OWN_MATTERS and not is_one_text and not are_siblings(a, b)


def _proposals(later: tuple[Text, str], earlier: tuple[Text, str], model_judge: ModelJudge) -> list[Proposal]:
    texts = later[0], earlier[0]
    news, olds = (
        [
            each
            for each in text.statements
            if each.passage.id == passage and len(each.claim.words) >= FEWEST_WORDS
        ]
        for text, passage in (later, earlier)
    )
    likely = [(old, new) for old in olds for new in news if _differ_in_one_point(texts, new, old)]
    found = [Proposal(texts, (new, old), _judged(new, old, model_judge.settings)) for old, new in likely]
    if model_judge.is_wanted:
        cosines = alignment.nearest(olds, news, model_judge.settings)
        near = [
            pair for pair in cosines if cosines[pair] >= NEAR_SENTENCE and pair[0].wording != pair[1].wording
        ]
        near = sorted(
            (pair for pair in near if pair not in likely and not _are_keyed(texts, *reversed(pair))),
            key=lambda pair: -cosines[pair],
        )
        found += [Proposal(texts, (new, old), None) for old, new in near[:PAIRS_FOR_A_MODEL]]
    return found


def _are_keyed(texts: tuple[Text, Text], new: Statement, old: Statement) -> bool:
    """Whether a key has brought them together already."""
    later, earlier = (
        {(each.subject, each.fact.measure) for each in text.findings_at(statement) if each.fact.measure}
        for text, statement in zip(texts, (new, old), strict=True)
    )
    return bool(later & earlier)


def _differ_in_one_point(texts: tuple[Text, Text], new: Statement, old: Statement) -> bool:
    """Whether two statements share their names, dates and most words, but differ in a figure or a rule."""
    ours, theirs = new.claim, old.claim
    if shared_words(ours, theirs) < LEAST_SHARED_WORDS or ours.is_unreal or theirs.is_unreal:
        return False
    if any(
        not is_in(name, content_of(b.text)) for a, b in ((ours, theirs), (theirs, ours)) for name in a.names
    ):
        return False
    findings = [text.findings_at(each) for text, each in zip(texts, (new, old), strict=True)]
    if not all(len(each) == 1 for each in findings) or len(ours.values) != len(theirs.values):
        return False
    [later], [earlier] = findings
    is_keyed = later.fact.measure and later.fact.measure == earlier.fact.measure
    if (
        is_keyed
        or timing(later, earlier) is not Timing.SAME
        or later.fact.condition != earlier.fact.condition
    ):
        return False
    failing = [match.claimed for match in match_values(ours, theirs) if match.fit is not Fit.HOLDS]
    is_a_state = later.fact.is_single_valued or earlier.fact.is_single_valued
    has_another_figure = len(failing) == 1 and not (failing[0].is_date or failing[0].is_label) and is_a_state
    return has_another_figure or (
        not failing and ours.stance.modality is not None and ours.stance.rules_out(theirs.stance)
    )


def _judged(new: Statement, old: Statement, settings: Settings) -> Judgement:
    """Judge a pair in both directions.

    Each must contradict the other: "the marketing budget" says something of "the budget", but not the
    reverse.
    """
    forward = judge_text([Sentence(old.text)], new.text, settings)
    if forward.verdict is Verdict.CONTRADICTS and forward.confidence >= SURE:
        backward = judge_text([Sentence(new.text)], old.text, settings)
        if backward.verdict is Verdict.CONTRADICTS and backward.confidence >= SURE:
            return forward
    return Judgement(Verdict.UNKNOWN, forward.confidence)
