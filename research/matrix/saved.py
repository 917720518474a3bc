"""Saved matrices. The plan is kept, and the cells in the graph follow the documents."""

import logging
from collections.abc import Iterator
from dataclasses import asdict, dataclass, replace

from pydantic import TypeAdapter

from ...core.errors import EvigraphError, NotFoundError, UsageError
from ...core.ids import document_id, make_id
from ...core.settings import Settings
from ...core.text import shortened
from ...graph.database import Graph, Row, Transaction
from ...graph.documents.catalogue import find, find_one, resolved
from ..retrieval.index import Index
from .building import Built, Plan, build
from .results import NOT_FOUND, Matrix

logger = logging.getLogger(__name__)
LONGEST_NAME = 100
_PLAN = TypeAdapter(Plan)


@dataclass(frozen=True)
class SavedMatrix:
    name: str
    title: str
    rows: int
    columns: int


def list_saved(graph: Graph) -> list[SavedMatrix]:
    rows = graph.read("matrix/list", id=None)
    return [SavedMatrix(row["name"], row["title"], row["rows"], row["columns"]) for row in rows]


def save(graph: Graph, name: str, plan: Plan) -> None:
    """Store the plan. Its documents are kept by their keys, as a name may come to mean another."""
    if not 0 < len(name.strip()) <= LONGEST_NAME or not name.isprintable() or "/" in name:
        raise UsageError(f"A matrix's name has from 1 to {LONGEST_NAME} printable characters, and no slash.")
    filters = replace(
        plan.filters,
        documents=[each.key for each in find(graph, plan.filters.documents)]
        if plan.filters.documents
        else [],
        folder=plan.filters.folder and resolved(plan.filters.folder),
    )
    kept = Plan(plan.template, filters, plan.regulation and find_one(graph, plan.regulation).key)
    saved = {"name": name.strip(), "title": plan.template.title, "plan": _PLAN.dump_json(kept).decode()}
    graph.writing(lambda transaction: transaction.run("matrix/save", id=_id(graph, name), **saved))


def open_saved(
    graph: Graph, settings: Settings, name: str, max_cost: float | None = None, seconds: float | None = None
) -> Matrix:
    """Brings its cells up to date first."""
    row = _row(graph, name)
    plan = _without_the_removed(graph, _PLAN.validate_json(row["plan"]))
    built = (
        build(graph, settings, plan, max_cost, seconds) if plan else Built(Matrix(row["title"], []), [], ())
    )
    id = _id(graph, name)
    cells = {
        each["properties"]["id"]: each for each in _stored_cells(Index(graph, settings, None), id, built)
    }

    def swap(transaction: Transaction) -> None:
        kept = set(transaction.column("matrix/keep_cells", id=id, cells=list(cells)))
        transaction.run(
            "matrix/create_cells", id=id, cells=[cells[each] for each in cells if each not in kept]
        )

    graph.writing(swap)
    return replace(built.matrix, name=row["name"])


def refresh_saved(graph: Graph, settings: Settings, seconds: float | None = None) -> None:
    """Update the saved matrices after a change. That change is done, so a failure here only warns."""
    for each in list_saved(graph):
        try:
            open_saved(graph, settings, each.name, seconds=seconds)
        except EvigraphError as error:
            logger.warning("The matrix %s is not up to date. %s", each.name, error)


def delete_saved(graph: Graph, name: str) -> None:
    _row(graph, name)

    def delete(transaction: Transaction) -> None:
        transaction.run("matrix/keep_cells", id=_id(graph, name), cells=[])
        transaction.run("matrix/delete", id=_id(graph, name))

    graph.writing(delete)


def _id(graph: Graph, name: str) -> str:
    return make_id(graph.workspace, "matrix", name.strip().casefold())


def _row(graph: Graph, name: str) -> Row:
    for row in graph.read("matrix/list", id=_id(graph, name)):
        return row
    raise NotFoundError(f"No matrix is saved as {name}.")


def _without_the_removed(graph: Graph, plan: Plan) -> Plan | None:
    """Drop removed documents from a plan. None if its regulation has gone, or all that it names."""
    named = [*plan.filters.documents, *filter(None, [plan.regulation])]
    ids = {key: document_id(graph.workspace, key) for key in named}
    held = {row["id"] for row in graph.read("documents/checksums", ids=list(ids.values()))}
    documents = [key for key in plan.filters.documents if ids[key] in held]
    if (plan.regulation and ids[plan.regulation] not in held) or (plan.filters.documents and not documents):
        return None
    return replace(plan, filters=replace(plan.filters, documents=documents))


def _stored_cells(index: Index, matrix: str, built: Built) -> Iterator[Row]:
    """Make the cells' rows. An id comes from all that a cell says, so an unchanged one is not written."""
    cited = index.passages(quote.passage for cell in built.matrix.cells for quote in cell.citations)
    passages = {each.id: each for each in cited}
    for subject, row in zip(built.subjects, built.matrix.rows, strict=False):
        sources = [{"id": each.id, "sha256": each.sha256} for each in (*subject.sources, *built.regulation)]
        for position, cell in enumerate(row):
            id = make_id(matrix, position, str(asdict(cell)), str(subject), str(built.regulation))
            said = ("question", "answer", "value_type", "unit", "confidence", "odd", "review")
            properties = {name: getattr(cell, name) for name in said} | {
                "id": id,
                "name": shortened(cell.answer or NOT_FOUND),
                "document": cell.document_id,
                "position": position,
                "value": cell.typed,
            }
            quotes = [
                passages[quote.passage].cited(make_id(id, rank), quote.start, quote.end)
                for rank, quote in enumerate(cell.citations)
                if quote.passage in passages
            ]
            yield {"properties": properties, "sources": sources, "quotes": quotes}
