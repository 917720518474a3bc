"""What people say of a cell. Kept by the document's key and the question, it holds in every matrix."""

from dataclasses import replace

from ...core.errors import UsageError
from ...core.ids import make_id
from ...graph.database import Graph, Row
from .columns import LONGEST_QUESTION
from .results import NOT_FOUND, Cell
from .rows import Source
from .values import value_of


def decide(graph: Graph, cell: Cell, answer: str | None) -> None:
    """Corrects the cell to `answer`, or confirms it if that is None."""
    if answer is not None and not 0 < len(answer.strip()) <= LONGEST_QUESTION:
        raise UsageError(
            f"An answer has from 1 to {LONGEST_QUESTION:,} characters. For none, say {NOT_FOUND}."
        )
    if (
        answer is None and cell.review and cell.review != "confirmed"
    ):  # it is the correction that is confirmed
        answer = cell.answer or NOT_FOUND
    # Only hashes of a document's own words are kept, as the decision may outlast them.
    said = {"confirms": _hashed(cell.answer or "")} if answer is None else {"value": " ".join(answer.split())}
    _record(graph, cell, said)


def take_back(graph: Graph, cell: Cell) -> None:
    _record(graph, cell, None)


def _record(graph: Graph, cell: Cell, decision: Row | None) -> None:
    about = {"document": cell.document_id, "question": _hashed(cell.question)}
    graph.writing(lambda transaction: transaction.run("matrix/decide", decision=decision, **about))


def decisions_on(graph: Graph, sources: list[Source]) -> dict[tuple[str, str], Row]:
    rows = graph.read("matrix/decisions", keys=[each.key for each in sources])
    return {(row["key"], row["question"]): row for row in rows}


def reviewed(cell: Cell, source: Source, decisions: dict[tuple[str, str], Row]) -> Cell:
    """Apply a review to a cell. A confirmation lapses when the answer changes, and a correction stays."""
    decision = decisions.get((source.key, _hashed(cell.question)))
    if decision is None:
        return cell
    if decision["value"] is None:
        is_the_same = decision["confirms"] == _hashed(cell.answer or "")
        return replace(cell, review="confirmed", confidence=1.0) if is_the_same else cell
    answer = None if decision["value"].casefold() == NOT_FOUND.casefold() else decision["value"]
    value = value_of(answer or "")
    return replace(
        cell,
        answer=answer,
        value=value and value.value,
        value_type=value and value.type,
        unit=value and value.unit,
        confidence=1.0,
        citations=cell.citations if answer else [],
        review="corrected" if decision["sha256"] == source.sha256 else "corrected on an earlier text",
    )


def _hashed(text: str) -> str:
    return make_id(" ".join(text.casefold().split()).rstrip("?"))
