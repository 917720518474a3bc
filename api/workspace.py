"""A workspace as a server's members see it: one of many, on one connection."""

import dataclasses
import threading
from collections.abc import Mapping
from dataclasses import replace
from typing import Annotated, Any

from ..core.errors import ForbiddenError
from ..core.ids import document_id
from ..core.settings import Settings
from ..graph.database import Database, Graph
from ..graph.export import PATH_PROPERTIES
from ..graph.free_cypher import Caps, Rows, read_rows, read_subgraph
from ..graph.paging import MOST_ROWS
from ..graph.reports import running
from ..graph.reports.definition import Report
from ..graph.reports.library import is_confined, require_approved
from ..graph.subgraphs import Subgraph
from ..graph.workspaces.members import Member, Role
from ..graph.workspaces.researches import NOBODY, Viewer
from ..insights.health import scores
from .arguments import Parameters
from .methods.combined import AllMethods
from .methods.queries import Cypher, CypherParameters, ReportName
from .operation import READER, Argument, operation


class Workspace(AllMethods):
    _is_operator = False
    _viewer = NOBODY

    def __init__(self, database: Database, settings: Settings, name: str) -> None:
        self.settings = settings.model_copy(update={"workspace": name})
        self.graph = Graph(database, name)
        self._database = database
        self._connecting = threading.Lock()
        self._caps = Caps(MOST_ROWS, settings.query_seconds, documents_only=True)

    def seen_by(self, member: Member) -> "Workspace":
        """Give the same workspace, with that member's private research and rights."""
        theirs = Workspace(self.graph.database, self.settings, self.graph.workspace)
        theirs._viewer = Viewer(member.name, member.role is Role.ADMIN)
        return theirs

    def close(self) -> None:
        """Do nothing: the connection is the server's, and stays open."""

    @operation(READER, "POST /query", name="query")
    def query_rows(self, cypher: Cypher, parameters: CypherParameters = None) -> Rows:
        """Run read-only Cypher, on a server with one workspace. Its time and rows are capped."""
        self._require_may_query()
        return read_rows(self.graph, cypher, parameters or {}, self._caps)

    def query_graph(self, cypher: str, parameters: Mapping[str, Any] | None = None) -> Subgraph:
        self._require_may_query()
        return read_subgraph(self.graph, cypher, parameters or {}, self._caps)

    @operation(READER, "POST /reports/{name}/run", name="run_report")
    def report_rows(
        self,
        name: ReportName,
        parameters: Parameters = None,
        most: Annotated[int, Argument(is_local=True)] = MOST_ROWS,
    ) -> Rows:
        """Run a saved report, and give its rows. `truncated` says whether it had more than the cap."""
        report = self._report_to_run(name)
        caps = replace(self._caps_for(report), rows=most)
        return running.report_rows(self.graph, report, parameters or {}, caps)

    def report_graph(self, name: str, /, **parameters: Any) -> Subgraph:
        report = self._report_to_run(name)
        found = running.report_graph(self.graph, report, parameters, self._caps_for(report))
        nodes = [replace(node, properties=_without_paths(node.properties)) for node in found.nodes]
        return replace(found, nodes=nodes)

    def _report_to_run(self, name: str) -> Report:
        report = self.report_definition(name)
        if not self._may_query():
            require_approved(report)
        scores.refresh_for(self.graph, self.settings, report.query)
        return report

    def _caps_for(self, report: Report) -> Caps:
        return replace(self._caps, documents_only=is_confined(report, self._viewer.is_admin))

    def _require_may_query(self) -> None:
        if not self._may_query():
            raise ForbiddenError(
                "The server has several workspaces, and a query could see them all. "
                "Save it as a report, which runs once the operator has approved it."
            )


def with_ids(result: Any, workspace: Workspace) -> Any:
    """Turn a result into plain values, with each document's id in place of its key, a path on the server."""
    if isinstance(result, list | tuple):
        return [with_ids(each, workspace) for each in result]
    if isinstance(result, dict):
        return {name: with_ids(value, workspace) for name, value in result.items()}
    if not dataclasses.is_dataclass(result):
        return result
    fields = {
        field.name: with_ids(getattr(result, field.name), workspace) for field in dataclasses.fields(result)
    }
    if "key" in fields:
        fields["document_id"] = document_id(workspace.graph.workspace, fields.pop("key"))
    return fields


def _without_paths(properties: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in properties.items() if name not in PATH_PROPERTIES}
