"""Writes the records of a backup, in batches. Until all are there, their workspaces refuse other writers."""

import json
import sqlite3
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing

from ... import cypher
from ...core import progress
from ...core.batches import batched
from ..database import Database, Graph, Row
from ..schema import run_migrations_after
from .dumping import identified
from .records import VECTORS, Record

NODES_AT_A_TIME = 1000
RELATIONSHIPS_AT_A_TIME = 5000


def begin_restore(database: Database, workspaces: Sequence[str]) -> None:
    """Marks them, and deletes whatever they hold."""
    database.run(cypher.load("backup/begin_restore"), workspaces=identified(workspaces))
    database.run(cypher.load("backup/clear"), workspaces=workspaces)


def finish_restore(database: Database, workspaces: Sequence[str], schema: int) -> None:
    """Migrate the restored records from the version `schema`, and open their workspaces."""
    run_migrations_after(database, schema)
    database.run(cypher.load("backup/finish_restore"), workspaces=workspaces)


def load(database: Database, records: Callable[[], Iterator[Record]], task: progress.Task) -> None:
    """Write records to the database, in two passes: the nodes, and then their relationships."""
    graph = Graph(database, "")
    # Without a name, SQLite makes a temporary file. Millions of ids would not be small in memory.
    with closing(sqlite3.connect("")) as places:
        places.execute("CREATE TABLE places (ref TEXT PRIMARY KEY, element TEXT) WITHOUT ROWID")
        for batch in batched(records(), NODES_AT_A_TIME):
            places.executemany("INSERT INTO places VALUES (:ref, :element)", _create_nodes(graph, batch))
            task.advance(len(batch))
        relationships = ({"start": each.ref, **vars(link)} for each in records() for link in each.links)
        for batch in batched(relationships, RELATIONSHIPS_AT_A_TIME):
            graph.record("backup/create_relationships", rows=_placed(places, batch))
            task.advance(len(batch))


def _create_nodes(graph: Graph, records: list[Record]) -> list[Row]:
    workspaces = [_row(each) for each in records if "Workspace" in each.labels]
    others = [_row(each) for each in records if "Workspace" not in each.labels]
    created = graph.record("backup/create_nodes", rows=others)
    return created + (graph.record("backup/set_workspaces", rows=workspaces) if workspaces else [])


def _row(record: Record) -> Row:
    properties = dict(record.properties)
    vectors = {name: properties.pop(name) for name in VECTORS if isinstance(properties.get(name), list)}
    return {"ref": record.ref, "labels": record.labels, "properties": properties, "vectors": vectors}


def _placed(places: sqlite3.Connection, relationships: list[Row]) -> list[Row]:
    """Look up the ends of relationships. One to a key or job that the backup missed is dropped."""
    refs = json.dumps([row[end] for row in relationships for end in ("start", "end")])
    found = dict(places.execute("SELECT * FROM places WHERE ref IN (SELECT value FROM json_each(?))", [refs]))
    return [
        row | {"start": found[row["start"]], "end": found[row["end"]]}
        for row in relationships
        if row["end"] in found
    ]
