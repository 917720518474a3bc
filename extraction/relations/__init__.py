"""Finds the relations that a document states."""

import re
from collections.abc import Iterator
from dataclasses import replace

from ...core.extraction import Kind, Relation, Statement, Tenure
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
from .people import attendance_edges, recipient_edges, sender_edges
from .plans import plan_edges, projects_by_passage
from .posts import post_edges
from .references import reference_edges
from .rows import row_edges
from .signatures import filer_officers
from .tenure import with_tenure

MOST_CITATIONS = 5
_LABELLED = (Relation.RELATED_TO, Relation.WORKS_AT, Relation.HOLDS_ROLE, Relation.SENT_TO)


def find_statements(sentences: list[Sentence], profile: Profile, names: Names) -> list[Statement]:
    lines = [Line(s, names) for s in sentences if s.block.role not in (Role.CODE, Role.FURNITURE)]
    edges = [*author_edges(lines, profile, names), *reference_edges(lines, profile, names)]
    edges += [*recipient_edges(profile, names), *sender_edges(names), *attendance_edges(profile, names)]
    edges += signature_edges(lines)
    if profile.kind is Kind.CONTRACT:
        edges += contract_edges(lines, names)
    elif profile.kind is Kind.FILING and names.owner is not None:
        edges += filer_officers(lines, names.owner)
    topics = projects_by_passage(names)
    for line in lines:
        if line.occurrences:
            edges += _line_edges(line, profile, topics.get(line.sentence.passage))
    return _statements([_with_employer(edge, profile, names) for edge in edges if _is_possible(edge, names)])


def _with_employer(edge: Edge, profile: Profile, names: Names) -> Edge:
    """Give a role in a filing to the filer, and take the employer's name out of any role."""
    if edge.type is Relation.HOLDS_ROLE and profile.kind is Kind.FILING and names.owner is not None:
        edge = replace(edge, type=Relation.WORKS_AT, tail=names.owner)
    if edge.type is Relation.WORKS_AT and edge.label and edge.tail is not None:
        employer = re.escape(re.split(r"[ .,]", names.mentions[edge.tail].name)[0])
        return replace(edge, label=re.sub(rf"(?i) (?:of|for) {employer}\b.*", "", edge.label))
    return edge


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
    worded = [*neighbour_edges(line), *(clause_edges(line) if block.role is Role.PARAGRAPH else ())]
    yield from (with_tenure(edge, line) for edge in worded)
    yield from plan_edges(line, profile, topic)
    placed = {edge.head for edge in worded if edge.type is Relation.WORKS_AT and edge.label}
    yield from (edge for edge in post_edges(line) if edge.head not in placed)


def _statements(edges: list[Edge]) -> list[Statement]:
    """Make one statement for each relation, role and time, however often it is stated."""
    alike: dict[tuple[int | None, Relation, int | None], dict[tuple[str, Tenure], list[Edge]]] = {}
    for edge in sorted(_without_vaguer(edges), key=lambda edge: (not edge.label, edge.tenure == Tenure())):
        label = (edge.label or "").casefold() if edge.type in _LABELLED else ""
        versions = alike.setdefault((edge.head, edge.type, edge.tail), {})
        fuller = (key for key in versions if label in ("", key[0]) and edge.tenure in (Tenure(), key[1]))
        versions.setdefault(next(fuller, (label, edge.tenure)), []).append(edge)
    return [
        Statement(
            *ends,
            citations=tuple(dict.fromkeys(edge.sentence.cite() for edge in same))[:MOST_CITATIONS],
            confidence=max(edge.confidence for edge in same),
            label=same[0].label,
            tenure=same[0].tenure,
        )
        for ends, versions in alike.items()
        for same in versions.values()
    ]


def _without_vaguer(edges: list[Edge]) -> list[Edge]:
    """RELATED_TO gives way to a typed relation, and a role without an employer to the same with one."""
    typed = {
        (edge.sentence, frozenset((edge.head, edge.tail)))
        for edge in edges
        if edge.type not in (Relation.RELATED_TO, Relation.HOLDS_ROLE)
    }
    posts = [edge for edge in edges if edge.type is Relation.WORKS_AT]
    placed = {(edge.head, known) for edge in posts for known in (edge.sentence, edge.label)}

    def is_vaguer(edge: Edge) -> bool:
        if edge.type is Relation.HOLDS_ROLE:
            return not placed.isdisjoint([(edge.head, edge.sentence), (edge.head, edge.label)])
        return (
            edge.type is Relation.RELATED_TO and (edge.sentence, frozenset((edge.head, edge.tail))) in typed
        )

    return [edge for edge in edges if not is_vaguer(edge)]
