"""Roles that are taken up, given up, or held where no employer is named: "Ana stepped down as CFO"."""

import re
from collections.abc import Iterator
from dataclasses import replace

from ...core.extraction import EntityType, Relation
from ..entities.names import Occurrence
from ..entities.roles import ROLE
from .edges import Edge, Line, is_asserted, post_edge
from .tenure import BEGINS, ENDS, tenure_of
from .wording import UNSURE_WORDS

_HELPERS = r"(?:,? who)?(?: (?:has|had|will|is|was|be|been|now|also|then|to))*"
_HOLDS = rf"(?P<verb> (?:{BEGINS}|{ENDS}|serve[sd]?|acts?|acted|remains)\b(?P<gap>[^.;]{{0,60}}? as| to)??)?"
_TITLE = rf"(?P<article>(?:the|our|its) )?(?:(?:new|then) )?(?P<former>former )?(?P<role>{ROLE})"
_AFTER = re.compile(rf"(?:(?P<aside>, | \(| [–—-] )|{_HELPERS}{_HOLDS}(?<=[a-z]) ){_TITLE}(?!['’]s)")
_BEFORE = re.compile(
    rf"(?i:(?P<article>our) |the |^)(?P<former>[Ff]ormer )?(?P<role>{ROLE})(?:,| is| was)? $"
)
_LEFT = re.compile(rf"{_HELPERS} (?:{ENDS})(?: from)? (?:the )?")
_EMPLOYER = re.compile(r"(?: of the [Bb]oard(?: of [Dd]irectors)?)?(?: (?:of|at|for)|,|\))? (?:the )?")
_CHAIR = re.compile(r"(?i)\bchair")


def post_edges(line: Line) -> Iterator[Edge]:
    for person in line.of_type(EntityType.PERSON):
        opening = line.sentence.span[0].lower_, *line.before(person).split()
        if not UNSURE_WORDS.isdisjoint(opening):
            return
        if (found := _AFTER.match(line.after(person))) and _is_stated(line, person, found):
            yield from _held(line, person, found, person.span.end_char)
        elif (found := _BEFORE.search(line.before(person))) and found["role"][0].isupper():
            yield from _held(line, person, found, line.sentence.span.start_char)
        for company in line.of_type(EntityType.ORGANIZATION):
            if person.span.end <= company.span.start and _LEFT.fullmatch(line.between(person, company)):
                tenure = tenure_of(line, person.span.start_char, company.span.end_char)
                if is_asserted(person.span.root.head):
                    yield Edge(
                        person.mention, Relation.WORKS_AT, company.mention, line.sentence, 0.8, None, tenure
                    )


def _is_stated(line: Line, person: Occurrence, found: re.Match[str]) -> bool:
    """ "Ana (Chair)" and "Ana is the buyer" give a post. "Ana was leader for a while" might not."""
    if found["aside"]:
        return found["role"][0].isupper() or bool(
            found["article"] or found["former"] or _CHAIR.match(found["role"])
        )
    return bool(found["verb"] or found["role"][0].isupper() or found["former"]) and is_asserted(
        person.span.root.head
    )


def _held(line: Line, person: Occurrence, found: re.Match[str], offset: int) -> Iterator[Edge]:
    """`offset` is where, in the block, the text that was searched begins."""
    start, end = (offset + place for place in found.span("role"))
    text, names = line.sentence.block.text, line.names
    named = line.within(start, end)
    if any(each.span.start_char <= start or line.type_of(each) is EntityType.PERSON for each in named):
        return
    companies = [each for each in line.of_type(EntityType.ORGANIZATION) if each.span.start_char > start]
    employer, stop = None, max(end, person.span.end_char)
    if named:  # "CFO of Tarn Ltd": the name is no field of work
        end = start + len(re.sub(r" (?:of|for) .*", "", text[start:end]))
    if companies and _EMPLOYER.fullmatch(text[end : companies[0].span.start_char]):
        employer, stop = companies[0].mention, max(stop, companies[0].span.end_char)
    elif named or text.startswith((" of ", " at "), end):
        return  # of a place or a work, or of something that has no name
    elif _CHAIR.search(text[start:end]) and names.body is not None:
        employer = names.body
    elif (found["article"] or "").strip().lower() == "our" or found.groupdict().get("verb"):
        employer = names.owner
    opening = min(offset + found.start(), person.span.start_char)
    tenure = tenure_of(line, opening, stop)
    edge = post_edge(person.mention, employer, line.sentence, 0.8, text[start:end])
    yield replace(edge, tenure=tenure)
    # In "Ana succeeded Jan as chair", Jan's time ends.
    for other in line.within(person.span.end_char, start) if found.groupdict().get("gap") else ():
        if line.type_of(other) is EntityType.PERSON:
            yield replace(edge, head=other.mention, tenure=tenure_of(line, opening, stop, is_ending=True))
