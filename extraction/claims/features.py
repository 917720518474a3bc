"""What can be measured of a claim and an excerpt: shared words, values, stances, and the model's opinion."""

import math
import re
from dataclasses import dataclass
from functools import cached_property

from ...core.settings import Settings
from ...core.text import written_words
from ...providers.local.optional import Entailment, judge_entailment
from ..language.negation import denials
from ..language.values import Fit
from .differences import Difference, differences
from .excerpts import Excerpt, Sentence
from .matching import Match, match_values, with_stated_values
from .parsing import Claim, content_of, is_in, parse

Features = dict[str, float]

LEAST_CHANCE = 1e-4
LONGEST_SWAP = 4  # words
_CLAUSE_END = re.compile(r"[;:]|, (?:but|while|whereas|although|and)\b|\b(?:but|whereas)\b")
_EXCEPTION = re.compile(r"(?i)\b(?:except\w*|other than|unless|provided|notwithstanding|save|only|solely)\b")
_VERB = re.compile(r"\b(?:is|are|was|were|ha[sd]|have|does|do|did|shall|will|must|may|can|should|\w+ed)\b")
_OFFICE = re.compile(r"\b(?:is|was) (?:the|our) ")


@dataclass(frozen=True)
class Comparison:
    claim: Claim
    excerpt: Excerpt

    @cached_property
    def best(self) -> Claim:
        return parse(self.excerpt.best.text)

    @cached_property
    def evidence(self) -> Claim:
        """The best sentence if it has all the claim's values, else the whole excerpt."""
        has_all = all(match.stated for match in match_values(self.claim, self.best))
        return self.best if has_all else parse(self.excerpt.whole.text)

    @cached_property
    def matches(self) -> list[Match]:
        return match_values(self.claim, self.evidence)

    @cached_property
    def figures(self) -> list[Match]:
        """The matches that are amounts and counts."""
        return [each for each in self.matches if not (each.claimed.is_date or each.claimed.is_label)]

    @cached_property
    def repaired(self) -> str:
        return with_stated_values(self.claim, self.evidence, self.matches)

    @cached_property
    def missing(self) -> list[str]:
        """The claim's words that the excerpt lacks."""
        return self.lacking(self.excerpt.whole)

    @cached_property
    def clause(self) -> Claim:
        """The part of the best sentence that has most of the claim."""
        parts = _CLAUSE_END.split(self.excerpt.best.text)
        return parse(min(parts, key=lambda part: len(self.lacking(Sentence(part)))))

    @cached_property
    def is_unreal(self) -> bool:
        """Whether the evidence is not stated as fact. A forecast covers the clauses that follow it too."""
        before, clause, _ = self.excerpt.best.text.partition(self.clause.text)
        return parse(before + clause).is_unreal

    @cached_property
    def differences(self) -> list[Difference]:
        return differences(self.best.text, self.repaired)

    @cached_property
    def swaps(self) -> list[tuple[Claim, Claim]]:
        """The places where the claim has a few words of its own, and the best sentence has others."""
        ours = content_of(self.claim.text)
        pairs = [(parse(f"x {each.after}"), parse(f"x {each.before}")) for each in self.differences]
        return [
            (new, old)
            for new, old in pairs
            if len(new.words) <= LONGEST_SWAP + 1 and not set(new.words).isdisjoint(self.missing)
            if any(not is_in(word, ours) for word in old.words[1:])
        ]

    def lacking(self, sentence: Sentence) -> list[str]:
        known = content_of(str(sentence))
        return [word for word in self.claim.words if not is_in(word, known)]

    def coverage(self, sentence: Sentence) -> float:
        return 1 - len(self.lacking(sentence)) / len(self.claim.words) if self.claim.words else 0.0

    def has(self, fit: Fit) -> bool:
        return any(match.fit is fit for match in self.matches)


def features_of(pair: Comparison, settings: Settings) -> Features:
    """Compute the judge's features. Those of the entailment model are absent if it cannot be had."""
    features = _of_words(pair) | _of_values(pair) | _of_stances(pair)
    premises = dict.fromkeys(str(each) for each in (pair.excerpt.best, pair.excerpt.whole))
    opinions = judge_entailment(settings, [(premise, pair.repaired) for premise in premises])
    return features | _of_model(opinions[0], opinions[-1], features) if opinions else features


def _of_words(pair: Comparison) -> Features:
    claim, excerpt = pair.claim, pair.excerpt
    known = frozenset().union(*(content_of(str(each)) for each in excerpt.source))
    strangers = [word for word in claim.names if not is_in(word, known)]
    verb = _VERB.search(claim.text)
    subject = written_words(claim.text[: verb.start()]) if verb else claim.words[:1]
    other_subject = not set(subject).isdisjoint(pair.missing) and not _OFFICE.search(claim.text)
    return {
        "relevance": excerpt.relevance / 5,
        "coverage": pair.coverage(excerpt.whole),
        "coverage_by_best": pair.coverage(excerpt.best),
        "coverage_by_source": sum(is_in(word, known) for word in claim.words) / (len(claim.words) or 1),
        "is_covered": not pair.missing,
        "missing_names": min(len(strangers), 3) / 3,
        "other_subject": other_subject,
        "other_subject_by_name": other_subject
        and any(word in subject for word in pair.missing if word.istitle()),
        "word_is_swapped": bool(pair.swaps) * pair.coverage(excerpt.best),
        "name_is_swapped": any(new.names and old.names for new, old in pair.swaps),
        "swap_is_all": len(pair.swaps) == len(pair.differences) == 1,
        "shares_only_names": not pair.coverage(excerpt.whole)
        or (bool(pair.missing) and not pair.swaps and set(claim.words[1:]) <= {*pair.missing, *claim.names}),
        "lacks_only_a_name": [word in claim.names for word in pair.lacking(excerpt.best)] == [True],
        "names_another_party": any(word.istitle() and word in subject for word in pair.lacking(excerpt.best)),
        "evidence_is_narrower": any(
            not each.after
            and parse(f"x {each.before}").words[1:]
            and f"{each.before} {claim.words[0]}" in excerpt.best.text
            for each in pair.differences
            if claim.words and len(each.before.split()) <= 2
        ),
        "differs_in_certainty": claim.is_unreal != pair.is_unreal and not claim.stance.modality,
    }


def _of_values(pair: Comparison) -> Features:
    fails, coverage = pair.has(Fit.FAILS), pair.coverage(pair.excerpt.whole)
    holds = bool(pair.matches) and all(match.fit is Fit.HOLDS for match in pair.matches)
    label_fails = any(each.fit is Fit.FAILS and each not in pair.figures for each in pair.matches)
    has_figures = any(match.stated for match in pair.figures)
    return {
        "value_fails": fails,
        "value_fails_and_covered": fails * coverage,
        "bound_fails": any(each.fit is Fit.FAILS and each.claimed.is_bound for each in pair.matches),
        "figure_of_another_time": label_fails and has_figures,
        "figure_of_another_thing": has_figures and bool(pair.swaps),
        "values_hold": holds,
        "values_hold_and_covered": holds * coverage,
        "value_is_open": pair.has(Fit.OPEN),
        "value_is_absent": pair.has(Fit.ABSENT),
    }


def _of_stances(pair: Comparison) -> Features:
    ours, theirs, whole = pair.claim.stance, pair.clause.stance, pair.excerpt.whole
    coverage = pair.coverage(pair.excerpt.best)
    allows, has_exception = ours.name == "allowed", bool(_EXCEPTION.search(str(whole)))
    is_denied = denials(str(whole)) > 0
    return {
        "only_claim_denies": coverage * (ours.negated and not theirs.negated),
        "only_evidence_denies": coverage * (theirs.negated and not ours.negated),
        "both_deny": ours.negated and is_denied,
        "stance_is_ruled_out": coverage * ours.rules_out(theirs),
        "is_a_rule": ours.modality is not None,
        "allowed_but_denied": allows and is_denied and not has_exception,
        "allowed_by_exception": allows and has_exception,
        "allowed_in_both": allows and theirs.name == "allowed",
    }


def _of_model(best: Entailment, whole: Entailment, by_code: Features) -> Features:
    features = {}
    for premise, opinion in (("best", best), ("whole", whole)):
        neutral = max(1 - opinion.entails - opinion.contradicts, LEAST_CHANCE)
        for name, chance in opinion._asdict().items():
            features[f"{premise}_{name}"] = chance
            features[f"{premise}_{name}_odds"] = math.log(max(chance, LEAST_CHANCE) / neutral) / 5
    entails, contradicts = max(best.entails, whole.entails), min(best.contradicts, whole.contradicts)
    # The model calls any two different things a contradiction, so its word counts by what code can point to.
    reasons = (
        "coverage_by_best",
        "relevance",
        "word_is_swapped",
        "name_is_swapped",
        "missing_names",
        "is_a_rule",
    )
    reasons += ("other_subject", "figure_of_another_thing", "value_is_absent", "only_evidence_denies")
    features |= {f"contradicts_with_{name}": contradicts * by_code[name] for name in reasons}
    return features | {
        f"entails_with_{name}": entails * by_code[name] for name in ("value_fails", "value_is_open")
    }
