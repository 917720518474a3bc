"""Reads what a sentence asserts into a form that code can compare.

Every word that is not understood as subject, value or period stays in the measure. So an unforeseen
"in Europe" or "per share" keeps two findings apart, instead of setting them against each other.
"""

from dataclasses import dataclass, replace

from ...core.extraction import EntityType, Gist
from ..values import last_day
from .clauses import Clause, main_clause, named_subject, one_for_each_figure, wording_without
from .context import Context
from .cues import blanked, has, without
from .periods import Period, read_period
from .stance import stance_of, without_stance
from .terms import CHANGING, DATA, MEASURES, RECURRING, STANDING, in_positive_words, label_of, terms_of

MOST_TERMS = 9


@dataclass(frozen=True)
class Assertion:
    subject: int | None
    gist: Gist


def assertions_of(whole: Clause, context: Context) -> list[Assertion]:
    """Empty where code could not compare safely."""
    clause = main_clause(whole)
    if has("relative_time", clause.text):
        return []
    if clause.figures:
        found = _figures(clause, context)
    else:
        found = [_event(clause, context) or _holder(clause, context) or _statement(clause, context)]
    return [one for one in found if one and 0 < len(one.gist.measure.split()) <= MOST_TERMS]


def figure_assertion(clause: Clause, context: Context) -> Assertion | None:
    """Of a clause with one figure."""
    figure = clause.figures[0]
    subject, gist, text = _outline(clause, context)
    stance = stance_of(text, context.profile.kind)
    if stance.is_hedged or (stance.negated and not stance.modality):
        return None
    value, terms, label = _measured(clause, without_stance(text))
    gist = replace(
        gist,
        measure=_measure(terms),
        label=label,
        value=value,
        unit=figure.unit,
        tolerance=figure.tolerance,
        bound=figure.bound,
        written=clause.written[figure.start : figure.end],
        modality=stance.modality,
        negated=stance.negated,
        is_changing=bool(terms & CHANGING) and not terms & STANDING,
    )
    dated = _with_period(gist, clause, context)
    if dated is None:
        return None
    is_measure = terms & (MEASURES | CHANGING) or stance.modality or has("measuring", text)
    return Assertion(subject, replace(dated, is_single_valued=bool(is_measure or dated.duration_months)))


def date_assertion(clause: Clause, context: Context) -> Assertion | None:
    """Of a clause whose one date is its value."""
    date = clause.dates[0]
    subject, gist, text = _outline(clause, context)
    wording = without("schedule", text)
    terms = terms_of(wording) - {"project"}
    if gist.subject_is_implied and (terms <= RECURRING if terms else subject == context.names.owner):
        return None
    gist = replace(
        gist,
        measure=_measure(terms | {"date"}) if terms else "deadline",
        label=f"{label_of(wording)} date" if terms else "deadline",
        due=date.value.start,
        tolerance=(last_day(date.value) - date.value.start).days,
        written=clause.written[date.start : date.end],
    )
    return Assertion(subject, gist)


def _outline(clause: Clause, context: Context) -> tuple[int | None, Gist, str]:
    """The subject, what every kind of gist holds, and the words that are left."""
    named = named_subject(clause, context)
    gist = Gist(
        measure="",
        scope=context.scope(clause.sentence, named is None),
        condition=clause.condition,
        owner=context.owner,
        subject_is_implied=named is None,
    )
    return named.mention if named else context.implied_subject, gist, wording_without(clause, named, context)


def _measure(terms: frozenset[str]) -> str:
    return " ".join(sorted(terms))


def _figures(clause: Clause, context: Context) -> list[Assertion | None]:
    if has("unpaired", clause.text):
        return []
    parts = one_for_each_figure(_new_level(clause))
    first = figure_assertion(parts[0], context) if parts else None
    if first is None:
        return []
    return [first, *(_continued(first, part, context) for part in parts[1:])]


def _new_level(clause: Clause) -> Clause:
    """Of "rose by 5% from $10M to $10.5M", only the last figure."""
    levels = [figure for figure in clause.figures if clause.text[: figure.start].endswith(" to ")]
    if len(levels) != 1 or not has("movement", clause.text):
        return clause
    text = without("movement", clause.text)
    for figure in clause.figures:
        text = text if figure in levels else blanked(text, figure.start, figure.end)
    return replace(clause, text=text, figures=tuple(levels))


def _continued(first: Assertion, clause: Clause, context: Context) -> Assertion | None:
    """A later clause, which takes from the first what it leaves out: "... and $6M in 2025"."""
    found = figure_assertion(clause, context)
    if found is None or first.gist.modality:
        return None
    gist = found.gist
    if not gist.measure and clause.dates:
        gist = replace(
            gist, measure=first.gist.measure, label=first.gist.label, is_changing=first.gist.is_changing
        )
    elif not (gist.unit is None or (MEASURES | CHANGING) & set(gist.measure.split())):
        return None
    elif len(first.gist.measure.split()) > 1:
        # The first clause may name a site or a segment that holds for this one too.
        gist = replace(gist, scope=tuple(sorted({*gist.scope, *first.gist.measure.split()})))
    if not clause.dates:
        gist = replace(
            gist,
            period_end=first.gist.period_end,
            duration_months=first.gist.duration_months,
            period_is_implied=first.gist.period_is_implied,
        )
    gist = replace(gist, is_single_valued=gist.is_single_valued or first.gist.is_single_valued)
    if not gist.subject_is_implied:
        return Assertion(found.subject, gist)
    return Assertion(first.subject, replace(gist, subject_is_implied=first.gist.subject_is_implied))


def _measured(clause: Clause, text: str) -> tuple[float, frozenset[str], str]:
    """The figure's value, and the terms and the label of what it measures."""
    figure = clause.figures[0]
    value, added = figure.value, set()
    if has("forecast", text) or " will " in text:
        added.add("forecast")
        text = without("forecast", text)
    if figure.unit is None and has("staff", text):
        added.add("headcount")
        text = without("persons", without("staff", text))
    if has("movement", text):
        added.add("change")
        value = -value if has("fall", text) else value
        text = without("movement", text)
    terms = (terms_of(text) - {"project"}) | added
    if not terms and figure.unit in ("months", "days") and not clause.dates:
        return value, frozenset({"duration"}), "duration"
    return value, terms, " ".join([label_of(text), *sorted(added)]).strip()


def _with_period(gist: Gist, clause: Clause, context: Context) -> Gist | None:
    if len(clause.dates) > 1:
        return None
    if clause.dates:
        written = read_period(clause.written, clause.dates[0])
        scope = (*gist.scope, "fiscal") if written.is_fiscal else gist.scope
        return written.period and _during(replace(gist, scope=tuple(sorted(scope))), written.period)
    if gist.modality or STANDING & set(gist.measure.split()):
        return gist
    nearby = context.paragraph_period or context.section_period
    period = (nearby if gist.is_changing or context.own_period else None) or context.own_period
    return replace(_during(gist, period), period_is_implied=True) if period else gist


def _during(gist: Gist, period: Period) -> Gist:
    return replace(gist, period_end=period.last_day, duration_months=period.months)


def _event(clause: Clause, context: Context) -> Assertion | None:
    stance = stance_of(clause.text, context.profile.kind)
    if len(clause.dates) != 1 or stance.negated or stance.is_hedged:
        return None
    is_event = has("schedule", clause.text) or has("once_only", clause.text) or "launch" in clause.text
    return date_assertion(clause, context) if is_event else None


def _holder(clause: Clause, context: Context) -> Assertion | None:
    """ "Acme is based in Leeds", "Ann Lee is the CEO of Acme"."""
    posts = sorted(terms_of(clause.text) & DATA["held_by"].keys())
    if len(posts) != 1 or clause.dates or has("negation", clause.text) or has("past", clause.text):
        return None
    holders = [
        name for name in clause.names if context.type_of(name) is EntityType(DATA["held_by"][posts[0]])
    ]
    if not holders:
        return None
    others = tuple(name for name in clause.names if name is not holders[-1])
    rest = replace(clause, text=blanked(clause.text, *clause.place(holders[-1])), names=others)
    subject, gist, text = _outline(rest, context)
    if subject is None:
        return None
    holder = context.names.mentions[holders[-1].mention].name
    measure = _measure(terms_of(text) - {"project"})
    label = posts[0] if measure == posts[0] else label_of(text)
    return Assertion(
        subject, replace(gist, measure=measure, label=label, holder=holder, written=holder, is_changing=True)
    )


def _statement(clause: Clause, context: Context) -> Assertion | None:
    subject, gist, text = _outline(clause, context)
    positive, denials = in_positive_words(text)
    stance = stance_of(text, context.profile.kind)
    if stance.is_hedged or has("forecast", text) or has("inference", text):
        return None
    terms = terms_of(without_stance(positive))
    if gist.subject_is_implied and len(terms) < 2:
        return None
    gist = replace(
        gist,
        measure=_measure(terms),
        label=label_of(without_stance(text)),
        modality=stance.modality,
        negated=stance.negated != (denials % 2 == 1),
    )
    # A rule binds whoever it names, wherever it is written: the judge compares the documents' owners.
    subject = None if gist.subject_is_implied and stance.modality else subject
    dated = _with_period(gist, clause, context)
    return dated and Assertion(subject, dated)
