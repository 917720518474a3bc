"""The schema's version, and the numbered migrations that lead to it."""

from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock

from .. import cypher
from ..core import progress
from ..core.errors import DatabaseError
from ..core.home import make_private
from ..core.settings import Settings
from .database import Database, connect

MIGRATIONS = sorted((cypher.FOLDER / "migrations").glob("[0-9]*.cypher"))
VERSION = len(MIGRATIONS)
# The first release whose vector index can filter by workspace and takes our choice of quantisation.
FILTERED_VECTORS_SINCE = (2026, 6)
LABELS = (
    *("Workspace", "Decision", "Spelling", "Bucket", "Health", "Topic"),
    *("Member", "ApiKey", "Job", "JobOutcome", "Failure", "Research", "Matrix", "Cell"),
    *("Event", "AlertRule", "AlertRound", "Channel", "Alert", "Delivery", "DigestSchedule"),
    *("Document", "Passage", "Finding", "Citation", "Table", "Mention", "Statement"),
    *("Entity", "Person", "Organization", "Project", "Money", "Date"),
    *("Location", "Product", "CitedDocument", "Concept"),
)


@dataclass(frozen=True)
class Schema:
    version: int
    filtered_vectors: bool


def open_database(settings: Settings) -> Database:
    """Connected, and with the schema of this release."""
    make_private(settings.home)
    database = connect(settings)
    try:
        schema = read_schema(database)
        if schema is None or schema.version < VERSION:
            schema = _migrate(database, settings.home)
    except DatabaseError:
        database.close()
        raise
    database.filters_vectors = schema.filtered_vectors
    return database


def _migrate(database: Database, home: Path) -> Schema:
    """Run the migrations that are due. Each statement can be run twice, so a stopped one starts again."""
    with FileLock(home / "migration.lock"), progress.task("Setting up the database"):
        schema = read_schema(database) or _claim(database)
        if schema.version == 0:
            form = "filtered" if schema.filtered_vectors else "plain"
            database.run(cypher.load(f"migrations/vector_index_{form}"))
        for version, migration in enumerate(MIGRATIONS[schema.version :], start=schema.version + 1):
            _run(database, migration)
            database.run(cypher.load("schema/set_version"), version=version)
    return Schema(VERSION, schema.filtered_vectors)


def run_migrations_after(database: Database, version: int) -> None:
    """Migrate the nodes of that version that a restore has brought. The others are not changed by it."""
    for migration in MIGRATIONS[version:]:
        _run(database, migration)


def _run(database: Database, migration: Path) -> None:
    for statement in filter(str.strip, migration.read_text(encoding="utf-8").split(";\n")):
        database.run(statement)


def refuse_foreign_nodes(database: Database) -> None:
    labels = [row["label"] for row in database.run(cypher.load("schema/foreign_labels"), labels=LABELS)]
    if labels:
        raise DatabaseError(
            f"The database at {database.uri} has nodes that evigraph did not make, with labels that it uses: "
            f"{', '.join(labels)}. Give it a database of its own (NEO4J_DATABASE), or unset NEO4J_URI."
        )


def read_schema(database: Database) -> Schema | None:
    found = database.run(cypher.load("schema/read"))
    if found and found[0]["version"] > VERSION:
        raise DatabaseError(
            f"The database was written by a newer evigraph: its schema is version {found[0]['version']}, "
            f"and this release knows {VERSION}. Upgrade evigraph. Nothing was changed."
        )
    return Schema(**found[0]) if found else None


def _claim(database: Database) -> Schema:
    refuse_foreign_nodes(database)
    schema = Schema(0, database.version >= FILTERED_VECTORS_SINCE)
    database.run(cypher.load("schema/create"), filtered_vectors=schema.filtered_vectors)
    return schema
