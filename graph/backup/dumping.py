"""Reads workspaces while they stand still."""

from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from typing import Any

import neo4j

from ... import cypher
from ...core import progress
from ...core.ids import workspace_id
from ..database import Database
from ..schema import LABELS
from .records import Link, Record


def present_workspaces(database: Database) -> dict[str, bool]:
    """List the workspaces, each with whether a restore of it is unfinished."""
    rows = database.run(cypher.load("backup/workspaces"), labels=LABELS)
    return {row["name"]: row["is_restoring"] for row in rows}


def identified(workspaces: Sequence[str]) -> list[dict[str, str]]:
    return [{"id": workspace_id(name), "name": name} for name in sorted(workspaces)]


@contextmanager
def held_still(database: Database, workspaces: Sequence[str]) -> Iterator[Iterator[Record]]:
    """Read the workspaces' nodes. Neo4j has no snapshots, so writers wait until the block ends."""
    with database.session() as session, closing(session.begin_transaction()) as transaction:
        hold: Any = cypher.load("backup/hold")
        with progress.task("Waiting for the writers"):
            transaction.run(hold, workspaces=identified(workspaces)).consume()
        yield _records(transaction, workspaces)


def _records(transaction: neo4j.Transaction, workspaces: Sequence[str]) -> Iterator[Record]:
    query: Any = cypher.load("backup/nodes")
    for ref, labels, properties, relationships in transaction.run(query, workspaces=workspaces):
        links = [Link(type, _short(end), own) for type, end, own in relationships]
        yield Record(_short(ref), labels, properties, links)


def _short(element_id: str) -> str:
    """Shorten an element id. All before its last colon is the same throughout a database."""
    return element_id.rpartition(":")[2]
