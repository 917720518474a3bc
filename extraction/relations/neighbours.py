"""Relations that the few words between two names state: "Ada Lovelace, CFO of Acme", "Porto, Portugal"."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from ...core.extraction import EntityType, Relation
from ...core.places import is_country
from ..entities.names import Occurrence
from .edges import Edge, Line, is_asserted
from .wording import BETWEEN_RULES, Rule

LONGEST_GAP = 120
_SHORT_NAME = re.compile(r"^\.?\s?\([^()]*\)")
_DENIAL = re.compile(r"\b(?:not|never|no longer|former(?:ly)?)\b")
_NOT_THE_SUBJECT = re.compile(r"(?i)\b(?:if|unless|whether|of|for|at|with|to) (?:the )?$")
_CONJUNCTION = re.compile(r",? (?:and|or|&) (?:the )?")
_LONGEST_ADDRESS = 4


def neighbour_edges(line: Line) -> Iterator[Edge]:
    names = _principal_names(line)
    places = _addresses(line, names)
    for address in places:
        for inner, outer in pairwise(address):
            yield Edge(inner.mention, Relation.LOCATED_IN, outer.mention, line.sentence, 0.85)
    for first, second in pairwise(names):
        gap = " ".join(_SHORT_NAME.sub("", line.between(first, second)).splitlines())
        if len(gap) > LONGEST_GAP or _DENIAL.search(gap):
            continue
        rules = (rule for rule in BETWEEN_RULES if rule.fits(line.type_of(first), line.type_of(second)))
        edges = (_edge(rule, line, first, second, gap) for rule in rules)
        if (edge := next(filter(None, edges), None)) and _is_stated(line, first, second):
            yield edge
            if edge.type is Relation.WORKS_AT and edge.label is None and edge.head == first.mention:
                yield from (replace(edge, head=other.mention) for other in _named_with(line, first, names))


def _named_with(line: Line, person: Occurrence, names: list[Occurrence]) -> list[Occurrence]:
    """The first of "Ada Byron and Ife Oni of Acme", if the two do something together."""
    earlier = names[: names.index(person)][-1:]
    return [
        other
        for other in earlier
        if line.type_of(other) is EntityType.PERSON
        and line.between(other, person) == " and "
        and other.span.root.dep_ == "nsubj"
    ]


def _principal_names(line: Line) -> list[Occurrence]:
    """List a line's names, without a bracketed short name, or a job title taken for a name."""
    names: list[Occurrence] = []
    for occurrence in line.occurrences:
        is_gloss = (
            names and names[-1].mention == occurrence.mention and "(" in line.between(names[-1], occurrence)
        )
        if not is_gloss and line.type_of(occurrence) is not EntityType.CONCEPT:
            names.append(occurrence)
    return names


def _edge(rule: Rule, line: Line, first: Occurrence, second: Occurrence, gap: str) -> Edge | None:
    matches = [rule.patterns["words"].fullmatch(gap)]
    if matches[0] and "before" in rule.patterns:
        matches.append(rule.patterns["before"].search(line.before(first)[-80:]))
    if matches[0] and "after" in rule.patterns:
        matches.append(rule.patterns["after"].match(line.after(second)))
    if not all(matches):
        return None
    role = next((match["role"] for match in matches if match and "role" in match.re.groupindex), None)
    if role is None and rule.relation is not Relation.REPORTS_TO and _is_loose(line, first, second, gap):
        return None
    head, tail = (second, first) if rule.is_reversed else (first, second)
    return Edge(head.mention, rule.relation, tail.mention, line.sentence, 0.85 if role else 0.75, role)


def _is_loose(line: Line, first: Occurrence, second: Occurrence, gap: str) -> bool:
    """Whether a bare preposition may belong to the verb, as in: sued Acme in Texas."""
    if len(gap.split()) > 2 or not re.match(r" (?:in|at|from) ", gap):
        return False
    preposition = first.span.doc[first.span.end]
    is_of_verb = preposition.head.pos_ == "VERB" and first.span.root.dep_ in ("dobj", "nsubjpass")
    is_one_of_several = gap.startswith(" in") and line.after(second).startswith((" and/or", " or "))
    return first.is_stand_in or second.is_stand_in or is_of_verb or is_one_of_several


def _is_stated(line: Line, first: Occurrence, second: Occurrence) -> bool:
    if re.search(r"(?i)\b(?:former|ex-)\s?(?:[\w-]+ ){0,4}$", line.before(first)):
        return False
    between = first.span.doc[first.span.end : second.span.start]
    gap = line.between(first, second)
    if gap.startswith((", is ", "., is ")) or (
        gap.startswith(" is ") and _NOT_THE_SUBJECT.search(line.before(first))
    ):
        return False
    return all(is_asserted(token) for token in between if token.pos_ in ("AUX", "VERB"))


def _addresses(line: Line, names: list[Occurrence]) -> list[list[Occurrence]]:
    """Places that follow each other with commas, unless they are a list such as "France, Spain and Italy"."""
    chains: list[list[Occurrence]] = []
    for first, second in pairwise(names):
        are_places = line.type_of(first) is line.type_of(second) is EntityType.LOCATION
        if are_places and line.between(first, second) in (", ", "., ") and not is_country(first.span.text):
            if line.after(second).startswith(("'s", "’s")):
                continue
            if not chains or chains[-1][-1] is not first:
                chains.append([first])
            chains[-1].append(second)
    return [chain for chain in chains if len(chain) <= _LONGEST_ADDRESS and not _is_list(line, chain, chains)]


def _is_list(line: Line, chain: list[Occurrence], chains: list[list[Occurrence]]) -> bool:
    earlier = [o for o in line.of_type(EntityType.LOCATION) if o.span.end <= chain[0].span.start]
    if earlier and line.between(earlier[-1], chain[0]) == ", ":  # it follows a country
        return True
    following = next((o for o in line.occurrences if o.span.start >= chain[-1].span.end), None)
    if following is None or not _CONJUNCTION.match(line.after(chain[-1])):
        return False
    if len(chain) > 2:
        return True
    is_next_address = any(other[0] is following for other in chains)
    return (
        line.type_of(following) is EntityType.LOCATION
        and len(line.between(chain[-1], following)) < 16
        and not is_next_address
    )
