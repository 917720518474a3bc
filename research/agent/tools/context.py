"""What a tool is, and what it works on."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from pydantic import BaseModel, ConfigDict

from ....core.errors import NotFoundError, UsageError
from ....core.settings import Settings
from ....graph.database import Graph
from ....graph.documents import catalogue
from ....graph.documents.catalogue import DocumentSummary, Filters
from ....graph.exploration.evidence import Evidence
from ...answers.quotes import quote_at
from ...answers.results import Quote
from ...retrieval.index import Index
from ...retrieval.search import open_index

# JSON, but for its quotes, which are `Quote` objects. What stands beside a quote is what that quote shows.
Result = dict[str, Any]


class Arguments(BaseModel):
    """A subclass's docstring describes its tool, to the model and to people."""

    model_config = ConfigDict(extra="forbid", coerce_numbers_to_str=True)


@dataclass(frozen=True)
class ToolContext:
    graph: Graph
    settings: Settings
    filters: Filters
    may_query: bool  # with Cypher of the caller's own, which can see every workspace
    before_report: Callable[[str], None] = lambda query: None  # brings what its Cypher reads up to date
    is_member: bool = False  # whose Cypher may read only the documents
    is_admin: bool = False

    @cached_property
    def index(self) -> Index:
        return open_index(self.graph, self.settings, self.filters)

    def document(self, reference: str) -> DocumentSummary:
        """Find a document by id, key, name or title. No error shows a path on the server."""
        allowed = catalogue.summaries(self.graph, self.index.documents)
        found = [each for each in allowed if reference in (each.id, each.key, each.name, each.path)]
        found = found or [each for each in allowed if each.title.casefold() == reference.casefold()]
        if not found:
            raise NotFoundError(f"There is no document {reference}. A search gives the documents' names.")
        if len(found) > 1:
            candidates = ", ".join(f"{each.id} ({each.path})" for each in found)
            raise UsageError(f"{len(found)} documents are called {reference}. Give an id: {candidates}.")
        return found[0]

    def quotes(self, evidence: Iterable[Evidence]) -> list[Quote]:
        """Turn evidence into quotes, without those that the filters exclude."""
        return self.quotes_at((each.passage, each.start, each.end) for each in evidence)

    def quotes_at(self, places: Iterable[tuple[str, int, int]]) -> list[Quote]:
        wanted, allowed = list(places), self.index.documents
        passages = {
            each.id: each
            for each in self.index.passages(id for id, _, _ in wanted)
            if allowed is None or each.document_id in allowed
        }
        return [quote_at(passages[id], start, end) for id, start, end in wanted if id in passages]


@dataclass(frozen=True)
class Tool:
    name: str
    arguments: type[Arguments]
    run: Callable[[ToolContext, Any], Result]
    is_offered: Callable[[ToolContext], bool] = lambda context: True
