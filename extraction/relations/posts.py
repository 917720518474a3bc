"""Roles that are taken up, given up, or held where no employer is named: "Ana stepped down as CFO"."""

import re
from collections.abc import Iterator
from dataclasses import replace

from ...core.extraction import Doubt, EntityType
from ..entities.names import Occurrence
from ..entities.roles import ROLE
from .edges import Edge, Line, is_asserted, post_edge
from .tenure import BEGINS, ENDS, tenure_of
from .wording import UNSURE_WORDS

_HELPERS = r"(?:,? who)?(?: (?:has|had|will|is|was|be|been|now|also|then|to))*"
_SUCCEEDS = r" (?:succeed\w*|replace\w*|\w+ over from) (?P<forerunner>[A-Z][^.;]{1,40}?) as"
_HOLDS = rf"(?P<verb>{_SUCCEEDS}| (?:{BEGINS}|{ENDS}|serve[sd]?|acts?|acted|remains)(?: as| to)?)?"
_TITLE = rf"(?P<article>(?:the|our|its) )?(?:(?:new|then) )?(?P<former>former )?(?P<role>{ROLE})(?!['’]s)"
_AFTER = re.compile(rf"(?:(?P<aside>, | \(| [–—-] )|(?P<named> as )|{_HELPERS}{_HOLDS}(?<=[a-z]) ){_TITLE}")
_BEFORE = re.compile(
    rf"(?i:(?P<article>our) |the |^)(?P<former>[Ff]ormer )?(?P<role>(?=[A-Z]){ROLE})(?:,| is| was)? $"
)
_APPOINTS = re.compile(r"\b(?:appoint|elect|name|hire)(?:s|e?d)? $")
_CHAIRS = re.compile(rf"{_HELPERS} chair(?:s|ed) the (?:meeting|board|committee)\b")
_CHAIRED_BY = re.compile(r"(?i)(?:^|\b(?-i:meeting|board|committee) (?:is|was) )chaired by:? $")
_LEFT = re.compile(rf"{_HELPERS} (?:{ENDS})(?: from)? (?:the )?")
_EMPLOYER = re.compile(r"(?: of the [Bb]oard(?: of [Dd]irectors)?)?(?: (?:of|at|for)|,|\))? (?:the )?")


def post_edges(line: Line) -> Iterator[Edge]:
    for person in line.of_type(EntityType.PERSON):
        if not UNSURE_WORDS.isdisjoint([line.sentence.span[0].lower_, *line.before(person).split()]):
            return
        start = person.span.start_char
        if (found := _AFTER.match(line.after(person))) and _is_stated(line, person, found):
            verb = _APPOINTS.search(line.before(person))
            yield from _held(
                line, person, found, person.span.end_char, start - len(verb[0]) if verb else start
            )
        elif found := _BEFORE.search(line.before(person)):
            offset = line.sentence.span.start_char
            yield from _held(line, person, found, offset, offset + found.start())
        elif is_asserted(person.span.root.head):
            yield from _chairing(line, person)
            yield from _leaving(line, person)


def _is_stated(line: Line, person: Occurrence, found: re.Match[str]) -> bool:
    """Whether the words give a post, as "Ana (Chair)" does and "Ana was leader for a while" might not."""
    is_title = found["role"][0].isupper() or found["former"]
    if found["aside"]:
        return bool(is_title or found["article"] or "chair" in found["role"])
    is_given = _APPOINTS.search(line.before(person)) if found["named"] else is_title or found["verb"]
    return bool(is_given) and is_asserted(person.span.root.head)


def _held(line: Line, person: Occurrence, found: re.Match[str], offset: int, opening: int) -> Iterator[Edge]:
    """Read a post. In the block, the searched text begins at `offset`, and the statement at `opening`."""
    start, end = (offset + place for place in found.span("role"))
    text, names, parts = line.sentence.block.text, line.names, found.groupdict()
    named = line.within(start, end)
    if any(each.span.start_char <= start or line.type_of(each) is EntityType.PERSON for each in named):
        return
    companies = [each for each in line.of_type(EntityType.ORGANIZATION) if each.span.start_char > start]
    # In "Director, Legal Affairs", the second part is a field of work.
    companies = [each for each in companies if names.mentions[each.mention].doubt < Doubt.STRONG]
    employer, stop = None, max(end, person.span.end_char)
    if named:  # "CFO of Tarn Ltd": the name is no field of work
        end = start + len(re.sub(r" (?:of|for) .*", "", text[start:end]))
    if companies and _EMPLOYER.fullmatch(text[end : companies[0].span.start_char]):
        employer, stop = companies[0].mention, max(stop, companies[0].span.end_char)
    elif named or text.startswith((" of ", " at "), end):
        return  # of a place or a work, or of something that has no name
    elif "chair" in text[start:end].lower() and names.body is not None:
        employer = names.body
    elif (parts["article"] or "").strip().lower() == "our" or parts.get("verb") or parts.get("named"):
        employer = names.owner
    edge = post_edge(person.mention, employer, line.sentence, 0.8, text[start:end])
    yield replace(edge, tenure=tenure_of(line, opening, stop))
    for other in line.within(person.span.end_char, start) if parts.get("forerunner") else ():
        if line.type_of(other) is EntityType.PERSON:
            yield replace(edge, head=other.mention, tenure=tenure_of(line, opening, stop, is_ending=True))


def _chairing(line: Line, person: Occurrence) -> Iterator[Edge]:
    """Read who chairs a meeting or a board that the sentence does not name."""
    after = _CHAIRS.match(line.after(person))
    stop = person.span.end_char + (after.end() if after else 0)
    if (after and not line.sentence.block.text.startswith(" of ", stop)) or _CHAIRED_BY.search(
        line.before(person)
    ):
        body = line.names.owner if line.names.body is None else line.names.body
        edge = post_edge(person.mention, body, line.sentence, 0.8, "Chair")
        yield replace(edge, tenure=tenure_of(line, person.span.start_char, stop))


def _leaving(line: Line, person: Occurrence) -> Iterator[Edge]:
    for company in line.of_type(EntityType.ORGANIZATION):
        if _LEFT.fullmatch(line.between(person, company)):
            tenure = tenure_of(line, person.span.start_char, company.span.end_char)
            yield replace(post_edge(person.mention, company.mention, line.sentence, 0.8, None), tenure=tenure)
