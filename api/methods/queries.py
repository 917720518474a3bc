"""The methods of `Evigraph` that run Cypher and saved reports, and take the graph elsewhere."""

import logging
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from pydantic import Field

from ...graph import export
from ...graph.browser.kit import BrowserKit, prepare
from ...graph.database import Row
from ...graph.free_cypher import Caps, read_subgraph, run_read_only
from ...graph.reports import library, running
from ...graph.reports.definition import Report
from ...graph.reports.library import LONGEST_REPORT
from ...graph.subgraphs import Subgraph
from ...graph.workspaces import unfinished_documents, unfinished_work
from ...insights.health import scores
from ..operation import EDITOR, OPERATOR, READER, Argument, operation
from ..schemas import Value, Words
from .base import Methods

if TYPE_CHECKING:
    from neomodel import NodeSet

    from ...graph.models import Node

logger = logging.getLogger(__name__)

ReportName = Annotated[str, Argument(most=100, example="contradictions")]
Cypher = Annotated[str, Argument("`$workspace` is bound.", most=LONGEST_REPORT, field="query")]
_SENT_PARAMETERS = Annotated[dict[Words, Value | list[Value] | None], Field(max_length=50)]
CypherParameters = Annotated[Mapping[str, Any] | None, Argument(schema=_SENT_PARAMETERS)]


class Queries(Methods):
    def query(self, cypher: str, parameters: Mapping[str, Any] | None = None) -> list[Row]:
        """Run read-only Cypher, with $workspace bound."""
        return list(self.iter_query(cypher, parameters))

    def iter_query(self, cypher: str, parameters: Mapping[str, Any] | None = None) -> Iterator[Row]:
        """Run read-only Cypher, and give its rows one at a time."""
        return run_read_only(self._graph, cypher, parameters or {})

    @operation(READER, "POST /query/graph", name="query_as_graph")
    def query_graph(self, cypher: Cypher, parameters: CypherParameters = None) -> Subgraph:
        """Run read-only Cypher, and give the nodes and relationships in its rows."""
        return read_subgraph(self._graph, cypher, parameters or {}, Caps())

    @operation(READER, "GET /reports")
    def reports(self) -> list[Report]:
        """List the saved reports, with their parameters. One whose default is null must be given."""
        return library.list_reports(self.settings)

    def report(self, name: str, /, **parameters: Any) -> list[Row]:
        """Run a saved report, and give its rows."""
        found = running.report_rows(self._graph, self._report_to_run(name), parameters, Caps())
        if found.truncated:
            logger.warning("These are the first %d rows. A higher limit gives the rest.", len(found.rows))
        return found.rows

    @operation(READER, "POST /reports/{name}/graph", name="run_report_as_graph")
    def report_graph(self, name: ReportName, /, **parameters: Any) -> Subgraph:
        """Run a report's graph form, and give its nodes and relationships."""
        return running.report_graph(self._graph, self._report_to_run(name), parameters, Caps())

    def report_cypher(self, name: str, /, **parameters: Any) -> str:
        """Give a report's query with its parameters written in, to paste into Neo4j Browser."""
        return self._for_browser(name, parameters, as_graph=False)

    def report_graph_cypher(self, name: str, /, **parameters: Any) -> str:
        """Give the query of a report's graph form, as `report_cypher` does that of its table."""
        return self._for_browser(name, parameters, as_graph=True)

    @operation(READER, "GET /reports/{name}", name="get_report")
    def report_definition(self, name: ReportName) -> Report:
        """Give a report's description, parameters and query."""
        return library.load_report(self.settings, name)

    @operation(EDITOR, "PUT /reports/{name}")
    def save_report(
        self,
        name: ReportName,
        text: Annotated[str, Argument("That of a .cypher file, with its comment.", most=LONGEST_REPORT)],
    ) -> Report:
        """Check a report and save it. Among several workspaces, a member's needs the operator's approval."""
        origin = "approved" if self._is_operator else "unapproved"
        return library.save_report(self._graph, self.settings, name, text, origin)

    def approve_report(self, report: Report) -> Report:
        """Let a member's report run among several workspaces. Read it first: it can see them all."""
        return library.approve_report(self.settings, report)

    @operation(EDITOR, "DELETE /reports/{name}", command="reports delete")
    def delete_report(self, name: ReportName) -> None:
        """Delete one of the workspace's own reports."""
        library.delete_report(self.settings, name)

    @operation(OPERATOR, command="export")
    def export(
        self,
        file: Annotated[str | Path, Argument("Such as graph.graphml, or graph.zip for CSV.")],
        format: Annotated[
            str | None, Argument("graphml or csv. By default, by the ending.", flags="--format")
        ] = None,
    ) -> None:
        """Write the workspace as GraphML, or as a ZIP file of nodes.csv and relationships.csv."""
        export.export(self._graph, Path(file).expanduser(), format, with_paths=self._is_operator)

    def browser(self) -> BrowserKit:
        """Start the server, and write Neo4j Browser's style sheet, favourites and guide."""
        return prepare(self._graph, self.settings)

    def nodes(self, model: "type[Node]") -> "NodeSet":
        """Give this workspace's nodes of one class of `evigraph.api.models`, as a neomodel node set."""
        from ...graph.models import bind

        bind(self._graph.database)
        return model.nodes.filter(workspace=self.settings.workspace)

    def _for_browser(self, name: str, given: Mapping[str, Any], as_graph: bool) -> str:
        report = self.report_definition(name)
        values = running.values_for(self._graph, report, given) if given else given
        return report.for_browser(self.settings.workspace, values, as_graph)

    def _report_to_run(self, name: str) -> Report:
        report = self.report_definition(name)
        if unfinished := unfinished_documents(self._graph) or unfinished_work(self._graph):
            logger.warning("The report may lack rows. %s", unfinished)
        scores.refresh_for(self._graph, self.settings, report.query)
        return report
