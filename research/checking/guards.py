"""What code rules out, whatever the models think: another period or subject is no conflict."""

from dataclasses import replace
from itertools import pairwise

from ...core.extraction import Kind
from ...core.text import STOP_WORDS, words, written_words
from ...extraction.findings import stance
from ...extraction.findings.cues import has
from ...extraction.findings.terms import CHANGING, MEASURES, STANDING, in_positive_words, terms_of
from .certainty import differs_in_certainty
from .excerpts import content_of
from .measures import has_another_measure, lacks_the_measure
from .parties import (
    has_another_bearer,
    has_another_name,
    has_another_subject,
    is_crowded,
    is_of_another_title,
    opens_with_another,
)
from .results import Stance
from .signs import Comparison
from .values import CUES, DATE, Fit, Match, values_in

LEAST_COVERAGE_OF_A_FIGURE = 0.5
_EITHER = frozenset(Stance)


def ruled_out(pair: Comparison) -> frozenset[Stance]:
    if is_beside_the_point(pair):
        return _EITHER
    return _ruled_out_by_detail(pair) | ({Stance.CONTRADICTS} if lacks_the_measure(pair) else set())


def _ruled_out_by_detail(pair: Comparison) -> frozenset[Stance]:
    figures = pair.figures
    if any(match.claimed.is_label and match.fit is Fit.FAILS for match in pair.matches):
        return _EITHER
    # Where the figures are the same, it is the date that the two differ on.
    is_an_event = all(match.fit is Fit.HOLDS for match in figures) and not _is_measured(pair.claim)
    if figures and not is_an_event and _is_of_another_period(pair):
        return _EITHER
    if pair.matches and _has_a_rival_name(pair):
        return _EITHER
    if pair.has(Fit.FAILS):
        return _EITHER if _is_of_another_thing(pair) else frozenset({Stance.AGREES})
    if any(match.fit is Fit.ABSENT and match.claimed.unit for match in figures):
        return _EITHER
    names_another = any(new[0] in pair.missing_names and old[0].istitle() for new, old in pair.swaps)
    if (figures and pair.missing_names) or names_another or _is_turned(pair):
        return frozenset({Stance.AGREES})
    if _is_left_open(pair) or differs_by_a_name(pair):
        return frozenset({Stance.AGREES})
    return frozenset()


def is_beside_the_point(pair: Comparison) -> bool:
    """The best sentence is about another party, place or measure, or is no statement of fact."""
    if differs_in_certainty(pair) or is_of_another_title(pair):
        return True
    if pair.figures:
        is_of_another = has_another_subject(pair) or opens_with_another(pair) or has_another_name(pair)
        return is_of_another or has_another_measure(pair)
    if CUES["sole_holder"].search(pair.claim) or not _is_alike_but_for_names(pair):
        return False
    is_of_several = has_another_name(pair) and is_crowded(pair)
    return has_another_subject(pair) or has_another_bearer(pair) or is_of_several


def differs_by_a_name(pair: Comparison) -> bool:
    return _is_alike_but_for_names(pair) and (has_another_subject(pair) or has_another_name(pair))


def _is_alike_but_for_names(pair: Comparison) -> bool:
    """A looser claim may call a party by its role, so there another name proves nothing."""
    names = " ".join(word for word in written_words(pair.claim) if word[0].isupper())
    return pair.coverage(f"{pair.excerpt.best} {names}") == 1


def _is_left_open(pair: Comparison) -> bool:
    """ "More than 600" does not bear out 900."""
    return any(match.fit is Fit.OPEN for match in pair.figures)


def _is_turned(pair: Comparison) -> bool:
    """The model takes "must not" for a case of "may"."""
    (ours, our_stance), (theirs, their_stance) = _bare(pair.reworded), _bare(pair.excerpt.best)
    return our_stance.negated != their_stance.negated and len(ours ^ theirs) <= 2


def plain_stance(pair: Comparison) -> Stance | None:
    """Where the two have the same terms, their values and their "not", "may" or "must" decide."""
    if words(pair.reworded) == words(pair.excerpt.best) and all(
        each.fit is Fit.HOLDS for each in pair.matches
    ):
        return Stance.AGREES
    (ours, our_stance), (theirs, their_stance) = _bare(pair.reworded), _bare(pair.excerpt.best)
    if not ours or not theirs <= ours <= theirs | terms_of(pair.excerpt.heading):
        return None
    if our_stance.is_hedged or their_stance.is_hedged or has("partial", pair.claim):
        return None
    if our_stance == their_stance:
        return Stance.CONTRADICTS if pair.has(Fit.FAILS) else None
    modalities = {our_stance.modality, their_stance.modality}
    # "May" and "need not" both hold; and what is done may differ from what ought to be.
    can_clash = modalities in ({None}, {"must"}, {"must", "may"})
    is_turned = can_clash and our_stance.negated != their_stance.negated
    return Stance.CONTRADICTS if is_turned and not pair.has(Fit.FAILS) else None


def _bare(text: str) -> tuple[frozenset[str], stance.Stance]:
    """Its terms, and apart from them whether it affirms, denies, requires or permits."""
    positive, denials = in_positive_words(text)
    found = stance.stance_of(text, Kind.POLICY)
    found = replace(found, negated=found.negated != bool(denials % 2))
    return terms_of(stance.without_stance(positive)), found


def _is_of_another_period(pair: Comparison) -> bool:
    return any(_is_another_period(match, pair) for match in pair.matches if match.claimed.unit == DATE)


def _is_another_period(match: Match, pair: Comparison) -> bool:
    ours, theirs = match.claimed, match.stated
    if ours.is_bound:
        return False
    if theirs:
        lengths = {ours.months, theirs.months} - {None}
        return match.fit is not Fit.HOLDS or len(lengths) > 1
    # A figure without a period has that of its report, unless it is a budget or the like.
    headed = [value for value in values_in(pair.excerpt.heading) if value.unit == DATE]
    fits = any(
        ours.low <= value.middle <= ours.high and ours.months in (None, value.months) for value in headed
    )
    return bool(headed) and not fits and not terms_of(pair.claim) & STANDING


def _is_of_another_thing(pair: Comparison) -> bool:
    opening = written_words(pair.claim)[:2]
    names = {*pair.missing_names, *(word for word in opening if word.istitle())}
    if any(names.intersection(new) for new, _ in pair.swaps):
        return True
    if _opens_with_a_stranger(pair):
        return True
    if has("movement", pair.claim) and not has("movement", pair.excerpt.best):
        return True
    measured = terms_of(pair.claim) & MEASURES
    known = content_of(f"{pair.excerpt.heading}. {pair.excerpt.text}")
    if measured and terms_of(pair.excerpt.best) & MEASURES and not measured & known:
        return True
    if has("forecast", pair.claim) != has("forecast", pair.excerpt.best) and terms_of(pair.claim) & CHANGING:
        return True
    return pair.coverage(pair.excerpt.text) < LEAST_COVERAGE_OF_A_FIGURE or _is_narrowed(pair)


def _opens_with_a_stranger(pair: Comparison) -> bool:
    """ "Borg had revenue of $3M", where the source gives a revenue and knows no Borg."""
    first, _, rest = pair.claim.partition(" ")
    known = content_of(f"{pair.excerpt.heading}. {pair.excerpt.surroundings}")
    return bool(terms_of(rest) & MEASURES and terms_of(first) and not content_of(first) & known)


def _has_a_rival_name(pair: Comparison) -> bool:
    """ "Project Ash" in the claim, and only "Project Elm" in the sentence."""
    ours, theirs = written_words(pair.reworded), written_words(pair.excerpt.best)
    stated = {*theirs, *written_words(pair.excerpt.heading)}
    kinds = {
        kind for kind, name in pairwise(ours) if kind.istitle() and name.istitle() and name not in stated
    }
    return any(kind in kinds and name.istitle() and name not in ours for kind, name in pairwise(theirs))


def _is_measured(claim: str) -> bool:
    return bool(content_of(claim) & (MEASURES | CHANGING))


def _is_narrowed(pair: Comparison) -> bool:
    """ "The marketing budget" is not "the budget", nor "revenue in Spain" the revenue."""
    if not _is_measured(pair.claim):
        return False
    stated = terms_of(pair.excerpt.best) - content_of(pair.excerpt.heading)
    written = written_words(pair.excerpt.best)
    known = {*words(pair.reworded), *STOP_WORDS}
    for before, word, after in zip(["", *written], written, [*written[1:], ""], strict=False):
        if word.lower() in known or word[0].isdigit() or not terms_of(word) & stated - pair.content:
            continue
        is_modifier = bool(terms_of(after) & pair.content & (MEASURES | {"employees"}))
        if is_modifier or (before.lower() in ("in", "from", "the") and word.istitle()):
            return True
    return False
