"""When a relation held: "from 2019 to 2022", "since May", "was appointed in 2021", "the former CFO"."""

import datetime
import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import product

from spacy.tokens import Token

from ...core.extraction import CalendarDate, EntityType, Relation, Tenure
from ..language.dates import last_day
from .edges import Edge, Line
from .wording import PATTERNS

BEGINS, ENDS = PATTERNS["begins"].pattern, PATTERNS["ends"].pattern
TIMED = (Relation.WORKS_AT, Relation.REPORTS_TO, Relation.PART_OF, Relation.RELATED_TO, Relation.LOCATED_IN)
LONGEST_OPENING = 4  # words before a date that opens the sentence: "With effect from 1 May, ..."
_PARTIES = (EntityType.PERSON, EntityType.ORGANIZATION)
_BEGINS = re.compile(rf"\b(?:{BEGINS})\b")
_ENDS = re.compile(rf"\b(?:{ENDS})\b")
_ENDS_NEXT = re.compile(rf"[,)]?(?: who)?(?: has| had)? (?:{ENDS})(?= (?:in|on|at the end|effective)\b|\.)")
_WILL_END = re.compile(rf"\b(?:will|to) (?:{ENDS})\b")
_FORMER = re.compile(r"(?i)\b(?:former(?:ly)?|previously)\b")
_WAS = re.compile(r"\b(?:was|were) (?:the|our) ")
_LAST_YEAR = re.compile(r" (?:\(|from )?\d{4} ?[–-] ?([12]\d{3})\b")
_JOINT = re.compile(r"\band\b|\bbut\b|;")
_CUE = re.compile(
    r"(?i)(?:(?P<since>\b(?:since|from|between) |\()|(?P<until>\b(?:until|till|through) )"
    r"|(?P<range>\b(?:to|and) |[–-] ?)|(?P<within>\b(?:in|during) )|(?P<at>\b(?:on|at|effective|as of) ))"
    r"(?:the (?:end|start) of )?$"
)


def with_tenure(edge: Edge, line: Line) -> Edge:
    ends = [[each for each in line.occurrences if each.mention == end] for end in (edge.head, edge.tail)]
    if edge.type not in TIMED or not all(ends):
        return edge
    nearest = min(product(*ends), key=lambda pair: abs(pair[0].span.start - pair[1].span.start))
    first, last = sorted(nearest, key=lambda each: each.span.start)
    start, end = first.span.start_char, last.span.end_char
    if not (_verbs(line, start, end) or edge.label):
        return edge  # in "met Ana of Tarn in 2022", the year is the meeting's
    # In "was CFO of Tarn until 2022 and is now CEO of Fell", the second post begins after the first.
    for other in line.within(first.span.end_char, last.span.start_char):
        if line.type_of(other) is line.type_of(last):
            joints = _JOINT.finditer(line.sentence.block.text, other.span.end_char, last.span.start_char)
            start = max((joint.end() for joint in joints), default=start)
    tenure = tenure_of(line, start, end)
    return replace(edge, tenure=replace(tenure, ended=False) if edge.type is Relation.RELATED_TO else tenure)


def tenure_of(line: Line, start: int, end: int, is_ending: bool = False) -> Tenure:
    """Read when the relation held that these characters of the block state."""
    text = line.sentence.block.text
    is_ending = is_ending or bool(_ENDS.search(text, start, end) or _ENDS_NEXT.match(text, end))
    since = until = None
    for at, date in _dates_of(line, start, end):
        found = _CUE.search(text, max(0, at - 30), at)
        cue = found.lastgroup if found else None
        is_left = cue and (is_ending or _ENDS.search(text, end, max(end, at)))
        if cue == "until" or (cue == "range" and since) or (is_left and cue != "since"):
            until = last_day(date)
        elif cue == "since" or (cue in ("within", "at") and _BEGINS.search(text, start, end)):
            since = since or date.start
        elif cue == "within" and _verbs(line, start, end) and not since:
            since, until = date.start, last_day(date)
    if since and not until and (year := _LAST_YEAR.match(text, end)):
        until = datetime.date(int(year[1]), 12, 31)
    is_over = is_ending or bool(
        _FORMER.search(text, start, end) or (not since and _WAS.search(text, start, end))
    )
    return Tenure(since, until, is_over and not _WILL_END.search(line.sentence.text))


def _dates_of(line: Line, start: int, end: int) -> Iterator[tuple[int, CalendarDate]]:
    """Yield the dates within the stretch, and those beside it with no other verb or party between."""
    for date in line.of_type(EntityType.DATE):
        value, at = line.names.mentions[date.mention].value, date.span.start_char
        if at < start:
            opens = len(line.before(date).split()) <= LONGEST_OPENING and _verbs(line, start, end)
            is_near = opens and not _is_cut_off(line, date.span.end_char, start)
        else:
            is_near = at < end or not _is_cut_off(line, end, at)
        if is_near and isinstance(value, CalendarDate):
            yield at, value


def _is_cut_off(line: Line, start: int, end: int) -> bool:
    text = line.sentence.block.text
    others = [verb for verb in _verbs(line, start, end) if not _ENDS.match(text, verb.idx)]
    has_party = any(line.type_of(each) in _PARTIES for each in line.within(start, end))
    return has_party or ";" in text[start:end] or any(verb.dep_ != "aux" for verb in others)


def _verbs(line: Line, start: int, end: int) -> list[Token]:
    return [each for each in line.sentence.span if start <= each.idx < end and each.pos_ in ("VERB", "AUX")]
