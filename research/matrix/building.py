"""Puts a matrix together: its rows and columns, the cells, people's reviews and the odd ones out."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from time import monotonic

from ...core.settings import Settings
from ...graph.database import Graph
from ...graph.documents.catalogue import Filters, find_one, shortest_paths
from ..answers.results import Quote
from ..retrieval.index import Index
from ..retrieval.search import open_index
from .columns import Column, Template
from .filling import Filler
from .odd_ones import with_odd_ones
from .requirements import as_columns, likeliest_regulation, requirements_in
from .results import Cell, Matrix, Reply
from .reviews import decisions_on, reviewed
from .rows import Source, Subject, Text, subjects_in


@dataclass(frozen=True)
class Plan:
    """What a matrix asks, and of which documents."""

    template: Template
    filters: Filters = field(default_factory=Filters)
    regulation: str | None = None  # the document whose requirements are columns


@dataclass(frozen=True)
class Built:
    matrix: Matrix
    subjects: list[Subject]  # one for each row
    regulation: tuple[Source, ...]  # none, or the one
    requirements: Sequence[Quote] = ()  # its sentences, one for each of the first columns


def build(
    graph: Graph, settings: Settings, plan: Plan, max_cost: float | None = None, seconds: float | None = None
) -> Built:
    """Fill a matrix. After `seconds`, no further row is begun, and those left count as waiting."""
    index = open_index(
        graph, settings, plan.filters, question=" ".join(each.question for each in plan.template.column)
    )
    subjects = subjects_in(index, are_named=bool(plan.filters.documents))
    columns, regulation, required, warnings = list(plan.template.column), (), {}, []
    if plan.regulation or (plan.template.requirements and subjects):
        source, required, warnings = _requirements(index, subjects, plan.regulation)
        columns, regulation = [*required, *columns], (source,)
        subjects = [each for each in subjects if each.document.id != source.id]
    warnings += _unmatched_amendments(graph, subjects)
    filler = Filler(
        index, columns, regulation, max_cost, math.inf if seconds is None else monotonic() + seconds
    )
    rows = filler.fill(subjects)
    cells, waiting = _cells(graph, columns, rows), len(subjects) - len(rows)
    matrix = Matrix(plan.template.title, cells, None, [*warnings, *filler.warnings], waiting)
    return Built(matrix, list(rows), regulation, list(required.values()))


def _unmatched_amendments(graph: Graph, subjects: list[Subject]) -> list[str]:
    unmatched = {row["id"] for row in graph.read("amendments/find") if not row["is_matched"]}
    return [
        f"{each.document.name} seems to amend a contract that was not found, and so changes no other row."
        for each in subjects
        if each.document.id in unmatched
    ]


def _requirements(
    index: Index, subjects: list[Subject], named: str | None
) -> tuple[Source, dict[Column, Quote], list[str]]:
    if named:
        subjects = subjects_in(index.within([find_one(index.graph, named).id]), are_named=True)
    text = likeliest_regulation([Text(index, each.document.id) for each in subjects])
    source = next(each.document for each in subjects if each.document.id == text.id)
    stated = requirements_in(text)
    columns = as_columns(stated)
    rest = f"the first {len(columns)} of the {len(stated)}" if len(stated) > len(columns) else "the"
    return source, columns, [f"The columns are {rest} requirements of {source.name}."]


def _cells(graph: Graph, columns: list[Column], rows: dict[Subject, list[Reply]]) -> list[Cell]:
    sources = [each.document for each in rows]
    paths, decisions = shortest_paths([vars(each) for each in sources]), decisions_on(graph, sources)
    cells = [
        [
            reviewed(_cell(source, paths[source.id], column, reply), source, decisions)
            for column, reply in zip(columns, row, strict=True)
        ]
        for source, row in zip(sources, rows.values(), strict=True)
    ]
    marked = [with_odd_ones(list(column)) for column in zip(*cells, strict=True)]
    return [cell for row in zip(*marked, strict=True) for cell in row]


def _cell(source: Source, path: str, column: Column, reply: Reply) -> Cell:
    value = reply.value
    return Cell(
        document=source.name,
        path=path,
        document_id=source.id,
        question=column.question,
        column=column.name or column.question,
        answer=reply.answer,
        value=value and value.value,
        value_type=value and value.type,
        unit=value and value.unit,
        confidence=reply.confidence,
        citations=list(reply.citations),
        method=reply.method,
    )
