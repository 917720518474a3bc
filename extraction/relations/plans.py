"""Budgets and deadlines."""

import re
from collections.abc import Iterator

from spacy.tokens import Token

from ...core.extraction import CalendarDate, EntityType, Kind, Relation
from ..entities.names import Names, Occurrence
from ..profile import Profile
from ..readers.blocks import Role
from .edges import Edge, Line, is_asserted
from .wording import PATTERNS

# A cue speaks of a value only this near to it, in characters.
REACH = 90
_WHOLE_BUDGET = re.compile(r"(?i)(?:^|\b(?:the|its|a|total|approved|overall|project|revised|new) )budget")
_WHOLE_DEADLINE = re.compile(
    r"(?i)(?:^|\b(?:the|its|project|final|new|revised) )(?:deadline|go-live|completion date)"
)


def projects_by_passage(names: Names) -> dict[int, int]:
    """The project that a passage is about, for sentences such as "The budget is €2m"."""
    about: dict[int, int] = {}
    projects = [(i, m) for i, m in enumerate(names.mentions) if m.type is EntityType.PROJECT]
    for number, mention in projects:
        if 0 in mention.subject_of and len(projects) == 1:
            return {sentence.passage: number for sentence in names.occurrences}
        about |= dict.fromkeys(mention.subject_of, number)
    return about


def plan_edges(line: Line, profile: Profile, topic: int | None) -> Iterator[Edge]:
    text = line.sentence.text
    is_another_budget = PATTERNS["unsure_budget"].search(text) or _is_a_part_of_the_budget(line)
    amounts = [] if is_another_budget else line.of_type(EntityType.MONEY)
    for amount in _cued(line, amounts, "budget"):
        project = _project_of(line, amount, topic if _WHOLE_BUDGET.search(text) else None)
        if project is not None and not PATTERNS["not_the_budget_after"].match(line.after(amount)):
            yield Edge(project, Relation.BUDGET, amount.mention, line.sentence, 0.85)
    dates = [date for date in line.of_type(EntityType.DATE) if not _is_year(line, date)]
    for date in _cued(line, dates, "deadline"):
        project = _project_of(line, date, topic if _WHOLE_DEADLINE.search(text) else None)
        project = None if _is_a_part_of_the_project(line, project) else project
        # The due dates in a filing are those of its debts.
        if project is not None or profile.kind is not Kind.FILING:
            yield Edge(project, Relation.DEADLINE, date.mention, line.sentence, 0.8)
    if profile.kind is Kind.CONTRACT and dates and PATTERNS["expiry"].search(line.before(dates[-1])):
        yield Edge(None, Relation.DEADLINE, dates[-1].mention, line.sentence, 0.8)


def _is_a_part_of_the_budget(line: Line) -> bool:
    """Whether it speaks of a part only, such as the training budget or the remaining budget."""
    budgets = [token for token in line.sentence.span[1:] if token.lower_ == "budget"]
    return bool(budgets) and all(_narrows(budget.nbor(-1)) for budget in budgets)


def _narrows(word: Token) -> bool:
    is_attribute = word.dep_ in ("compound", "amod") and word.is_lower and word.pos_ != "PROPN"
    return is_attribute and not PATTERNS["whole"].fullmatch(word.text)


def _is_a_part_of_the_project(line: Line, project: int | None) -> bool:
    """Whether it speaks of a part only, such as Phase 1 of Project Heron."""
    named = [each for each in line.occurrences if each.mention == project]
    return bool(named) and all(
        PATTERNS["part_before"].search(line.before(each)) or _qualifies_a_part(each) for each in named
    )


def _qualifies_a_part(project: Occurrence) -> bool:
    root = project.span.root
    return root.dep_ == "compound" and root.head.is_lower and not PATTERNS["whole"].fullmatch(root.head.text)


def _cued(line: Line, values: list[Occurrence], cue: str) -> Iterator[Occurrence]:
    """Yield for each cue the first value after it, or failing that, the one just before it."""
    values = [value for value in values if not PATTERNS[f"not_the_{cue}"].search(_lead(line, value))]
    if not values:
        return
    offset = line.sentence.span.start_char
    for match in PATTERNS[cue].finditer(line.sentence.text):
        start, end = offset + match.start(), offset + match.end()
        after = [value for value in values if 0 <= value.span.start_char - end <= REACH]
        before = [value for value in values if 0 <= start - value.span.end_char <= 20]
        is_attribute = bool(before) and start - before[-1].span.end_char <= 1
        for value in before[-1:] if is_attribute else after[:1] or before[-1:]:
            if _is_stated(line, value):
                yield value


def _lead(line: Line, value: Occurrence) -> str:
    """The words before a value. The "than" of "no later than" compares nothing."""
    return line.before(value)[-40:].replace("no later than", "")


def _is_stated(line: Line, value: Occurrence) -> bool:
    if line.sentence.block.role is not Role.PARAGRAPH:
        return True
    verb = next((token for token in value.span.root.ancestors if token.pos_ in ("VERB", "AUX")), None)
    return verb is None or (is_asserted(verb) and verb.lemma_ not in ("propose", "request", "ask"))


def _project_of(line: Line, value: Occurrence, topic: int | None) -> int | None:
    projects = line.of_type(EntityType.PROJECT)
    after = [o for o in projects if o.span.start >= value.span.end]
    if after and re.fullmatch(r"(?: budget)? (?:for|to) (?:the )?", line.between(value, after[0])):
        return after[0].mention
    before = [o for o in projects if o.span.start < value.span.start]
    near = before[-1:] or after[:1]
    return near[0].mention if near else topic


def _is_year(line: Line, date: Occurrence) -> bool:
    value = line.names.mentions[date.mention].value
    return isinstance(value, CalendarDate) and value.precision == "year"
