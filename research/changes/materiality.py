"""Says what differs between two statements, and how much a reader would care."""

import re
from collections import Counter
from dataclasses import dataclass
from difflib import SequenceMatcher
from pathlib import Path

from ...core.text import shortened, stems, words
from ...extraction.findings.cues import has, load_cues
from ...extraction.findings.terms import MEASURES, terms_of
from ..checking.values import DATE, Value
from .results import ChangeType
from .statements import Statement

CUES = load_cues(Path(__file__).with_name("cues.toml"))
MOST_EDITS_SHOWN = 3
TRIVIAL = 0.05


@dataclass(frozen=True)
class Assessment:
    change: ChangeType
    explanation: str | None
    materiality: float


def of_one_side(change: ChangeType, run: list[Statement], novelty: float, is_series: bool) -> Assessment:
    """`novelty` is the share of its words that the other document lacks."""
    text = " ".join(each.text for each in run)
    signs = [
        (0.45 if run[0].is_prose else 0.2, True),
        (0.05, change == "added"),
        (0.2, _binds(text) and not is_series),
        (0.08, any(value.unit not in (None, DATE) for each in run for value in each.values)),
        (0.2 * _gravity(text), True),
        (0.15 * min(1, 3 * novelty), is_series),
        (0.05, len(run) > 2),
        (-0.15, is_series and bool(CUES["trend"].search(text) and CUES["period"].search(text))),
    ]
    return Assessment(change, None, _weighed(sum(weight for weight, shown in signs if shown), run[0]))


def of_a_pair(old: Statement, new: Statement, is_series: bool) -> Assessment:
    """In a series of reports, new periods and new figures are expected, and new words are not."""
    moved = _changed_values(old, new)
    figures = [(a, b) for a, b in moved if a.unit != DATE or not is_series]
    of_words = _of_words(old, new, is_series)
    if not figures and old.frame != new.frame:
        return Assessment("reworded", _edits(old.text, new.text), _weighed(of_words, new))
    shown = [f"{old.text[a.start : a.end]} → {new.text[b.start : b.end]}" for a, b in figures or moved]
    explanation = "; ".join(list(dict.fromkeys(shown))[:MOST_EDITS_SHOWN]) or _edits(old.text, new.text)
    of_figures = _of_figures(figures, new, is_series) if figures else TRIVIAL
    change = "figure" if moved or len(old.values) != len(new.values) else "reworded"
    return Assessment(change, explanation, _weighed(max(of_figures, of_words), new))


def _changed_values(old: Statement, new: Statement) -> list[tuple[Value, Value]]:
    """Of each unit, those that only one side has, paired in their order."""
    changed = []
    for unit in dict.fromkeys(value.unit for value in new.values):
        before, after = ([value for value in side.values if value.unit == unit] for side in (old, new))
        # Where the words differ too, the values may have been put in another order.
        is_reordered = old.frame != new.frame and sorted(map(_size, before)) == sorted(map(_size, after))
        if is_reordered or len(before) != len(after):
            before, after = _lacking(before, after), _lacking(after, before)
        changed += [(a, b) for a, b in zip(before, after, strict=False) if _size(a) != _size(b)]
    if not changed and old.frame == new.frame:  # the unit itself may have changed
        changed = [(a, b) for a, b in zip(old.values, new.values, strict=False) if a.unit != b.unit]
    return sorted(changed, key=lambda pair: pair[1].start)


def _size(value: Value) -> tuple[float, bool, bool]:
    return value.middle, value.low == float("-inf"), value.high == float("inf")


def _lacking(values: list[Value], others: list[Value]) -> list[Value]:
    return [value for value in values if _size(value) not in map(_size, others)]


def _of_figures(figures: list[tuple[Value, Value]], new: Statement, is_series: bool) -> float:
    a, b = figures[0]
    step = 0.5 if a.unit == DATE else abs(a.middle - b.middle) / (max(abs(a.middle), abs(b.middle)) or 1)
    is_key = bool(terms_of(new.text) & MEASURES)
    if not is_series:
        is_label = a.unit == DATE and not new.is_prose and not has("schedule", new.text)
        return 0.3 if is_label else 0.7 + 0.2 * step + 0.1 * is_key
    if not new.is_prose:
        return 0.2 + 0.15 * step + 0.1 * is_key
    return 0.35 + 0.25 * step + 0.1 * is_key + 0.1 * _gravity(new.text)


def _of_words(old: Statement, new: Statement, is_series: bool) -> float:
    before, after = (CUES["period"].sub(" ", each.frame) if is_series else each.frame for each in (old, new))
    differing = stems(before) ^ stems(after)
    pivots = Counter(_cues("pivot", before)), Counter(_cues("pivot", after))
    if turned := set(pivots[0] - pivots[1]) | set(pivots[1] - pivots[0]):
        # In a report, "may" hedges. In a policy or a contract, it gives leave.
        if not is_series or (has("denial", " ".join(turned)) and len(differing) <= 2):
            return 0.85 if len(differing) <= 3 else 0.75
        differing |= turned
    if not differing:
        return TRIVIAL
    share = len(differing) / len(stems(before) | stems(after) | differing)
    edited = " ".join(set(before.split()) ^ set(after.split()))
    turns = bool(_cues("trend", before)) and _cues("trend", before)[:1] != _cues("trend", after)[:1]
    names = _names(old.text) != _names(new.text) and not is_series
    return 0.15 + 0.3 * share + 0.2 * _gravity(edited) + 0.2 * turns + 0.3 * names


def _names(text: str) -> set[str]:
    return set(re.findall(r"(?<= )[A-Z]\w+", text))


def _cues(cue: str, text: str) -> list[str]:
    return [found.lower() for found in CUES[cue].findall(text)]


def _gravity(text: str) -> float:
    return min(1, len(set(_cues("grave", text))) / 3)


def _binds(text: str) -> bool:
    return any(has(cue, text) for cue in ("required", "forbidden", "permitted", "possible"))


def _weighed(score: float, statement: Statement) -> float:
    section = statement.passage.section or ""
    is_formal = has("boilerplate", statement.text) or has("pointer", statement.text)
    if is_formal or CUES["formal_section"].search(section):
        score *= 0.4
    elif score > TRIVIAL and CUES["grave_section"].search(section):
        score += 0.08
    return round(min(1.0, score), 2)


def _edits(old: str, new: str) -> str:
    """The longest few, in the order of the text."""
    before, after = old.split(), new.split()
    plain = [[tuple(words(word)) for word in side] for side in (before, after)]
    matcher = SequenceMatcher(None, plain[0], plain[1], autojunk=False)
    edits = []
    for kind, a, b, c, d in matcher.get_opcodes():
        dropped, put = (f"“{shortened(' '.join(part), 80)}”" for part in (before[a:b], after[c:d]))
        wordings = {"replace": f"{dropped} → {put}", "delete": f"drops {dropped}", "insert": f"adds {put}"}
        if kind in wordings:
            edits.append(wordings[kind])
    longest = sorted(edits, key=len, reverse=True)[:MOST_EDITS_SHOWN]
    return "; ".join(edit for edit in dict.fromkeys(edits) if edit in longest)
