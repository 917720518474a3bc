"""Judges someone's own Cypher by Neo4j's plan for it."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from ..core.errors import ForbiddenError, UsageError

# A read transaction lets these through: they read files, URLs or settings, or end others' work.
REFUSED_OPERATORS = ("LoadCSV", "Show", "Terminate")
ALLOWED_PROCEDURES = frozenset(
    {
        "db.index.fulltext.queryNodes",
        "db.index.vector.queryNodes",
        "db.labels",
        "db.propertyKeys",
        "db.relationshipTypes",
        "db.schema.nodeTypeProperties",
        "db.schema.relTypeProperties",
        "db.schema.visualization",
    }
)
# No path leads from these to members, keys, jobs, alerts or panels, so a query that starts here sees none.
MEMBERS_LABELS = frozenset(
    {"Document", "Passage", "Table", "Citation", "Finding", "Mention", "Statement", "Decision", "Health"}
    | {"Entity", "Person", "Organization", "Project", "Location", "Product", "Concept", "CitedDocument"}
    | {"Money", "Date", "Spelling", "Topic", "Matrix", "Cell"}
)
PRIVATE_TYPES = frozenset({"HOLDS", "RESULTED_IN"})

_READING_NOTHING = frozenset(
    {"Argument", "ProduceResults", "Projection", "Unwind", "ProcedureCall", "Filter", "Limit", "Skip"}
    | {"EagerAggregation", "Distinct", "Sort", "Top"}
)
_NODES = re.compile(r"Node(ByLabelScan|(Unique)?Index\w+)|(Union|Intersection|Subtraction)NodeByLabelsScan")
_RELATIONSHIPS = re.compile(r"(Und|D)irected(RelationshipTypeScan|UnionRelationshipTypesScan)")
_LABELS = re.compile(r"(?:[A-Z]+ ){0,3}(?:\w+|`anon_\d+`):([\w|&!]+)(?:\(|$)")
_TYPES = re.compile(r"\(\w*\)<?-\[\w*:([\w|]+)\]->?\(\w*\)$")
# Neo4j shows no operators for a subquery that it runs within an expression, but only its text.
_SUBQUERY = re.compile(r"\b(?:COLLECT|COUNT|EXISTS)\s*\{")
# There, a comment, a backtick or an escape could hide a procedure's name, and so counts as a refused one.
_CALL = re.compile(r"\\u|\bLOAD\s*(?:CSV|/)|\bCALL\s*[/`]|\bCALL\s+(?=\w+\s*[./(])([\w.]+)", re.IGNORECASE)


@dataclass(frozen=True)
class _Operator:
    name: str
    details: str
    is_leaf: bool


def require_reading(query: str, plan: Mapping[str, Any]) -> None:
    """Refuse a plan that does anything but read the graph."""
    for operator in _operators(plan):
        if operator.name.startswith(REFUSED_OPERATORS):
            raise UsageError(f"Only queries that read the graph are run, and this one uses {operator.name}.")
        called = [operator.details.partition("(")[0]] if operator.name == "ProcedureCall" else []
        if _SUBQUERY.search(operator.details):
            called += [match[1] or match[0] for match in _CALL.finditer(query)]
        if refused := [each for each in called if each not in ALLOWED_PROCEDURES]:
            allowed = ", ".join(sorted(ALLOWED_PROCEDURES))
            raise UsageError(f"The procedure {refused[0]} is not allowed. These are: {allowed}.")


def require_documents_only(plan: Mapping[str, Any]) -> None:
    """Refuse a plan that could reach what is private to a member or an admin."""
    for operator in _operators(plan):
        if _SUBQUERY.search(operator.details):
            raise ForbiddenError(
                "A member's query cannot have this subquery checked. Give it a name first, "
                "as in WITH d, COUNT { (d)-->() } AS links, and use that name."
            )
        if operator.is_leaf and not _starts_among_documents(operator):
            raise ForbiddenError(
                "A member's query may read only the documents and what comes from them. "
                f"Give each of its patterns a relationship's type, or one of these labels: "
                f"{', '.join(sorted(MEMBERS_LABELS))}."
            )


def _starts_among_documents(leaf: _Operator) -> bool:
    if _NODES.fullmatch(leaf.name):
        labels = _LABELS.match(leaf.details)
        return bool(labels and set(re.findall(r"\w+", labels[1])) <= MEMBERS_LABELS)
    if _RELATIONSHIPS.fullmatch(leaf.name):
        types = _TYPES.match(leaf.details)
        return bool(types and PRIVATE_TYPES.isdisjoint(types[1].split("|")))
    if leaf.name.endswith("CountFromCountStore"):
        counted = leaf.details.partition(" AS ")[0]
        labels, names = set(re.findall(r"\(:(\w+)", counted)), set(re.findall(r"\w+", counted))
        return labels <= MEMBERS_LABELS and PRIVATE_TYPES.isdisjoint(names) and "`" not in counted
    return leaf.name in _READING_NOTHING


def _operators(plan: Mapping[str, Any]) -> Iterator[_Operator]:
    children, details = plan.get("children", ()), plan.get("args", {}).get("Details", "")
    yield _Operator(re.split(r"[@(]", plan["operatorType"])[0], details, not children)
    for child in children:
        yield from _operators(child)
