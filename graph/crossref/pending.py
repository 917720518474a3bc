"""Judges the buckets whose members have changed. It follows each write, and resumes where it was stopped."""

import logging
from dataclasses import asdict, dataclass

from pydantic import TypeAdapter

from ...core import progress
from ...core.extraction import Gist, Kind, Tier
from ...core.settings import Settings
from ...providers.gemini.client import Gemini, is_allowed
from ..database import Graph, Row, Transaction
from ..workspaces import events
from .editions import are_twins, between_editions
from .judgement import Claim, Link, Pair, judge
from .referral import referred
from .reviews import link_id
from .verdicts import Ends, Verdicts, ends_of, verdicts_on

logger = logging.getLogger(__name__)

BUCKETS_AT_A_TIME = 100
# Pairs grow with the square of this. The latest findings are the ones that are kept.
MEMBERS_OF_A_BUCKET = 60
_GIST = TypeAdapter(Gist)


@dataclass(frozen=True)
class _Judged:
    bucket: Row
    claims: list[Claim]
    links: list[Link]  # code's
    referred: list[Pair]  # to Gemini


def cross_reference(graph: Graph, settings: Settings, gemini: Gemini | None = None) -> None:
    """Where Gemini's verdict is wanted but cannot be had, code's stands until a run with `gemini` gets it."""
    if gemini and not gemini.stopped_by:
        graph.writing(_reopen_deferred)
    pending = graph.read("crossref/count_pending")[0]["pending"]
    if pending:
        with progress.task("Cross-referencing", pending) as task:
            while judged := _judge_some(graph, settings, gemini):
                task.advance(judged)
    graph.writing(lambda transaction: transaction.run("crossref/finish"))


def cross_reference_again(graph: Graph, settings: Settings) -> None:
    """After a removal or a rebuild, which should not fail for want of Gemini."""
    if not is_allowed(settings):
        cross_reference(graph, settings)
        return
    with Gemini(settings) as gemini:
        cross_reference(graph, settings, gemini)
    if gemini.stopped_by:
        logger.warning(
            f"Some pairs of findings keep code's result until the next ingest. {gemini.stopped_by}"
        )


def _reopen_deferred(transaction: Transaction) -> None:
    transaction.run("crossref/mark_pending", buckets=transaction.column("crossref/take_deferred"))


def _judge_some(graph: Graph, settings: Settings, gemini: Gemini | None) -> int:
    buckets = graph.read("crossref/propose", buckets=BUCKETS_AT_A_TIME, members=MEMBERS_OF_A_BUCKET)
    # Outside the transaction, as a model may run.
    judged = [_judged(bucket, settings) for bucket in buckets]
    pairs = [pair for each in judged for pair in each.referred]
    verdicts = verdicts_on(pairs, settings, gemini) if pairs else Verdicts()
    if verdicts.failures and gemini and not gemini.stopped_by:
        logger.warning(
            f"Gemini did not judge {len(verdicts.failures)} pairs of findings. They keep code's result, "
            f"and the next ingest tries them again. {verdicts.failures[0]}"
        )
    rows = [_row(graph.workspace, each, verdicts) for each in judged]
    unjudged = [pair[0].id for pair in pairs if ends_of(pair) not in verdicts.links]

    def save(transaction: Transaction) -> None:
        transaction.run("crossref/save", buckets=rows)
        if any(link["type"] == "CONTRADICTS" for row in rows for link in row["links"]):
            # Links are made afresh each time. The alerts know which of them they have told already.
            events.record(transaction, events.EventKind.CONTRADICTION, [graph.workspace])
        if unjudged:
            transaction.run("crossref/defer", findings=unjudged)

    if rows:
        graph.writing(save)
    return len(rows)


def _judged(bucket: Row, settings: Settings) -> _Judged:
    claims = [_claim(member) for member in bucket["members"]]
    pairs = [(claims[later], claims[earlier]) for later, earlier in bucket["pairs"]]
    # Code compares only findings of one measure. Those that share just a topic are for Gemini.
    findings = [member["finding"] for member in bucket["members"]]
    is_of_a_measure = all(bucket["id"] in (each.get("bucket"), each.get("unsaid_id")) for each in findings)
    links = judge(pairs, settings) if is_of_a_measure else []
    linked = {(link.later, link.earlier) for link in links if link.type == "CONTRADICTS"}
    twins = [pair for pair in pairs if are_twins(*pair) and ends_of(pair) not in linked]
    links += filter(None, (between_editions(*pair) for pair in twins))
    others = [pair for pair in pairs if not are_twins(*pair)]
    return _Judged(bucket, claims, links, referred(others, claims, links))


def _row(workspace: str, judged: _Judged, verdicts: Verdicts) -> Row:
    asked = [ends_of(pair) for pair in judged.referred]
    links: dict[Ends, Link | None] = {(link.later, link.earlier): link for link in judged.links}
    links |= {ends: verdicts.links[ends] for ends in asked if ends in verdicts.links}
    said = {
        each.id: {"quote": each.quote, "subject": each.subject, "written": each.gist.written}
        for each in judged.claims
    }
    return {
        "id": judged.bucket["id"],
        "stamp": judged.bucket["stamp"],
        "links": [
            asdict(link) | {"id": link_id(workspace, link.type, said[link.later], said[link.earlier])}
            for link in links.values()
            if link
        ],
    }


def _claim(member: Row) -> Claim:
    finding = member["finding"]
    return Claim(
        id=finding["id"],
        text=finding["claim"],
        quote=member["quote"],
        tier=Tier(finding["tier"]),
        gist=_GIST.validate_python({"measure": "", **finding}),
        # As its own document names it: the entity's name could come from a document that is later removed.
        subject=finding.get("subject"),
        document=member["document"],
        sha256=member["sha256"],
        kind=Kind(member["kind"]),
        date=member["date"],
        passage=member["passage"],
        title=member["title"],
        section=member["section"],
        extractor=member["extractor"],
        twin=finding.get("twin_id"),
    )
