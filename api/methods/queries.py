"""The methods of `Evigraph` that run Cypher and saved reports, and take the graph elsewhere."""

import logging
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ...graph import export
from ...graph.browser.kit import BrowserKit, prepare
from ...graph.database import Row
from ...graph.free_cypher import Caps, read_subgraph, run_read_only
from ...graph.reports import library, running
from ...graph.reports.definition import Report
from ...graph.subgraphs import Subgraph
from ...graph.workspaces import unfinished_documents, unfinished_work
from ...insights.health import scores
from .base import Methods

if TYPE_CHECKING:
    from neomodel import NodeSet

    from ...graph.models import Node

logger = logging.getLogger(__name__)


class Queries(Methods):
    def query(self, cypher: str, parameters: Mapping[str, Any] | None = None) -> list[Row]:
        """Read-only Cypher, with $workspace bound."""
        return list(self.iter_query(cypher, parameters))

    def iter_query(self, cypher: str, parameters: Mapping[str, Any] | None = None) -> Iterator[Row]:
        """As `query`, one row at a time."""
        return run_read_only(self._graph, cypher, parameters or {})

    def query_graph(self, cypher: str, parameters: Mapping[str, Any] | None = None) -> Subgraph:
        """As `query`, but the nodes and relationships in its rows."""
        return read_subgraph(self._graph, cypher, parameters or {}, Caps())

    def reports(self) -> list[Report]:
        return library.list_reports(self.settings)

    def report(self, name: str, /, **parameters: Any) -> list[Row]:
        found = running.report_rows(self._graph, self._report_to_run(name), parameters, Caps())
        if found.truncated:
            logger.warning("These are the first %d rows. A higher limit gives the rest.", len(found.rows))
        return found.rows

    def report_graph(self, name: str, /, **parameters: Any) -> Subgraph:
        return running.report_graph(self._graph, self._report_to_run(name), parameters, Caps())

    def report_cypher(self, name: str, /, **parameters: Any) -> str:
        """The report's query with its parameters written in, to paste into Neo4j Browser."""
        return self.report_definition(name).for_browser(self.settings.workspace, parameters)

    def report_graph_cypher(self, name: str, /, **parameters: Any) -> str:
        """As `report_cypher`, for its graph form."""
        return self.report_definition(name).for_browser(self.settings.workspace, parameters, as_graph=True)

    def report_definition(self, name: str) -> Report:
        return library.load_report(self.settings, name)

    def save_report(self, name: str, text: str) -> Report:
        """`text` is that of a .cypher file. It is checked first, and replaces one of the same name."""
        origin = "approved" if self._is_operator else "unapproved"
        return library.save_report(self._graph, self.settings, name, text, origin)

    def approve_report(self, report: Report) -> Report:
        """Let a member's report run among several workspaces. Read it first: it can see them all."""
        return library.approve_report(self.settings, report)

    def delete_report(self, name: str) -> None:
        library.delete_report(self.settings, name)

    def export(self, file: str | Path, format: str | None = None) -> None:
        """`graphml`, or `csv`: a ZIP file of nodes.csv and relationships.csv. By default, by its ending."""
        export.export(self._graph, Path(file).expanduser(), format, with_paths=self._is_operator)

    def browser(self) -> BrowserKit:
        """Start the server, and write Neo4j Browser's style sheet, favourites and guide."""
        return prepare(self._graph, self.settings)

    def nodes(self, model: "type[Node]") -> "NodeSet":
        """This workspace's nodes of one class of `evigraph.api.models`, as a neomodel node set."""
        from ...graph.models import bind

        bind(self._graph.database)
        return model.nodes.filter(workspace=self.settings.workspace)

    def _report_to_run(self, name: str) -> Report:
        report = self.report_definition(name)
        if unfinished := unfinished_documents(self._graph) or unfinished_work(self._graph):
            logger.warning("The report may lack rows. %s", unfinished)
        scores.refresh_for(self._graph, self.settings, report.query)
        return report
