"""What can be measured of a claim and an excerpt: shared words, values, wording, and the models' opinions."""

import math
import re
from bisect import bisect_right
from dataclasses import dataclass
from difflib import SequenceMatcher
from functools import cached_property
from itertools import accumulate

from ...core.settings import Settings
from ...core.text import STOP_WORDS, stem, words, written_words
from ...extraction.findings.cues import has
from ...providers.local.optional import Entailment, judge_entailment
from ...providers.local.ranking import rerank
from .excerpts import Excerpt, content_of
from .values import CUES, DATE, Fit, Match, Value, in_the_texts_values, match_values

Signs = dict[str, float]
_CLAUSE_END = re.compile(r"[;:]|, (?:but|while|whereas|although|and)\b|\b(?:but|whereas)\b")
_LEAST_CHANCE = 1e-4
# What code can point to in a contradiction.
REASONS = ("only_claim_denies", "only_text_denies", "opposite_direction", "allowed_but_banned")


@dataclass(frozen=True)
class Comparison:
    claim: str
    excerpt: Excerpt

    @cached_property
    def matches(self) -> list[Match]:
        """The best sentence's own values come first: the others may be about something else."""
        return match_values(self.claim, self.source)

    @cached_property
    def figures(self) -> list[Match]:
        """The amounts and counts among them."""
        return [match for match in self.matches if match.claimed.unit != DATE and not match.claimed.is_label]

    @cached_property
    def source(self) -> str:
        best = self.excerpt.best
        has_all = all(match.stated for match in match_values(self.claim, best))
        return best if has_all else self.excerpt.text

    @cached_property
    def reworded(self) -> str:
        return in_the_texts_values(self.claim, self.source, self.matches)

    @cached_property
    def content(self) -> set[str]:
        return content_of(self.reworded)

    def coverage(self, text: str) -> float:
        """The share of the claim's words that the text or its heading has."""
        known = content_of(f"{self.excerpt.heading}. {text}")
        wanted = [word for word in words(self.reworded) if word not in STOP_WORDS and not word[0].isdigit()]
        wanted = [word for word in wanted if not ("headcount" in known and has("persons", word))]
        return sum(bool(content_of(word) & known) for word in wanted) / len(wanted) if wanted else 0.0

    def written(self, match: Match) -> str:
        """The excerpt's value, in its own words."""
        return self.source[match.stated.start : match.stated.end] if match.stated else ""

    def sentence_with(self, value: Value) -> str:
        """The sentence that one of the excerpt's values stands in."""
        if self.source == self.excerpt.best:
            return self.source
        ends = accumulate(len(sentence) + 1 for sentence in self.excerpt.sentences)
        return self.excerpt.sentences[bisect_right(list(ends), value.start)]

    def has(self, fit: Fit) -> bool:
        return any(match.fit is fit for match in self.matches)

    @cached_property
    def missing_names(self) -> list[str]:
        known = {stem(word) for word in words(f"{self.excerpt.heading} {self.excerpt.surroundings}")}
        names = [word for word in written_words(self.reworded)[1:] if word[0].isupper()]
        return [name for name in names if stem(name.lower()) not in known and name.lower() not in STOP_WORDS]

    @cached_property
    def swaps(self) -> list[tuple[list[str], list[str]]]:
        """Where the claim has some words, and the best sentence has others between the same neighbours."""
        ours, theirs = written_words(self.reworded), written_words(self.excerpt.best)
        ours_stems, theirs_stems = ([stem(word.lower()) for word in side] for side in (ours, theirs))
        known = {*theirs_stems, *map(stem, words(self.excerpt.heading)), *STOP_WORDS}
        swaps = []
        for kind, a, b, c, d in SequenceMatcher(None, ours_stems, theirs_stems, autojunk=False).get_opcodes():
            new = [word for word in ours[a:b] if stem(word.lower()) not in known]
            old = [word for word in theirs[c:d] if stem(word.lower()) not in {*ours_stems, *STOP_WORDS}]
            if kind == "replace" and new and old and b - a <= 4 and (d - c <= 4 or b == len(ours)):
                swaps.append((new, old[:4]))
        return swaps


def signs_of(pair: Comparison, settings: Settings) -> Signs:
    """The signs of the entailment model are absent if it cannot be had."""
    signs = _of_words(pair) | _of_values(pair) | _of_direction(pair) | _of_rules(pair)
    headed = [_headed(pair.excerpt, text) for text in (pair.excerpt.best, pair.excerpt.text)]
    signs["relevance"] = rerank(settings, pair.reworded, headed[1:])[0] / 5
    premises = list(dict.fromkeys(headed))
    if opinions := judge_entailment(settings, [(premise, pair.reworded) for premise in premises]):
        signs |= _of_model("best", opinions[0]) | _of_model("all", opinions[-1])
        doubt = opinions[0].contradicts
        signs["model_contradicts_and_covered"] = doubt * signs["coverage_by_best"]
        signs["model_contradicts_for_a_reason"] = doubt * any(signs[name] for name in REASONS)
        signs["model_contradicts_a_swap"] = doubt * signs["word_is_swapped"]
        signs["model_contradicts_a_stranger"] = doubt * (bool(pair.missing_names) and not pair.swaps)
        signs["model_entails_but_value_fails"] = max(each.entails for each in opinions) * signs["value_fails"]
    return signs


def _headed(excerpt: Excerpt, text: str) -> str:
    return f"{excerpt.heading}: {text}" if excerpt.heading else text


def _of_model(premise: str, opinion: Entailment) -> Signs:
    neutral = max(1 - opinion.entails - opinion.contradicts, _LEAST_CHANCE)
    signs = {}
    for name, chance in opinion._asdict().items():
        signs[f"model_{premise}_{name}"] = chance
        signs[f"model_{premise}_{name}_odds"] = math.log(max(chance, _LEAST_CHANCE) / neutral) / 5
    return signs


def _of_words(pair: Comparison) -> Signs:
    coverage = pair.coverage(pair.excerpt.surroundings)
    return {
        "coverage": coverage,
        "coverage_by_best": pair.coverage(pair.excerpt.best),
        "is_covered": coverage == 1,
        "missing_names": min(len(pair.missing_names), 3) / 3,
        "word_is_swapped": bool(pair.swaps) * coverage,
        "name_is_swapped": any(new[0][0].isupper() and old[0][0].isupper() for new, old in pair.swaps),
    }


def _of_values(pair: Comparison) -> Signs:
    fails = pair.has(Fit.FAILS)
    holds = bool(pair.matches) and all(match.fit is Fit.HOLDS for match in pair.matches)
    coverage = pair.coverage(pair.excerpt.text)
    return {
        "value_fails": fails,
        "value_fails_and_covered": fails * coverage,
        "date_fails": any(match.fit is Fit.FAILS and match.claimed.unit == DATE for match in pair.matches),
        "values_hold": holds,
        "values_hold_and_covered": holds * coverage,
        "value_is_open": pair.has(Fit.OPEN),
        "value_is_absent": pair.has(Fit.ABSENT),
    }


def _of_direction(pair: Comparison) -> Signs:
    clauses = _CLAUSE_END.split(pair.excerpt.best)
    clause = max(clauses, key=lambda each: len(content_of(each) & pair.content))
    claim, coverage = pair.reworded, pair.coverage(pair.excerpt.best)
    is_rule = _says("forbids", clause) or _says("forbids", claim) or _says("allows", claim)
    ours, theirs = _direction(claim), _direction(clause) or _direction(pair.excerpt.text)
    return {
        "only_claim_denies": coverage
        * (_says("denies", claim) and not _says("denies", clause) and not is_rule),
        "only_text_denies": coverage
        * (_says("denies", clause) and not _says("denies", claim) and not is_rule),
        "both_deny": _says("denies", claim) and _says("denies", pair.excerpt.text),
        "same_direction": coverage * (ours * theirs > 0),
        "opposite_direction": coverage * (ours * theirs < 0),
    }


def _of_rules(pair: Comparison) -> Signs:
    """Leave against a ban, and "only" or "all" against a text that goes further."""
    claim, text = pair.claim, pair.excerpt.text
    bans = _says("forbids", claim)
    allows = _says("allows", claim) and not bans
    requires = _says("requires", claim) and not bans
    is_banned, has_exception = _says("forbids", text), _says("excepts", text)
    # A ban matters if it is of the very thing that the claim allows.
    action = _action(claim)
    names_the_action = bool(action & content_of(text))
    action_is_banned = any(action & content_of(_after(ban)) for ban in CUES["forbids"].finditer(text))
    return {
        "rule_names_the_action": names_the_action,
        "rule_lacks_the_action": bool(action) and not names_the_action,
        "allowed_but_banned": allows and is_banned and not has_exception,
        "allowed_but_action_banned": allows and action_is_banned and not has_exception,
        "allowed_by_exception": allows and has_exception,
        "allowed_but_needs_consent": allows and _says("consent", text) and not has_exception,
        "allowed_in_both": allows and _says("allows", text),
        "banned_but_allowed": bans and _says("allows", text) and not is_banned and names_the_action,
        "action_banned_in_both": bans and action_is_banned,
        "only_but_open_ended": _says("exclusive", claim) and _is_open_ended(text) and names_the_action,
        "all_but_regardless": _says("universal", claim) and _says("regardless", text) and requires,
    }


def _is_open_ended(text: str) -> bool:
    return _says("open_ended", text) and not _says("exclusive", text)


def _action(claim: str) -> set[str]:
    """The first word that carries meaning after "may" or "must"."""
    modal = CUES["allows"].search(claim) or CUES["requires"].search(claim)
    following = [word for word in words(claim[modal.end() :]) if word not in STOP_WORDS] if modal else []
    return content_of(next((word for word in following if not word.endswith("ly")), ""))


def _after(match: re.Match[str]) -> str:
    return match.string[match.end() :].partition(". ")[0]


def _direction(text: str) -> int:
    return len(CUES["up"].findall(text)) - len(CUES["down"].findall(text))


def _says(cue: str, text: str) -> bool:
    return CUES[cue].search(text) is not None
