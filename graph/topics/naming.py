"""Names groups of documents by the phrases that theirs have, and the others' lack."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from ...core.text import STOP_WORDS, capitalised, stem
from .clustering import Sample

Phrase = tuple[str, ...]  # the stems of its words

DOCUMENTS_READ = 40
PHRASES_OF_A_NAME, KEYWORDS = 3, 8
LONGEST_PHRASE, LONGEST_IN_TEXT, LONGEST_NAME = 6, 3, 70
IN_TITLE, IN_FILE_NAME, IN_HEADING, IN_TEXT = 1.0, 0.5, 0.15, 0.5
# What a phrase counts for where it is only the start of a longer one, as "annual" is of "annual review".
CUT_SHORT = 0.5
HALF_WEIGHT_AT = 4  # occurrences in a text
# A further phrase of a name must score this share of the first.
WORTH_ADDING = 0.25
_BREAK = re.compile(r"\S*[\d/@_]\S*|\.(?!\w)|[^\w\s'’&.-]|\s-+\s|\n")
_WORD = re.compile(r"\w[\w'’&.-]*")


class Name(NamedTuple):
    name: str
    keywords: list[str]


def names(groups: list[list[Sample]]) -> list[Name]:
    spellings: dict[Phrase, Counter[str]] = defaultdict(Counter)
    read = [each[:: 1 + len(each) // DOCUMENTS_READ] for each in groups]
    weights = [[_weights(sample, spellings) for sample in each] for each in read]
    means = list(map(_mean, weights))
    everywhere = sum(means, Counter())
    found = []
    for samples, own, mean in zip(read, weights, means, strict=True):
        worth = _worth(own, mean, everywhere)
        ranked = sorted(worth, key=lambda phrase: (-worth[phrase] * mean[phrase], phrase))[:300]
        chosen = _covering({phrase: worth[phrase] for phrase in ranked}, own)
        written = [_spelled(spellings[phrase]) for phrase in _distinct([*chosen, *ranked])]
        found.append(Name(_joined(written[: len(chosen)]) or samples[0].title, written[:KEYWORDS]))
    return found


def _worth(
    weights: list[dict[Phrase, float]], mean: Counter[Phrase], everywhere: Counter[Phrase]
) -> dict[Phrase, float]:
    """How well each phrase marks a group: the share of its weight that lies there.

    It gains a little by each document that uses it, and by each further word, unless other groups have that.
    """
    share = {phrase: mean[phrase] / everywhere[phrase] for phrase in mean}
    users = Counter(phrase for each in weights for phrase in each)
    return {each: share[each] * (users[each] * len(each) * share.get(each[-1:], 1)) ** 0.3 for each in share}


def _weights(sample: Sample, spellings: dict[Phrase, Counter[str]]) -> dict[Phrase, float]:
    """How much a document is about each of its phrases."""

    def found_in(text: str, longest: int, votes: int = 1) -> Iterator[tuple[Phrase, float]]:
        for phrase, written, is_whole in _phrases(text, longest, sample.stop_words):
            spellings[phrase][written] += votes
            yield phrase, 1 if is_whole else CUT_SHORT

    counts: dict[Phrase, float] = defaultdict(float)
    for phrase, count in found_in(sample.text, LONGEST_IN_TEXT):
        counts[phrase] += count
    weights = {phrase: IN_TEXT * count / (count + HALF_WEIGHT_AT) for phrase, count in counts.items()}
    places = {IN_HEADING: "\n".join(sample.headings), IN_FILE_NAME: sample.file_name, IN_TITLE: sample.title}
    for weight, text in places.items():
        for phrase, count in dict(
            found_in(text, LONGEST_PHRASE, votes=100 if weight == IN_TITLE else 1)
        ).items():
            weights[phrase] = weights.get(phrase, 0) + weight * count
    return weights


def _phrases(text: str, longest: int, stop_words: frozenset[str]) -> Iterator[tuple[Phrase, str, bool]]:
    """Runs of words that cross no punctuation or number, and neither start nor end in a stop word.

    Each comes as written too, and with whether the word after it is such a break.
    """
    for run in map(_WORD.findall, _BREAK.split(text)):
        lower = [re.split("['’]", word)[0].casefold() for word in run]
        stems = tuple(map(stem, lower))
        edges = [n for n, word in enumerate(lower) if word not in stop_words and len(word) > 1]
        for at, start in enumerate(edges):
            for end in edges[at : at + longest]:
                if end - start < longest:
                    yield stems[start : end + 1], " ".join(run[start : end + 1]), end + 1 not in edges


def _mean(weights: list[dict[Phrase, float]]) -> Counter[Phrase]:
    total: Counter[Phrase] = Counter()
    for each in weights:
        total.update({phrase: weight / len(weights) for phrase, weight in each.items()})
    return total


def _covering(worth: dict[Phrase, float], weights: list[dict[Phrase, float]]) -> list[Phrase]:
    """The best phrase, and then the best for the documents that those before it do not describe."""
    chosen: list[Phrase] = []
    left, first = [1.0] * len(weights), 0.0
    while worth and len(chosen) < PHRASES_OF_A_NAME:
        scores = {
            phrase: value * sum(own.get(phrase, 0) * share for own, share in zip(weights, left, strict=True))
            for phrase, value in worth.items()
        }
        best = max(scores, key=scores.__getitem__)
        first = first or scores[best]
        if scores[best] < WORTH_ADDING * first:
            break
        chosen.append(best)
        left = [share * max(0, 1 - own.get(best, 0)) for own, share in zip(weights, left, strict=True)]
        worth = {phrase: value for phrase, value in worth.items() if not _overlap(phrase, best)}
    return chosen


def _distinct(phrases: list[Phrase]) -> list[Phrase]:
    kept: list[Phrase] = []
    for phrase in phrases:
        if not any(_overlap(phrase, other) for other in kept):
            kept.append(phrase)
    return kept


def _overlap(a: Phrase, b: Phrase) -> bool:
    return bool(set(a) & set(b) - STOP_WORDS)


def _spelled(spellings: Counter[str]) -> str:
    return min(
        spellings, key=lambda written: (written.isupper() and len(written) > 4, -spellings[written], written)
    )


def _joined(phrases: list[str]) -> str:
    while len(", ".join(phrases)) > LONGEST_NAME and phrases[1:]:
        phrases = phrases[:-1]
    return ", ".join(capitalised(each) if each.split()[0].islower() else each for each in phrases)
