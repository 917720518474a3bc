"""Assertions whose value is a date."""

from dataclasses import replace

from ..language.dates import last_day
from ..language.measures import RECURRING, terms_of
from ..language.modality import stance_of
from ..language.patterns import blanked
from ..language.periods import find_days_of_the_year
from .assertions import Assertion, measure_of, outline
from .clauses import Clause
from .context import Context
from .cues import CUES, has, without


def event_assertion(clause: Clause, context: Context) -> Assertion | None:
    """Read a clause that says when something is due, or when something that happens once took place."""
    stance = stance_of(clause.text, context.profile.kind)
    is_event = has("schedule", clause.text) or has("once_only", clause.text)
    if not is_event or stance.negated or stance.is_hedged:
        return None
    return date_assertion(clause, context) if clause.dates else _without_a_year(clause, context)


def date_assertion(clause: Clause, context: Context) -> Assertion | None:
    found = _occasion(clause, context)
    if found is None or len(clause.dates) != 1:
        return None
    date = clause.dates[0]
    fact = replace(
        found.fact,
        due=date.value.start,
        tolerance=(last_day(date.value) - date.value.start).days,
        written=clause.written[date.start : date.end],
    )
    return Assertion(found.subject, fact)


def _without_a_year(clause: Clause, context: Context) -> Assertion | None:
    """Read a day without a year, such as 3 March. None is guessed: it is compared as a name."""
    for start, end, day in find_days_of_the_year(clause.text)[:1]:
        if found := _occasion(replace(clause, text=blanked(clause.text, start, end)), context):
            fact = replace(found.fact, holder=f"day{day}", written=clause.text[start:end], is_changing=True)
            return Assertion(found.subject, fact)
    return None


def _occasion(clause: Clause, context: Context) -> Assertion | None:
    """What the date is the date of."""
    subject, fact, text = outline(_without_founder(clause), context)
    wording = without("schedule", text)
    terms = terms_of(wording) - {"project"}
    is_vague = terms <= RECURRING if terms else subject is not None and subject == context.owner
    if fact.subject_is_implied and is_vague:
        return None
    if not terms:
        return Assertion(subject, replace(fact, measure="deadline", label="deadline"))
    label = f"{clause.label(wording)} date"
    return Assertion(subject, replace(fact, measure=measure_of(terms | {"date"}), label=label))


def _without_founder(clause: Clause) -> Clause:
    """Blank out the founder, since a company is founded once, by whomever."""
    agent = CUES["founder"].search(clause.text)
    if not agent:
        return clause
    names = tuple(name for name in clause.names if not agent.start(1) <= clause.place(name)[0] < agent.end(1))
    return replace(clause, text=blanked(clause.text, *agent.span(1)), names=names)
