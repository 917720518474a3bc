"""Finds the relations that a document states."""

from collections.abc import Iterator

from ...core.extraction import Kind, Relation, Statement
from ...core.places import is_country
from ..entities.names import Names
from ..profile import Profile
from ..readers.blocks import Role
from ..sentences import Sentence
from .authors import author_edges, signature_edges
from .clauses import clause_edges
from .contracts import contract_edges
from .edges import Edge, Line
from .neighbours import neighbour_edges
from .plans import plan_edges, projects_by_passage
from .references import reference_edges
from .rows import row_edges
from .signatures import filer_officers

MOST_CITATIONS = 5


def find_statements(sentences: list[Sentence], profile: Profile, names: Names) -> list[Statement]:
    lines = [Line(s, names) for s in sentences if s.block.role not in (Role.CODE, Role.FURNITURE)]
    edges = [*author_edges(lines, profile, names), *reference_edges(lines, profile, names)]
    edges += signature_edges(lines)
    if profile.kind is Kind.CONTRACT:
        edges += contract_edges(lines, names)
    elif profile.kind is Kind.FILING and names.owner is not None:
        edges += filer_officers(lines, names.owner)
    topics = projects_by_passage(names)
    for line in lines:
        if line.occurrences:
            edges += _line_edges(line, profile, topics.get(line.sentence.passage))
    return _statements([edge for edge in edges if _is_possible(edge, names)])


def _is_possible(edge: Edge, names: Names) -> bool:
    ends = [names.mentions[end].name for end in (edge.head, edge.tail) if end is not None]
    return edge.head != edge.tail and not (edge.type is Relation.LOCATED_IN and all(map(is_country, ends)))


def _line_edges(line: Line, profile: Profile, topic: int | None) -> Iterator[Edge]:
    block = line.sentence.block
    if len(block.cells) > 2 or any(cell.header for cell in block.cells):
        in_row = list(row_edges(line))
        yield from in_row
        if in_row or len(block.cells) > 2:
            return
    yield from neighbour_edges(line)
    yield from plan_edges(line, profile, topic)
    if block.role is Role.PARAGRAPH:
        yield from clause_edges(line)


def _statements(edges: list[Edge]) -> list[Statement]:
    """One for each relation, however often it is stated. RELATED_TO gives way to a typed relation."""
    typed = {
        (edge.sentence, frozenset((edge.head, edge.tail)))
        for edge in edges
        if edge.type is not Relation.RELATED_TO
    }
    alike: dict[tuple[int | None, Relation, int | None, str | None], list[Edge]] = {}
    for edge in edges:
        is_loose = edge.type is Relation.RELATED_TO
        if not (is_loose and (edge.sentence, frozenset((edge.head, edge.tail))) in typed):
            alike.setdefault((edge.head, edge.type, edge.tail, edge.label if is_loose else None), []).append(
                edge
            )
    return [
        Statement(
            head=head,
            type=type,
            tail=tail,
            citations=tuple(dict.fromkeys(edge.sentence.cite() for edge in same))[:MOST_CITATIONS],
            confidence=max(edge.confidence for edge in same),
            label=next((edge.label for edge in same if edge.label), None),
        )
        for (head, type, tail, _), same in alike.items()
    ]
