"""The connection to Neo4j, and one workspace's view of it."""

import logging
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import Any, TypeVar

import neo4j
from neo4j import exceptions
from neo4j.api import BookmarkManager
from neo4j.graph import Node, Path, Relationship
from neo4j.time import Date, DateTime, Duration, Time
from neo4j.vector import Vector

from .. import cypher
from ..core.errors import DatabaseError
from ..core.ids import workspace_id
from ..core.settings import Settings
from .server.process import USERNAME, ManagedServer

OLDEST_SERVER = (5, 26)
SECONDS_OF_RETRIES = 30  # enough for a server to be restarted
RESTORING = "A restore of {workspace} is under way. If it was stopped, run `evigraph db restore` again."
INDEX_PROPERTIES = ("embedding", "multilingual_embedding", "indexed", "sketch")

Row = dict[str, Any]
T = TypeVar("T")
# While `rereading` runs: the state of each database from before its first query.
STATES_BEFORE: ContextVar[dict["Database", frozenset[str]]] = ContextVar("states_before")

# The driver logs each retry as a warning, and a retry that succeeds is no news.
logging.getLogger("neo4j").setLevel(logging.ERROR)


class Database:
    def __init__(self, uri: str, username: str, password: str, name: str) -> None:
        self.uri, self.name = uri, name
        self._last_state: frozenset[str] = frozenset()
        self.is_open = True
        self.filters_vectors = False  # known once the schema has been read
        try:
            self.driver = neo4j.GraphDatabase.driver(
                uri,
                auth=(username, password),
                connection_timeout=10,
                max_transaction_retry_time=SECONDS_OF_RETRIES,
                telemetry_disabled=True,
                notifications_min_severity="OFF",
            )
        except (exceptions.ConfigurationError, ValueError) as error:
            raise DatabaseError(f"NEO4J_URI should look like bolt://host:7687. {error}") from error
        try:
            with self.explained():
                self.agent = self.driver.get_server_info().agent
            self.version = supported_version(self.agent)
            self._bookmarks = self._leaders_bookmarks() if uri.lower().startswith("neo4j") else None
        except DatabaseError:
            self.close()
            raise

    def close(self) -> None:
        self.is_open = False
        self.driver.close()

    @contextmanager
    def session(self, **options: Any) -> Iterator[neo4j.Session]:
        options |= {"database": self.name, "bookmark_manager": self._bookmarks}
        STATES_BEFORE.get({}).setdefault(self, self._last_state)
        with self.explained(), self.driver.session(**options) as session:
            yield session
            self._last_state = session.last_bookmarks().raw_values or self._last_state

    def state(self) -> frozenset[str]:
        """Ask for the server's bookmark, which changes with every commit."""
        self.run("RETURN 1")
        return self._last_state

    def _leaders_bookmarks(self) -> BookmarkManager:
        """Shared by all sessions, so that no member of a cluster answers from before an earlier write.

        They start at the leader's, as that write may be another process's.
        """
        bookmarks = neo4j.GraphDatabase.bookmark_manager()
        with self.explained():
            self.driver.execute_query("RETURN 1", database_=self.name, bookmark_manager_=bookmarks)
        return bookmarks

    def run(self, query: str, **parameters: Any) -> list[Row]:
        """Run a query in a transaction of the server's making, as schema changes and batches need."""
        with self.session() as session:
            return rows(session.run(query, parameters))  # pyright: ignore[reportArgumentType]

    @contextmanager
    def explained(self) -> Iterator[None]:
        """Turn the driver's errors into ones that say what to do."""
        try:
            yield
        except exceptions.AuthError as error:
            raise DatabaseError(
                f"Neo4j at {self.uri} refuses the password. Check NEO4J_USERNAME and NEO4J_PASSWORD."
            ) from error
        except (exceptions.ServiceUnavailable, exceptions.SessionExpired) as error:
            raise DatabaseError(
                f"Neo4j at {self.uri} is unreachable. Check that it runs, and that this is its Bolt address. "
                "If it stopped just now, run this again: nothing that was finished is lost."
            ) from error
        except exceptions.Neo4jError as error:
            if error.code == "Neo.ClientError.Database.DatabaseNotFound":
                message = f"Neo4j at {self.uri} has no database called {self.name}. Check NEO4J_DATABASE."
                raise DatabaseError(message) from error
            raise DatabaseError(f"Neo4j at {self.uri} says: {error.message}") from error


def connect(settings: Settings) -> Database:
    """Connect to the user's server if there is one, else to the home's own, which is started if need be."""
    if settings.neo4j_uri:
        password = settings.neo4j_password.get_secret_value()
        return Database(settings.neo4j_uri, settings.neo4j_username, password, settings.neo4j_database)
    server = ManagedServer(settings)
    return Database(str(server.start().bolt), USERNAME, server.password(), "neo4j")


def supported_version(agent: str) -> tuple[int, ...]:
    """Read the version from a greeting such as Neo4j/5.26.3, and refuse one that is too old."""
    version = tuple(int(number) for number in re.findall(r"\d+", agent.partition("/")[2])[:2])
    if version < OLDEST_SERVER:
        raise DatabaseError(
            f"The server is {agent}, and evigraph needs Neo4j 5.26 or later. "
            "Upgrade it, or unset NEO4J_URI to let evigraph run its own."
        )
    return version


@dataclass(frozen=True)
class Transaction:
    """Runs the queries of the cypher folder by name, with $workspace bound."""

    _transaction: neo4j.ManagedTransaction | neo4j.Session
    workspace: str

    def run(self, name: str, /, **parameters: Any) -> list[Row]:
        query: Any = cypher.load(name)
        try:
            return rows(self._transaction.run(query, parameters, workspace=self.workspace))
        except exceptions.TransientError as error:
            # Classed as transient, so the driver would retry it, though no wait can cure it.
            if "OutOfMemory" in (error.code or ""):
                raise DatabaseError(
                    "Neo4j ran out of memory. Raise its heap (EVIGRAPH_SERVER_HEAP)."
                ) from error
            raise

    def column(self, name: str, /, **parameters: Any) -> list[Any]:
        return [value for row in self.run(name, **parameters) for value in row.values()]


@dataclass(frozen=True)
class Graph:
    """One workspace. Work given to `reading` or `writing` may be retried, so it must do nothing else."""

    database: Database
    workspace: str
    # Called before each `writing`, which it can refuse by raising.
    guard: Callable[[], None] = field(default=lambda: None, compare=False)

    def read(self, name: str, /, **parameters: Any) -> list[Row]:
        """Tried first in a transaction of the server's making, which takes one round trip and not three."""
        with self.database.session(default_access_mode=neo4j.READ_ACCESS) as session:
            try:
                return Transaction(session, self.workspace).run(name, **parameters)
            except (exceptions.DriverError, exceptions.Neo4jError) as error:
                if not error.is_retryable():
                    raise
        return self.reading(lambda transaction: transaction.run(name, **parameters))

    def record(self, name: str, /, **parameters: Any) -> list[Row]:
        """Write to members or jobs. Unlike `writing`, it does not wait its turn behind a long ingest."""
        return self.recording(lambda transaction: transaction.run(name, **parameters))

    def recording(self, work: Callable[[Transaction], T]) -> T:
        """Write as `record` does, with several queries that land together."""
        with self.database.session() as session:
            return session.execute_write(lambda raw: work(Transaction(raw, self.workspace)))

    def reading(self, work: Callable[[Transaction], T]) -> T:
        with self.database.session() as session:
            return session.execute_read(lambda raw: work(Transaction(raw, self.workspace)))

    def writing(self, work: Callable[[Transaction], T], *, during_rebuild: bool = False) -> T:
        """Writers of a workspace take turns, by first writing to its node. That rules out deadlocks."""

        def in_turn(raw: neo4j.ManagedTransaction) -> T:
            transaction = Transaction(raw, self.workspace)
            [state] = transaction.run("workspaces/lock", id=workspace_id(self.workspace))
            self.guard()
            if state["restoring"] and not during_rebuild:
                raise DatabaseError(RESTORING.format(workspace=self.workspace))
            if state["rebuilding"] and not during_rebuild:
                raise DatabaseError(
                    f"A rebuild of {self.workspace} is under way. If it was stopped, run `evigraph rebuild`."
                )
            return work(transaction)

        with self.database.session() as session:
            return session.execute_write(in_turn)


def rows(result: neo4j.Result) -> list[Row]:
    keys = result.keys()
    return [{key: plain(value) for key, value in zip(keys, record, strict=True)} for record in result]


def plain(value: Any) -> Any:
    """The driver's values as Python's own. A node is its properties, less those that only serve an index."""
    if value is None or isinstance(value, str | int | float):  # nearly all, and the checks below are slow
        return value
    if isinstance(value, list):
        return value if value and isinstance(value[0], float) else [plain(item) for item in value]
    if isinstance(value, dict):
        return {key: plain(item) for key, item in value.items()}
    if isinstance(value, Node):
        return {key: plain(item) for key, item in value.items() if key not in INDEX_PROPERTIES}
    if isinstance(value, Relationship):
        return {"type": value.type, **plain(dict(value))}
    if isinstance(value, Path):
        return {"nodes": plain(list(value.nodes)), "relationships": plain(list(value.relationships))}
    if isinstance(value, Date | DateTime | Time | Vector):
        return value.to_native()
    return value.iso_format() if isinstance(value, Duration) else value
