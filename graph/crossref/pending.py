"""Judges the buckets whose members have changed. It follows each write, and resumes where it was stopped."""

from dataclasses import asdict

from pydantic import TypeAdapter

from ...core import progress
from ...core.extraction import Gist, Kind, Tier
from ...core.settings import Settings
from ..database import Graph, Row
from .judgement import Claim, judge

BUCKETS_AT_A_TIME = 100
# Pairs grow with the square of this. The latest findings are the ones that are kept.
MEMBERS_OF_A_BUCKET = 60
_GIST = TypeAdapter(Gist)


def cross_reference(graph: Graph, settings: Settings) -> None:
    pending = graph.read("crossref/count_pending")[0]["pending"]
    if pending:
        with progress.task("Cross-referencing", pending) as task:
            while judged := _judge_some(graph, settings):
                task.advance(judged)
    graph.writing(lambda transaction: transaction.run("crossref/finish"))


def _judge_some(graph: Graph, settings: Settings) -> int:
    buckets = graph.read("crossref/propose", buckets=BUCKETS_AT_A_TIME, members=MEMBERS_OF_A_BUCKET)
    # Outside the transaction, as a model may run.
    judged = [_judged(bucket, settings) for bucket in buckets]
    if judged:
        graph.writing(lambda transaction: transaction.run("crossref/save", buckets=judged))
    return len(judged)


def _judged(bucket: Row, settings: Settings) -> Row:
    claims = [_claim(member) for member in bucket["members"]]
    links = judge([(claims[later], claims[earlier]) for later, earlier in bucket["pairs"]], settings)
    return {"id": bucket["id"], "stamp": bucket["stamp"], "links": [asdict(link) for link in links]}


def _claim(member: Row) -> Claim:
    finding = member["finding"]
    return Claim(
        id=finding["id"],
        text=finding["claim"],
        quote=member["quote"],
        tier=Tier(finding["tier"]),
        gist=_GIST.validate_python(finding),
        # As its own document names it: the entity's name could come from a document that is later removed.
        subject=finding.get("subject"),
        document=member["document"],
        sha256=member["sha256"],
        kind=Kind(member["kind"]),
        date=member["date"],
        passage=member["passage"],
    )
