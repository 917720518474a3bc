"""The Python object. Each verb of the command line is a method here."""

import datetime
import logging
import threading
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from ..core.errors import UsageError
from ..core.settings import load_settings
from ..graph import control, derived
from ..graph.checkup import Check, check_up
from ..graph.crossref.pending import cross_reference_again
from ..graph.database import Database, Graph, Row
from ..graph.documents import catalogue
from ..graph.documents.catalogue import DocumentDetails, DocumentSummary, Filters
from ..graph.documents.tags import set_tags
from ..graph.free_cypher import run_read_only
from ..graph.reports.definition import Report, list_reports, load_report
from ..graph.schema import open_database
from ..graph.server.process import ServerStatus
from ..graph.workspaces import WorkspaceSummary, list_workspaces, unfinished_work
from ..ingest.pipeline import IngestOptions, Outcome, ingest
from ..ingest.preview import Preview, preview
from ..ingest.removal import remove_documents, remove_workspace
from ..ingest.sources.uploads import Upload
from ..providers.gemini.ledger import Ledger, Spending
from ..research.answers.ask import ask
from ..research.answers.results import Answer
from ..research.retrieval.results import Hit, Mode
from ..research.retrieval.search import search
from .exploring import Exploring
from .team import Team

if TYPE_CHECKING:
    from neomodel import NodeSet

    from ..graph.models import Node

logger = logging.getLogger(__name__)


class Evigraph(Exploring, Team):
    """One workspace. It connects, and starts the managed server, when a method first needs the graph."""

    def __init__(self, workspace: str | None = None, **settings: Any) -> None:
        """Each setting can be given by its name in lower case, without EVIGRAPH_."""
        self.settings = load_settings(workspace=workspace, **settings)
        self._database: Database | None = None
        self._connecting = threading.Lock()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Disconnect. The managed server keeps running."""
        if self._database:
            self._database.close()
            self._database = None

    @property
    def _graph(self) -> Graph:
        with self._connecting:
            self._database = self._database or open_database(self.settings)
            return Graph(self._database, self.settings.workspace)

    # Documents

    def ingest(
        self,
        *sources: str | Path | Upload,
        exclude: Sequence[str] = (),
        force: bool = False,
        dry_run: bool = False,
        password: str | None = None,
        yes: bool = False,
        max_cost: float | None = None,
        on_outcome: Callable[[Outcome], None] = lambda outcome: None,
    ) -> list[Outcome]:
        """Read files and folders into the graph. A file that fails is an outcome, and raises nothing.

        With Gemini, `yes` agrees that this workspace's text goes to Google, and `max_cost` is in US dollars.
        """
        options = IngestOptions(_several(exclude), force, dry_run, password, yes=yes, max_cost=max_cost)
        outcomes = []
        for outcome in ingest(self._graph, self.settings, sources, options):
            on_outcome(outcome)
            outcomes.append(outcome)
        return outcomes

    def extract(
        self,
        *files: str | Path,
        password: str | None = None,
        yes: bool = False,
        max_cost: float | None = None,
    ) -> Iterator[Preview]:
        """What would be ingested, in order. Needs no database."""
        return preview(files, self.settings, password, yes, max_cost)

    def documents(self) -> list[DocumentSummary]:
        return catalogue.summaries(self._graph)

    def document(self, document: str | Path) -> DocumentDetails:
        """Here and below, a document is given by its id, key, name or path."""
        return catalogue.details(self._graph, str(document))

    def tag(
        self, document: str | Path, add: Sequence[str] = (), remove: Sequence[str] = ()
    ) -> DocumentSummary:
        found = catalogue.find_one(self._graph, str(document))
        set_tags(self._graph, found.key, _several(add), _several(remove))
        return catalogue.summaries(self._graph, [found.id])[0]

    def remove(self, *documents: str | Path) -> list[Outcome]:
        """Leave the graph as if these had never been ingested. If one is not found, none is removed."""
        found = catalogue.find(self._graph, [str(document) for document in documents])
        remove_documents(self._graph, self.settings, found)
        cross_reference_again(self._graph, self.settings)
        return [Outcome(each.name, each.key, "removed") for each in found]

    def rebuild(self) -> None:
        """Compute entities, relationships and cross-references afresh from what the documents state."""
        derived.rebuild(self._graph)
        cross_reference_again(self._graph, self.settings)

    # Questions

    def search(
        self,
        query: str,
        k: int = 5,
        *,
        mode: str = "graph",
        documents: Sequence[str] = (),
        folder: str | Path | None = None,
        tag: str | None = None,
        kind: str | None = None,
        since: datetime.date | None = None,
    ) -> list[Hit]:
        if mode not in list(Mode):
            raise UsageError(f"There is no search mode {mode}. The modes are {', '.join(Mode)}.")
        filters = Filters(_several(documents), folder, tag, kind, since)
        return search(self._graph, self.settings, query, k, Mode(mode), filters)

    def ask(
        self,
        question: str,
        *,
        documents: Sequence[str] = (),
        folder: str | Path | None = None,
        tag: str | None = None,
        kind: str | None = None,
        since: datetime.date | None = None,
    ) -> Answer:
        return ask(
            self._graph, self.settings, question, Filters(_several(documents), folder, tag, kind, since)
        )

    # Cypher

    def query(self, cypher: str, parameters: Mapping[str, Any] | None = None) -> list[Row]:
        """Read-only Cypher, with $workspace bound."""
        return list(self.iter_query(cypher, parameters))

    def iter_query(self, cypher: str, parameters: Mapping[str, Any] | None = None) -> Iterator[Row]:
        """As `query`, one row at a time."""
        return run_read_only(self._graph, cypher, parameters or {})

    def reports(self) -> list[Report]:
        return list_reports()

    def report(self, name: str, /, **parameters: Any) -> list[Row]:
        report = load_report(name)
        if unfinished := unfinished_work(self._graph):
            logger.warning("The report may lack rows. %s", unfinished)
        return self.query(report.query, report.bind(parameters))

    def report_cypher(self, name: str, /, **parameters: Any) -> str:
        """The report's query with its parameters written in, to paste into Neo4j Browser."""
        return load_report(name).for_browser(self.settings.workspace, parameters)

    def nodes(self, model: "type[Node]") -> "NodeSet":
        """This workspace's nodes of one class of `evigraph.api.models`, as a neomodel node set."""
        from ..graph.models import bind

        bind(self._graph.database)
        return model.nodes.filter(workspace=self.settings.workspace)

    # The installation

    def workspaces(self) -> list[WorkspaceSummary]:
        return list_workspaces(self._graph)

    def delete_workspace(self, name: str) -> None:
        """With its decisions, stored files and cached model output."""
        remove_workspace(Graph(self._graph.database, name), self.settings)

    def db_start(self) -> ServerStatus:
        return control.start(self.settings)

    def db_stop(self) -> bool:
        """False if it was not running."""
        self.close()
        return control.stop(self.settings)

    def db_status(self) -> ServerStatus:
        return control.status(self.settings)

    def costs(self) -> list[Spending]:
        """This workspace's calls to Gemini, by purpose and model. Needs no database."""
        return Ledger(self.settings.home, self.settings.workspace).totals()

    def doctor(self) -> list[Check]:
        return list(check_up(self.settings))


def _several(values: Sequence[str]) -> Sequence[str]:
    """One string is a sequence too, but nobody means its letters."""
    return [values] if isinstance(values, str) else values
