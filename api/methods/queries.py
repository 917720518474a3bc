"""The methods of `Evigraph` that run Cypher and saved reports."""

import logging
from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, Any

from ...graph.database import Row
from ...graph.free_cypher import run_read_only
from ...graph.reports.definition import Report, list_reports, load_report
from ...graph.workspaces import unfinished_work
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
        from ...graph.models import bind

        bind(self._graph.database)
        return model.nodes.filter(workspace=self.settings.workspace)
