"""Judges two statements that are on one matter, by their key or by their place in two versions."""

import re

from ...core.extraction import Fact
from ...core.names import name_words
from ...core.settings import Settings
from ...providers.local.optional import judge_entailment
from ..language.modality import Stance
from ..language.numbers import Figure
from ..language.values import DATE, Fit, Value, fit, value_of
from .differences import Difference, differences
from .judge import Judgement, Verdict
from .matching import match_values
from .parsing import Claim, content_of, is_in, parse

# Shares of their words that two statements have in common.
SOME_WORDS, SAME_BUT_FOR_A_VALUE, SAME_FRAME, SAME_BUT_FOR_A_STANCE = 0.25, 0.45, 0.55, 0.7
# The model calls any two different things a contradiction, so it must do so in both directions.
SURE = 0.7
# A rewording follows from what it rewords. One phrase in the place of another does not.
FOLLOWS = 0.5
# Confidences. They are set, not fitted, as no labelled set of edits is at hand.
BY_CODE, BY_MODEL = 0.9, 0.7
FEWEST_WORDS = 4
SHORTEST_ROOT = 5
_YEAR = re.compile(r"(?:19|20)\d\d")


def judge_facts(a: Fact, b: Fact) -> Verdict:
    """Judge two findings with one subject and one measure."""
    ours, theirs = Stance(a.modality, a.negated), Stance(b.modality, b.negated)
    first, second = _value(a), _value(b)
    if first and second and ours.negated == theirs.negated:
        return _of_values(first, second, is_a_rule=bool(a.modality and b.modality))
    if first and second and (first.low, first.high) != (second.low, second.high):
        return Verdict.UNKNOWN
    if a.holder and b.holder:
        one, other = set(name_words(a.holder)), set(name_words(b.holder))
        if one <= other or other <= one:
            return Verdict.AGREES
        return Verdict.UNKNOWN if one & other else Verdict.CONTRADICTS
    if ours == theirs:
        return Verdict.AGREES
    return Verdict.CONTRADICTS if ours.rules_out(theirs) else Verdict.UNKNOWN


def judge_counterparts(old: Claim, new: Claim, settings: Settings) -> Judgement:
    """Whether the new statement takes back what the old one said, or only words it anew or adds to it."""
    shared, values = shared_words(old, new), changed_values(old, new)
    if _is_for_another_year(old, new):
        return Judgement(Verdict.UNKNOWN, BY_CODE)
    if shared >= SAME_BUT_FOR_A_VALUE and values:
        return Judgement(Verdict.CONTRADICTS, BY_CODE, tuple(values))
    is_turned = shared >= SAME_BUT_FOR_A_STANCE and old.stance.rules_out(new.stance)
    stances = (Difference(old.stance.name, new.stance.name),)
    # The model reads "may" as "perhaps", and takes one address for another.
    if is_turned and old.stance.modality != new.stance.modality:
        return Judgement(Verdict.CONTRADICTS, BY_CODE, stances)
    swaps = _swaps(old, new)
    if shared >= SAME_FRAME and (addresses := [each for each in swaps if "@" in each.before + each.after]):
        return Judgement(Verdict.CONTRADICTS, BY_CODE, tuple(addresses))
    differing = tuple(values or swaps) or (stances if old.stance.negated != new.stance.negated else ())
    opinions = judge_entailment(settings, [(old.text, new.text), (new.text, old.text)]) if differing else None
    if opinions is None:
        return Judgement(Verdict.CONTRADICTS if is_turned else Verdict.UNKNOWN, BY_MODEL, stances * is_turned)
    denials = [each.contradicts for each in opinions]
    is_replaced = shared >= SAME_FRAME and swaps and max(each.entails for each in opinions) < FOLLOWS
    # The model needs whole statements: to it, any two items of a list contradict each other.
    are_whole = min(len(old.words), len(new.words)) >= FEWEST_WORDS
    is_denied = (are_whole and shared >= SOME_WORDS and min(denials) >= SURE) or (
        is_turned and max(denials) >= FOLLOWS
    )
    if is_replaced or is_denied:
        return Judgement(Verdict.CONTRADICTS, BY_MODEL, differing, used_model=True)
    return Judgement(Verdict.UNKNOWN, 1 - min(denials), used_model=True)


def _is_for_another_year(old: Claim, new: Claim) -> bool:
    """Whether only the year has changed: what was set aside for 2024 is not taken back by 2025's."""
    changed = changed_values(old, new)
    has_a_figure = any(not (value.is_date or value.is_label) for value in new.values)
    return has_a_figure and bool(changed) and all(_YEAR.fullmatch(each.after) for each in changed)


def chance_of_denial(first: Claim, second: Claim, settings: Settings) -> float | None:
    """Get the entailment model's chance that either contradicts the other, or None without it."""
    opinions = judge_entailment(settings, [(first.text, second.text), (second.text, first.text)])
    return max(each.contradicts for each in opinions) if opinions else None


def changed_values(old: Claim, new: Claim) -> list[Difference]:
    """The values that stand in the same place, and differ.

    Both are by one hand, so no rounding excuses that.
    """
    return [
        Difference(old.written(match.stated), new.written(match.claimed))
        for match in match_values(new, old)
        if match.stated and not match.claimed.is_label
        if (match.stated.middle, match.stated.is_bound) != (match.claimed.middle, match.claimed.is_bound)
        if match.fit is Fit.FAILS
        or not (match.claimed.is_date or match.stated.middle == match.claimed.middle)
    ]


def _value(fact: Fact) -> Value | None:
    if fact.due:
        day = fact.due.toordinal()
        return Value(0, 0, DATE, day, day, day + fact.tolerance)
    return (
        None
        if fact.value is None
        else value_of(Figure(0, 0, fact.value, fact.unit, fact.tolerance, fact.bound))
    )


def _of_values(first: Value, second: Value, is_a_rule: bool) -> Verdict:
    if first.unit != second.unit:
        return Verdict.UNKNOWN
    fits = {fit(first, second), fit(second, first)}
    if first.is_bound and second.is_bound and Fit.FAILS not in fits:
        # "Over 400" and "over 300" can both be true, but a rule has one limit.
        is_same_way = (first.low < first.middle) == (second.low < second.middle)
        if is_same_way and first.middle == second.middle:
            return Verdict.AGREES
        return Verdict.CONTRADICTS if is_same_way and is_a_rule else Verdict.UNKNOWN
    return Verdict.CONTRADICTS if fits == {Fit.FAILS} else Verdict.AGREES


def shared_words(a: Claim, b: Claim) -> float:
    """The share of their words that the other has too."""
    shared = sum(is_in(word, content_of(other.text)) for own, other in ((a, b), (b, a)) for word in own.words)
    return shared / (len(a.words) + len(b.words)) if a.words or b.words else 1.0


def _swaps(old: Claim, new: Claim) -> list[Difference]:
    """The stretches in which each has words that the other lacks."""
    return [
        each
        for each in differences(old.text, new.text)
        if _has_its_own(each.before, new) and _has_its_own(each.after, old)
    ]


def _has_its_own(text: str, other: Claim) -> bool:
    """Whether it has a word that the other lacks. "Chair" is no other word than "Chairperson"."""
    own = [word.casefold() for word in parse(text).words if not is_in(word, content_of(other.text))]
    return any(all(not _share_a_root(word, each.casefold()) for each in other.words) for word in own)


def _share_a_root(a: str, b: str) -> bool:
    return min(len(a), len(b)) >= SHORTEST_ROOT and (a.startswith(b) or b.startswith(a))
