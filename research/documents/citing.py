"""Numbers a report's citations."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from ...graph.database import Graph
from ...graph.exploration.evidence import Evidence
from .report import Citation, Statement


class Citations:
    """Numbers a report's citations. A place has one number, however often it is cited."""

    def __init__(self) -> None:
        self._numbers: dict[object, int] = {}
        self.listed: list[Citation] = []
        self.evidence: dict[int, Evidence] = {}

    def cite(self, *evidence: Evidence) -> list[int]:
        return list(dict.fromkeys(map(self._number, evidence)))

    def quoting(self, evidence: Evidence) -> Statement:
        return Statement(evidence.quote, self.cite(evidence))

    def cite_picture(self, citation: Citation) -> int:
        return self._added(citation, citation)

    def documents(self, numbers: Iterable[int]) -> list[str]:
        return list(dict.fromkeys(self.listed[number - 1].document for number in numbers))

    def with_elements(self, graph: Graph) -> list[Citation]:
        """List the citations, and give each quote from a table or a caption its element, such as Table 3."""
        places = [{"number": n, "passage": e.passage, "start": e.start} for n, e in self.evidence.items()]
        elements = {row["number"]: row["element"] for row in graph.read("research/elements", places=places)}
        return [replace(each, element=elements.get(n, each.element)) for n, each in enumerate(self.listed, 1)]

    def _number(self, found: Evidence) -> int:
        citation = Citation(
            found.document, found.document_id, found.page, found.section, None, found.quote, found.model_read
        )
        number = self._added((found.passage, found.start, found.end), citation)
        self.evidence[number] = found
        return number

    def _added(self, place: object, citation: Citation) -> int:
        if place not in self._numbers:
            self.listed.append(citation)
            self._numbers[place] = len(self.listed)
        return self._numbers[place]


def renumbered(report: dict[str, Any], order: list[int]) -> dict[str, Any]:
    """The report, as plain values, with only the citations in `order`, and numbered in that order."""
    new = {old: number for number, old in enumerate(order, start=1)}

    def changed(value: Any, name: str = "") -> Any:
        if name in ("citations", "supporting", "contradicting") and isinstance(value, list):
            return sorted(new[old] for old in value if old in new)
        if isinstance(value, dict):
            return {key: changed(each, key) for key, each in value.items()}
        return [changed(each) for each in value] if isinstance(value, list) else value

    kept = [report["citations"][old - 1] for old in order]
    return changed(report | {"citations": []}) | {"citations": kept}
