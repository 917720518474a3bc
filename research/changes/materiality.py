"""Says what differs between two statements, and how much a reader would care."""

from dataclasses import dataclass, field

from ...extraction.claims.counterparts import changed_values
from ...extraction.claims.differences import Difference, described, differences
from ...extraction.language.negation import is_negated
from ...graph.versions.statements import Statement
from .results import ChangeType

MOST_VALUES_SHOWN = 3
TRIVIAL = 0.05
TURNED_ROUND = 0.85


@dataclass(frozen=True)
class Assessment:
    change: ChangeType
    explanation: str | None
    materiality: float
    differences: list[Difference] = field(default_factory=list)


def of_one_side(change: ChangeType, run: list[Statement], novelty: float, is_series: bool) -> Assessment:
    """Rate added or removed text. `novelty` is the share of its words that the other document lacks."""
    weights = [
        (0.45 if run[0].is_prose else 0.2, True),
        (0.05, change == "added"),
        (0.2, any(each.claim.stance.modality for each in run) and not is_series),
        (0.08, any(value.unit and not value.is_date for each in run for value in each.claim.values)),
        (0.25 * min(1, 3 * novelty), is_series),
        (0.05, len(run) > 2),
    ]
    return Assessment(change, None, round(sum(weight for weight, applies in weights if applies), 2))


def of_a_move(old: Statement, new: Statement) -> Assessment:
    """The same words, under a heading or a lead-in that gives them another meaning."""
    moved = Difference(old.context, new.context)
    is_turned_round = is_negated(old.context) != is_negated(new.context)
    return Assessment("reworded", f"moved: {moved}", TURNED_ROUND if is_turned_round else 0.5, [moved])


def of_a_pair(old: Statement, new: Statement, is_series: bool) -> Assessment:
    """Rate a changed statement. In a series of reports, new figures are expected and new words are not."""
    found, values = differences(old.text, new.text), changed_values(old.claim, new.claim)
    of_words = _of_words(old, new, found, is_series)
    if not values:
        return Assessment("reworded", described(found), round(of_words, 2), found)
    shown = dict.fromkeys(f"{each.before} → {each.after}" for each in values)
    materiality = max(_of_values(old, new, is_series), of_words)
    return Assessment("figure", "; ".join(list(shown)[:MOST_VALUES_SHOWN]), round(materiality, 2), found)


def _of_values(old: Statement, new: Statement, is_series: bool) -> float:
    before, after = (
        [value.middle for value in each.claim.values if not value.is_date] for each in (old, new)
    )
    steps = [abs(a - b) / max(abs(a), abs(b)) for a, b in zip(before, after, strict=False) if a != b]
    if is_series:
        return 0.15 + 0.25 * min(1, max(steps)) if steps else TRIVIAL
    # A date on a line of its own is as a rule the document's.
    return 0.75 + 0.25 * min(1, max(steps)) if steps else 0.8 if new.is_prose else 0.3


def _of_words(old: Statement, new: Statement, found: list[Difference], is_series: bool) -> float:
    differing, ours, theirs = old.stems ^ new.stems, old.claim.stance, new.claim.stance
    has_other_sign = any(
        each.before and each.after and not any(map(str.isalnum, each.before)) for each in found
    )
    # In a report, "may" hedges. In a policy or a contract, it gives leave.
    is_turned_round = ours.negated != theirs.negated or (ours.modality != theirs.modality and not is_series)
    if has_other_sign or (is_turned_round and (len(differing) <= 2 or not is_series)):
        return TURNED_ROUND if len(differing) <= 3 else 0.75
    if not differing:
        return TRIVIAL
    has_other_names = set(old.claim.names) != set(new.claim.names) and not (is_series or new.is_heading)
    return 0.15 + 0.3 * len(differing) / len(old.stems | new.stems) + 0.3 * has_other_names
