"""The decisions and actions of a meeting, each with its owner and its date."""

import datetime
import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Literal

from dateutil.relativedelta import relativedelta, weekday

from ...core.extraction import EntityType, Finding, Outcome, Tier
from ..entities.candidates import span_at
from ..entities.names import Names, Occurrence
from ..language.dates import find_dates, last_day
from ..profile import Profile
from ..readers.blocks import Role
from ..relations.edges import Line, is_asserted
from ..sentences import Sentence
from .cues import CUES

SALIENCE = 0.7
FEWEST_WORDS = 3
_WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
_DUE = re.compile(
    r"(?i)\b(?:by|before|due(?: date)?|deadline|when|on|no later than)\b:? (?:the )?(?:end of |next )?"
)
_YEARLESS = re.compile(
    r"(?:\w+day,? )?(\d\d?(?:st|nd|rd|th)? [A-Z][a-z]+|[A-Z][a-z]+\.? \d\d?(?:st|nd|rd|th)?\b|[A-Z][a-z]+)"
)
_LABEL = re.compile(r"(?:\d+(?:\.\d+)*[.)]? )?([A-Za-z ]{2,25}?)(?: ?#?[\d.]+)?(?::\s*|$| [–—-] )")
_JOINED = re.compile(r"(?:,| and| &|/) ?")


def with_outcomes(
    findings: list[Finding], sentences: list[Sentence], profile: Profile, names: Names
) -> list[Finding]:
    """Mark the findings that are a meeting's outcomes, and add the outcomes that were no findings."""
    found = {finding.citation: finding for finding in _outcomes(sentences, profile, names)}
    marked = []
    for finding in findings:
        if outcome := found.pop(finding.citation, None):
            about = tuple(sorted({*finding.about, *outcome.about}))
            finding = replace(
                finding, outcome=outcome.outcome, about=about, salience=max(finding.salience, SALIENCE)
            )
        marked.append(finding)
    return [*marked, *found.values()]


def _outcomes(sentences: list[Sentence], profile: Profile, names: Names) -> Iterator[Finding]:
    listed = None  # the kind of the list that a heading or a label has opened
    for sentence in sentences:
        line, text = Line(sentence, names), sentence.text
        label = _LABEL.match(text)
        labelled = _kind(label[1]) if label else None
        if sentence.block.role is Role.HEADING or (label and label.end() == len(text) and text.endswith(":")):
            listed = labelled
            continue
        if (
            sentence.block.role in (Role.CODE, Role.FURNITURE)
            or text.endswith("?")
            or len(text.split()) < FEWEST_WORDS
        ):
            continue
        owners = _undertakers(line)
        kind = labelled or (listed if sentence.span.start == 0 else None) or _worded_kind(line, owners)
        if kind is None:
            continue
        owners = owners or (_assignees(line) if kind == "action" else _deciders(line))
        numbers = list(dict.fromkeys(owner.mention for owner in owners))
        if not numbers and kind == "decision" and names.body is not None:
            numbers = [names.body]
        owner = ", ".join(names.mentions[number].name for number in numbers) or None
        outcome = Outcome(kind, owner, _due(text, profile) if kind == "action" else None)
        about = tuple(sorted({*numbers, *(each.mention for each in line.occurrences)}))
        yield Finding(text, sentence.cite(), Tier.CONFIRMED, SALIENCE, about, outcome=outcome)


def _kind(label: str) -> Literal["decision", "action"] | None:
    return next((kind for kind in ("decision", "action") if CUES[f"{kind}_label"].fullmatch(label)), None)


def _worded_kind(line: Line, owners: list[Occurrence]) -> Literal["decision", "action"] | None:
    for cell in line.sentence.block.cells:
        if kind := _kind(cell.header.strip()):
            return kind
    if owners:
        return "action"
    verb = CUES["deciding"].search(line.sentence.text)
    if verb is None:
        return None
    token = span_at(line.sentence, *verb.span("verb"))[0]
    # What one person agrees with is an opinion.
    is_persons = any(
        each.span.root.head == token and each.span.root.dep_ == "nsubj"
        for each in line.of_type(EntityType.PERSON)
    )
    is_main = token.dep_ not in ("amod", "acl", "relcl", "advcl") or token.i == line.sentence.span.start
    return "decision" if is_main and is_asserted(token) and not is_persons else None


def _undertakers(line: Line) -> list[Occurrence]:
    """The people of "Ana and Jan will send the plan" and of "Ana to send the plan"."""
    group: list[Occurrence] = []
    for person in line.of_type(EntityType.PERSON):
        is_joined = group and _JOINED.fullmatch(line.between(group[-1], person))
        group = [*group, person] if is_joined else [person]
        promise = CUES["undertaking"].match(line.after(person))
        if not promise:
            continue
        at = person.span.end_char - line.sentence.span.start_char
        verb = span_at(line.sentence, at + promise.start("verb"), at + promise.end("verb"))[0]
        opens = re.search(r"(?:^|[:;–—-] |\] )$", line.before(group[0]))
        if (opens or not promise["to"]) and is_asserted(verb) and verb.pos_ in ("VERB", "NOUN"):
            return group
    return []


def _assignees(line: Line) -> list[Occurrence]:
    """Find an action's owners where they stand apart: in a column, in brackets, or before a colon."""
    return [
        person
        for person in line.of_type(EntityType.PERSON)
        if re.search(r"(?:^|[:(\[@,/] ?|[–—-] | and )$", line.before(person))
        and re.match(r"$|[:;.,)\]/]| [–—(-]| and ", line.after(person))
    ]


def _deciders(line: Line) -> list[Occurrence]:
    named = line.of_type(EntityType.PERSON, EntityType.ORGANIZATION)
    return [each for each in named if each.span.root.dep_ == "nsubj" and each.span.root.head.dep_ == "ROOT"]


def _due(text: str, profile: Profile) -> datetime.date | None:
    """Find when an action is due. A day without a year, or a weekday, is the next after the meeting."""
    for cue in _DUE.finditer(text):
        rest = text[cue.end() :]
        dates = find_dates(rest, profile.day_first, profile.year_end)
        if dates and re.fullmatch(r"(?:\w+day,? )?", rest[: dates[0].start]):
            return last_day(dates[0].value)
        if not (profile.date and (day := _YEARLESS.match(rest))):
            continue
        if day[1] in _WEEKDAYS:
            return profile.date + relativedelta(days=1, weekday=weekday(_WEEKDAYS.index(day[1])))
        for year in (profile.date.year, profile.date.year + 1):
            dates = [each.value for each in find_dates(f"{day[1]} {year}") if each.start == 0]
            if dates and last_day(dates[0]) >= profile.date:
                return last_day(dates[0])
    return None
