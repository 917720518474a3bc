"""Chooses the few sentences of a source that a claim is judged by."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from ...core.settings import Settings
from ...providers.local.choice import is_foreign
from ...providers.local.ranking import cosines, rerank
from ..language.values import Fit
from .matching import match_values
from .parsing import Claim, content_of, is_in, parse

RERANKED = 6
MOST_SENTENCES = 4
MOST_WORDS = 150
# What the reranker's logit counts for, beside the words and values that a sentence shares with the claim.
WEIGHT_OF_RELEVANCE = 0.5
WEIGHT_OF_MEANING = 5  # a cosine, which takes the place of those in other languages


@dataclass(frozen=True)
class Sentence:
    text: str
    context: str = ""  # its headings, and the line that introduces its list

    def __str__(self) -> str:
        return f"{self.context}: {self.text}" if self.context else self.text


@dataclass(frozen=True)
class Excerpt:
    source: tuple[Sentence, ...]
    chosen: tuple[int, ...]  # the position of the best sentence, and then of those that add most to it
    relevance: float  # the reranker's logit for the best

    @property
    def best(self) -> Sentence:
        return self.source[self.chosen[0]]

    @property
    def whole(self) -> Sentence:
        """All the chosen sentences as one, in the order of the text."""
        return Sentence(" ".join(self.source[each].text for each in sorted(self.chosen)), self.best.context)


def excerpt_for(claim: Claim, source: Sequence[Sentence], settings: Settings) -> Excerpt:
    """Choose the sentences of a source that bear on a claim. `source` must not be empty."""
    shared = [{word for word in claim.words if is_in(word, content_of(str(each)))} for each in source]
    scores = _likeness(claim, source, shared)
    if is_foreign(settings, [claim.text, " ".join(each.text for each in source)]):
        # Two languages share few words, and few stems are English ones.
        scores = [WEIGHT_OF_MEANING * each for each in cosines(settings, claim.text, list(map(str, source)))]
    likely = sorted(range(len(source)), key=lambda position: -scores[position])[:RERANKED]
    logits = dict(
        zip(likely, rerank(settings, claim.text, [str(source[each]) for each in likely]), strict=True)
    )
    best, *others = sorted(likely, key=lambda each: -scores[each] - WEIGHT_OF_RELEVANCE * logits[each])
    chosen, known = [best], set(shared[best])
    while len(chosen) < MOST_SENTENCES:
        rest = [each for each in range(len(source)) if each not in chosen]
        adding = max(rest, key=lambda each: (len(shared[each] - known), scores[each]), default=None)
        if adding is None or not shared[adding] - known:
            break
        chosen.append(adding)
        known |= shared[adding]
    # The sentence before says what "it" is, and the runner-up often has the rest of the rule.
    chosen = list(dict.fromkeys([*chosen, *others[:1], max(best - 1, 0)]))[:MOST_SENTENCES]
    while len(chosen) > 1 and sum(len(source[each].text.split()) for each in chosen) > MOST_WORDS:
        chosen.pop()
    return Excerpt(tuple(source), tuple(chosen), logits[best])


def _likeness(claim: Claim, source: Sequence[Sentence], shared: list[set[str]]) -> list[float]:
    """How much of the claim each sentence has. A word that few of them have counts for more."""
    counts = Counter(word for each in shared for word in each)
    return [
        sum(1 + 1 / counts[word] for word in words) + (_of_values(claim, sentence) if words else 0)
        for words, sentence in zip(shared, source, strict=True)
    ]


def _of_values(claim: Claim, sentence: Sentence) -> float:
    """The claim's own period tells apart the sentences that give one measure for several."""
    matches = (
        [match for match in match_values(claim, parse(sentence.text)) if match.stated] if claim.values else []
    )
    return sum(1 + (match.fit is Fit.HOLDS) * (1.5 if match.claimed.is_date else 0.5) for match in matches)
