"""Chooses the few sentences of a document that a claim is judged by."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from ...core.text import stems
from ...extraction.findings.cues import has
from ...extraction.findings.terms import terms_of
from .values import CUES, DATE, Fit, match_values

MOST_SENTENCES = 3
MOST_WORDS = 160


@dataclass(frozen=True)
class Excerpt:
    sentences: tuple[str, ...]  # in the order of the text
    best: str  # the one that is most like the claim
    heading: str = ""  # the document's title, and the section
    surroundings: str = ""  # the text that they were taken from

    @property
    def text(self) -> str:
        return " ".join(self.sentences)


def content_of(text: str) -> set[str]:
    """Its stems, and the terms that stand for their synonyms. Numbers are compared apart."""
    staff = {"headcount"} if has("staff", text) else set()
    due = stems("deadline") if CUES["due"].search(text) else set()
    return {word for word in stems(text) | terms_of(text) | staff | due if not word[0].isdigit()}


def likeness(claim: str, sentences: Sequence[str]) -> list[float]:
    """How much of the claim each has. A word that few of them have counts for more."""
    wanted = content_of(claim)
    shared = [wanted & content_of(sentence) for sentence in sentences]
    counts = Counter(word for each in shared for word in each)
    return [
        sum(1 + 1 / counts[word] for word in each) + _of_values(claim, sentence) - len(sentence) / 2000
        for each, sentence in zip(shared, sentences, strict=True)
    ]


def choose(claim: str, sentences: Sequence[str]) -> list[int]:
    """The positions of the best sentence, and then of those that add most to it."""
    scores = likeness(claim, sentences)
    ranked = sorted(range(len(sentences)), key=lambda position: -scores[position])
    chosen = ranked[:1]
    for position in ranked[1:MOST_SENTENCES]:
        length = sum(len(sentences[each].split()) for each in (*chosen, position))
        if length <= MOST_WORDS and scores[position] > 0:
            chosen.append(position)
    return chosen


def excerpt_of(sentences: Sequence[str], chosen: list[int], heading: str) -> Excerpt:
    in_order = tuple(sentences[position] for position in sorted(chosen))
    return Excerpt(in_order, sentences[chosen[0]], heading, " ".join(sentences))


def _of_values(claim: str, sentence: str) -> float:
    """The claim's own period tells apart the sentences that give one measure for several."""
    matches = [match for match in match_values(claim, sentence) if match.stated]
    return sum(
        1 + (match.fit is Fit.HOLDS) * (1.5 if match.claimed.unit == DATE else 0.5) for match in matches
    )
