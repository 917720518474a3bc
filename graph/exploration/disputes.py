"""Each disputed fact once, with every source of each side."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from ...core.ids import make_id
from ...core.text import words
from ..crossref.judgement import LONGEST_COINCIDENCE
from ..crossref.reviews import Review
from ..database import Graph, Row
from .findings import CrossReference, Finding, read_findings, read_links

# A change was meant by whoever made it, and so ranks below a conflict.
WEIGHT_OF_A_CHANGE = 0.5


@dataclass(frozen=True)
class Side:
    """One side of a dispute.

    Copies of a file or of a long sentence are among the `findings`, and count as one of the `sources`.
    """

    value: str | None
    sources: int
    findings: list[Finding]


@dataclass(frozen=True)
class Dispute:
    """A fact on which sources disagree.

    Its sides are in order of time. It is a change if each link has a replaced document at one end.
    """

    id: str
    explanation: str
    materiality: float
    is_change: bool
    review: Review | None
    sides: list[Side]
    links: list[str]


def list_disputes(graph: Graph, dismissed: bool = False) -> list[Dispute]:
    """The most material first. With `dismissed`, those that people have dismissed instead."""
    rows = {row["id"]: row for row in graph.read("exploration/disputed", dismissed=dismissed)}
    findings = read_findings(graph, list(rows))
    links = read_links(graph, [(id, other) for id, row in rows.items() for other in row["opposed"]])
    present = [id for id in rows if id in findings]
    opposed = [(link.later.id, link.earlier.id) for link in links]
    agreeing = [(id, other) for id in present for other in rows[id]["agreeing"]]
    groups = _connected(present, opposed + agreeing)
    numbers = {id: number for number, group in enumerate(groups) for id in group}
    by_group: dict[int, list[CrossReference]] = defaultdict(list)
    for link in links:
        if link.later.id in numbers and link.earlier.id in numbers:
            by_group[numbers[link.later.id]].append(link)
    disputes = []
    for number, own in by_group.items():
        members = [rows[id] for id in groups[number]]
        disputes.append(_dispute(_sides(members, own, findings), own, members))
    return sorted(disputes, key=lambda each: (each.is_change, -each.materiality, each.explanation, each.id))


def is_about(dispute: Dispute, text: str | None, document: str | None) -> bool:
    findings = [finding for side in dispute.sides for finding in side.findings]
    said = " ".join([dispute.explanation, *(finding.claim for finding in findings)])
    is_in_document = document is None or any(each.evidence.document_id == document for each in findings)
    return is_in_document and (text or "").casefold() in said.casefold()


def _connected(ids: list[str], pairs: Iterable[tuple[str, str]]) -> list[list[str]]:
    """The groups, and the members of each, keep the order of `ids`."""
    groups = {id: {id} for id in ids}
    for first, second in pairs:
        if first in groups and second in groups and groups[first] is not groups[second]:
            groups[first] |= groups[second]
            groups |= dict.fromkeys(groups[second], groups[first])
    ordered: dict[int, list[str]] = {}
    for each in ids:
        ordered.setdefault(id(groups[each]), []).append(each)
    return list(ordered.values())


def _sides(rows: list[Row], links: list[CrossReference], findings: dict[str, Finding]) -> list[Side]:
    opposed = {frozenset((link.later.id, link.earlier.id)) for link in links}
    disputed = {id for pair in opposed for id in pair}
    sides: list[list[Row]] = []
    for row in sorted(rows, key=lambda each: each["id"] not in disputed):
        open_to_it = [side for side in sides if not any({row["id"], each["id"]} in opposed for each in side)]
        fitting = [side for side in open_to_it if any(_are_alike(row, each, findings) for each in side)]
        # A bystander's "about 400" may fit both sides, and then supports neither.
        if len(fitting) == 1 or (fitting and row["id"] in disputed):
            fitting[0].append(row)
        elif row["id"] in disputed:
            sides.append([row])
    return [
        Side(side[0]["written"], _independent(side, findings), [findings[row["id"]] for row in side])
        for side in sides
    ]


def _are_alike(a: Row, b: Row, findings: dict[str, Finding]) -> bool:
    is_a_copy = findings[a["id"]].evidence.quote == findings[b["id"]].evidence.quote
    has_the_value = a["written"] is not None and (a["written"] == b["written"])
    return b["id"] in a["agreeing"] or is_a_copy or has_the_value


def _independent(side: list[Row], findings: dict[str, Finding]) -> int:
    """How many sources there are, if a copy of a file or of a long sentence counts as none."""
    firsts: dict[object, str] = {}
    copies = []
    for row in side:
        quote = tuple(words(findings[row["id"]].evidence.quote))
        could_be_chance = row["written"] and len(quote) <= LONGEST_COINCIDENCE
        marks = [row["sha256"]] if could_be_chance else [row["sha256"], quote]
        copies += [(firsts.setdefault(mark, row["id"]), row["id"]) for mark in marks]
    return len(_connected([row["id"] for row in side], copies))


def _dispute(sides: list[Side], links: list[CrossReference], rows: list[Row]) -> Dispute:
    is_change = all(link.is_change for link in links)
    reviews = {link.review for link in links}
    review = reviews.pop() if len(reviews) == 1 else None
    ids = sorted({link.id for link in links})
    weight = max(_weight(link) for link in links) * (0.8 + 0.2 * _gap(rows))
    return Dispute(
        id=make_id("dispute", ids[0]),
        explanation=_explanation(sides, links),
        materiality=round(weight * (WEIGHT_OF_A_CHANGE if is_change else 1), 2),
        is_change=is_change,
        review=review,
        sides=sides,
        links=ids,
    )


def _weight(link: CrossReference) -> float:
    confidence = 1 if link.review is Review.CONFIRMED else link.confidence
    return confidence * max(link.later.salience, link.earlier.salience)


def _gap(rows: list[Row]) -> float:
    """How far apart the figures are, from 0 to 1. Other values are simply not the same."""
    values = [row["value"] for row in rows if row["value"] is not None]
    if len(set(values)) < 2:
        return 0.5
    return min(1, 2 * (max(values) - min(values)) / max(map(abs, values)))


def _explanation(sides: list[Side], links: list[CrossReference]) -> str:
    first = {side.findings[0].id for side in sides[:2]}
    link = next((each for each in links if {each.later.id, each.earlier.id} == first), links[0])
    further = [side.value for side in sides[2:] if side.value and side.value not in link.explanation]
    return " against ".join([link.explanation, *further])
