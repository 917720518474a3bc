"""Judges the buckets whose members have changed. A bucket holds the findings of one subject and measure."""

from dataclasses import dataclass

from ...core import progress
from ...core.ids import make_id
from ..database import Graph, Row, Transaction
from ..versions.members import read_members
from .findings import Link, Pair, StatedFinding
from .judgement import judge
from .pairing import pairs_among, said_by
from .referral import referred
from .saving import link_row, save_links
from .verdicts import ModelJudge, ends_of

BUCKETS_AT_A_TIME = 100
# A pair that shares both is for the first to judge.
_KEYS = ("bucket", "topic_bucket")


@dataclass(frozen=True)
class _Judged:
    bucket: Row
    findings: dict[str, StatedFinding]
    links: list[Link]  # code's
    referred: list[Pair]  # to the model


def judge_buckets(graph: Graph, model_judge: ModelJudge) -> None:
    if pending := graph.read("crossref/count_pending")[0]["pending"]:
        with progress.task("Cross-referencing", pending) as task:
            while judged := _judge_some(graph, model_judge):
                task.advance(judged)


def _judge_some(graph: Graph, model_judge: ModelJudge) -> int:
    buckets = graph.read("crossref/propose", buckets=BUCKETS_AT_A_TIME)
    documents = read_members(
        graph, {row["finding"]["document"] for each in buckets for row in each["members"]}
    )
    # Outside the transaction, as a model may run.
    judged = []
    for bucket in buckets:
        rows = [row for row in bucket["members"] if row["finding"]["document"] in documents]
        findings = [StatedFinding.of(row, documents[row["finding"]["document"]]) for row in rows]
        judged.append(_judged(bucket, findings, model_judge))
    pairs = [pair for each in judged for pair in each.referred]
    verdicts = model_judge.verdicts_on(pairs)
    unjudged = [pair[0].id for pair in pairs if ends_of(pair) not in verdicts]
    rows = {each.bucket["id"]: _rows(graph.workspace, each, verdicts) for each in judged}

    def save(transaction: Transaction) -> None:
        stamps = [{"id": each["id"], "stamp": each["stamp"]} for each in buckets]
        fresh = transaction.column("crossref/clear_buckets", buckets=stamps)
        save_links(transaction, [row for id in fresh for row in rows[id]])
        if unjudged:
            transaction.run("crossref/defer", findings=unjudged)

    if buckets:
        graph.writing(save)
    return len(buckets)


def _judged(bucket: Row, findings: list[StatedFinding], model_judge: ModelJudge) -> _Judged:
    stored = {row["finding"]["id"]: row["finding"] for row in bucket["members"]}

    def is_its_own(later: StatedFinding, earlier: StatedFinding) -> bool:
        shared = (
            stored[later.id].get(key)
            for key in _KEYS
            if stored[later.id].get(key) == stored[earlier.id].get(key)
        )
        is_one_passage = (later.document, later.passage) == (earlier.document, earlier.passage)
        return next(filter(None, shared), None) == bucket["id"] and not is_one_passage

    pairs = [pair for pair in pairs_among(findings) if is_its_own(*pair)]
    # Code compares only findings of one measure. Those that share just a topic are for the model.
    is_of_a_measure = all(
        bucket["id"] in (each.get("bucket"), each.get("unsaid_id")) for each in stored.values()
    )
    links = judge(pairs, model_judge.settings) if is_of_a_measure else []
    asked = referred([pair for pair in pairs if model_judge.may_send(pair)], findings, links)
    return _Judged(bucket, {each.id: each for each in findings}, links, asked)


def _rows(workspace: str, judged: _Judged, verdicts: dict[tuple[str, str], Link | None]) -> list[Row]:
    links: dict[tuple[str, str], Link | None] = {(link.later, link.earlier): link for link in judged.links}
    links |= {ends: verdicts[ends] for ends in map(ends_of, judged.referred) if ends in verdicts}
    rows = []
    for link in filter(None, links.values()):
        pair = judged.findings[link.later], judged.findings[link.earlier]
        row = link_row(workspace, link, pair)
        if pair[0].fact.measure and pair[1].fact.measure:
            sides = sorted(repr(said_by(each)) for each in pair)
            row["fact"] = make_id(workspace, "fact", judged.bucket["id"], link.type, *sides)
        rows.append(row)
    return rows
