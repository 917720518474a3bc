"""Finds the sentences of one document that may answer a column, and gives each the chance that it does."""

import json
import math
import re
from dataclasses import dataclass, replace
from functools import cache, cached_property
from pathlib import Path

import numpy as np

from ...core.languages import ENGLISH
from ...core.text import STOP_WORDS, stem, stems, words
from ...providers.local import ranking
from ...providers.local.encoder import Encoder
from ...providers.local.optional import Entailment, judge_entailment
from ..answers.gathering import Gathered
from ..answers.reading import FOREIGN_WEIGHTS, LEAST_MARGIN, foreign_features
from ..answers.spans import Span, read_spans
from ..answers.wording import CUES, Asks, as_statement, asked_for, names_of
from ..retrieval.chains import probability
from ..retrieval.index import Index
from ..retrieval.seeds import Features, Question
from .columns import Column, rival_examples, with_examples
from .rows import Sentence, Text

SENTENCES_EMBEDDED = 24
SENTENCES_READ = 4
LONGEST_PREMISE = 700  # characters
_KIND_OF_NAME = re.compile(r"\b(?!The )([A-Z][a-z]+) [A-Z]")  # "Project" in "Project Kestrel"
# In a document of a few sentences, one is always far ahead of the rest.
MOST_LEAD = 0.15
# benchmarks/fit_matrix_weights.py makes them.
WEIGHTS: dict[str, dict[str, float]] = json.loads(Path(__file__).with_name("weights.json").read_text("utf-8"))


class Query:
    """A column, as it is searched for. It is prepared once for all rows."""

    def __init__(self, index: Index, column: Column) -> None:
        self.index, self.asked = index, column
        self.question = Question(index, " ".join(column.question.replace("’", "'").split()))
        self.asks = Asks.YES_OR_NO if column.is_requirement else asked_for(self.question.text)
        self.language = index.language_of(self.question.text)
        self.vectors = cache(self._vectors)

    @cached_property
    def column(self) -> Column:
        return with_examples(self.index.settings, self.asked)

    @cached_property
    def statement(self) -> str:
        """What a "yes" says."""
        first, *_ = CUES["second_part"].split(self.question.text)
        return self.question.text if self.asked.is_requirement else as_statement(Question(self.index, first))

    @cached_property
    def names(self) -> list[str]:
        return names_of(self.question)

    @property
    def texts(self) -> list[str]:
        """The question, and then its examples."""
        return [self.question.text, *self.column.like]

    def is_foreign_to(self, text: Text) -> bool:
        """Whether either of the two is not in English."""
        return not self.language == text.language == ENGLISH

    def _vectors(self, encoder: Encoder) -> tuple[np.ndarray, np.ndarray]:
        """Embed its `texts`, and the examples of other topics."""
        return np.array(ranking.vectors_by(encoder, self.texts)), rival_examples(encoder, self.column)

    @cached_property
    def wordings(self) -> list[dict[str, float]]:
        """The stems of each of its `texts`. The question's weigh by how much of its meaning they carry."""
        asked = [word for word in dict.fromkeys(words(self.question.text)) if word not in STOP_WORDS]
        cosines = ranking.cosines(self.index.settings, self.question.text, asked)
        examples = [[word for word in stems(text) if not word.isdigit()] for text in self.column.like]
        own = {stem(word): max(cosine, 0.05) for word, cosine in zip(asked, cosines, strict=True)}
        return [own, *(dict.fromkeys(each, 1.0) for each in examples)]


@dataclass(frozen=True)
class Candidate:
    sentence: Sentence
    features: Features
    span: Span | None = None  # the reader's best
    entailment: Entailment | None = None

    @property
    def chance(self) -> float:
        if "is_across_languages" in self.features:
            return probability(FOREIGN_WEIGHTS, self.features)
        model = "with_examples" if "example_cosine" in self.features else "bare"
        return probability(WEIGHTS[model], self.features)

    @property
    def chance_of_a_no(self) -> float:
        """The chance that it answers by denying what a "yes" says."""
        if not (self.entailment and "entails" in self.features):
            return 0.0
        return replace(
            self, features=self.features | {"entails": _logit(self.entailment.contradicts) / 3}
        ).chance


def candidates_in(text: Text, query: Query) -> list[Candidate]:
    """The likeliest first."""
    found = [each for each in described_candidates(text, query) if not _names_a_sibling(query, each.sentence)]
    return sorted(found, key=lambda each: -each.chance)


def _names_a_sibling(query: Query, sentence: Sentence) -> bool:
    """Whether it has "Project Dipper" where "Project Kestrel" is asked about."""
    absent = [name for name in query.names if not stems(name) <= stems(sentence.text)]
    kinds = [kind[1] for name in absent if (kind := _KIND_OF_NAME.search(name))]
    return any(re.search(rf"\b{kind} [A-Z]", sentence.text) for kind in kinds)


def described_candidates(text: Text, query: Query) -> list[Candidate]:
    """The nearest sentences, read by the entailment model for a yes or no, and else by the reader."""
    if query.is_foreign_to(text):
        return _foreign(text, query)
    found = nearest(text, query)
    if not query.column.like:  # beside examples, the reranker adds nothing
        found = _reranked(query, found)
    if not found or (query.asked.expected and query.asked.whole_sentence):
        return found
    return (_entailed if query.asks is Asks.YES_OR_NO else _read)(query, found)


def _foreign(text: Text, query: Query) -> list[Candidate]:
    """The best two, described as for `ask` in other languages, where shared words say little."""
    found = nearest(text, query, 2 * SENTENCES_READ)
    logits = query.index.relevance(query.question.text, [each.sentence.in_context for each in found])
    gathered = {
        Gathered(each.sentence.unit, logit, each.features["cosine"] / 4, logit, 0): each
        for each, logit in zip(found, logits, strict=True)
    }
    best = sorted(gathered, key=lambda each: -each.score)[:2]
    read = [gathered[each] for each in best]
    read = _entailed(query, read) if query.asks is Asks.YES_OR_NO else read
    return [
        replace(candidate, features=foreign_features(each, list(gathered), query.language))
        for each, candidate in zip(best, read, strict=True)
    ]


def _reranked(query: Query, found: list[Candidate]) -> list[Candidate]:
    logits = query.index.relevance(query.question.text, [each.sentence.in_context for each in found])
    return [
        Candidate(each.sentence, each.features | {"relevance": logit / 5})
        for each, logit in zip(found, logits, strict=True)
    ]


def nearest(text: Text, query: Query, count: int = SENTENCES_READ) -> list[Candidate]:
    """The sentences that are most like the column.

    Words and the passage's meaning choose the few to embed, so a long document costs little more.
    """
    if not text.sentences:
        return []
    shares = np.array([_shares(text, wording) for wording in query.wordings]).T
    by_passage = {
        passage: [query.index.cosine(each, passage) for each in query.texts] for passage in text.passages
    }
    around = np.array([by_passage[each.passage] for each in text.sentences])
    hints = np.array(
        [_is_the_term(text, query, each) + _is_under(query, each) / 2 for each in text.sentences]
    )
    order = np.argsort(-(_mixed(around + shares) + hints), kind="stable")
    is_confined = query.asked.expected and hints.any()  # as to a paper's abstract and conclusion
    chosen = (order[hints[order] > 0] if is_confined else order)[:SENTENCES_EMBEDDED]
    sentences, shares = [text.sentences[n] for n in chosen], shares[chosen]
    settings = query.index.settings
    encoder = (query.is_foreign_to(text) and ranking.multilingual_embedder(settings)) or ranking.embedder(
        settings
    )
    vectors, (own, others) = text.vectors(encoder, sentences), query.vectors(encoder)
    cosines, rivals = vectors @ own.T, (vectors @ others.T).max(axis=1, initial=0)
    scores = _mixed(cosines + shares / 2) + hints[chosen] / 4
    return [
        Candidate(
            sentences[n],
            _of_words(text, sentences[n], query, cosines[n], shares[n])
            | {
                "lead": 4 * min(float(scores[n] - np.delete(scores, n).max(initial=0)), MOST_LEAD),
                "rival_ahead": 4 * max(float(rivals[n] - cosines[n].max()), -MOST_LEAD),
            },
        )
        for n in np.argsort(-scores, kind="stable")[:count]
    ]


def _is_under(query: Query, sentence: Sentence) -> bool:
    return any(stems(heading) <= stems(sentence.caption) for heading in query.column.under)


def _shares(text: Text, wording: dict[str, float]) -> list[float]:
    """Measure how much of the wording each sentence has. A word that is rare here counts more."""
    weights = {word: weight * text.rarity(word) for word, weight in wording.items()}
    total = sum(weights.values()) or 1
    return [sum(weights[word] for word in weights.keys() & each.stems) / total for each in text.sentences]


def _mixed(scores: np.ndarray) -> np.ndarray:
    """Mix the question's score, in the first column, with the best of its examples'."""
    return scores[:, 0] if scores.shape[1] == 1 else (scores[:, 0] + 2 * scores[:, 1:].max(axis=1)) / 3


def _is_the_term(text: Text, query: Query, sentence: Sentence) -> bool:
    names = (query.column.term, "term_months") if query.column.term == "expires" else (query.column.term,)
    place = sentence.passage.id, sentence.start
    return any(
        each["name"] in names and (each["passage"], each["start"]) == place
        for each in text.stored["provisions"]
    )


def _of_words(
    text: Text, sentence: Sentence, query: Query, cosines: np.ndarray, shares: np.ndarray
) -> Features:
    asked, caption = query.wordings[0], stems(sentence.caption)
    in_caption = sum(asked[word] for word in asked.keys() & caption) / (sum(asked.values()) or 1)
    features = {
        "cosine": 4 * float(cosines[0]),
        "words": 2 * float(shares[0]),
        "words_in_caption": 2 * max(in_caption, _is_under(query, sentence) / 2),
    }
    if query.column.like:
        features |= {
            "example_cosine": 4 * float(cosines[1:].max()),
            "example_words": 2 * float(shares[1:].max()),
            "is_the_term": float(_is_the_term(text, query, sentence)),
        }
    return features


def _entailed(query: Query, found: list[Candidate]) -> list[Candidate]:
    pairs = [(each.sentence.in_context[:LONGEST_PREMISE], query.statement) for each in found]
    opinions = judge_entailment(query.index.settings, pairs) or [Entailment(0.5, 0)] * len(found)
    return [
        Candidate(
            each.sentence,
            each.features | {"is_yes_or_no": 1, "entails": _logit(opinion.entails) / 3},
            None,
            opinion,
        )
        for each, opinion in zip(found, opinions, strict=True)
    ]


def _read(query: Query, found: list[Candidate]) -> list[Candidate]:
    spans = read_spans(query.question, [[each.sentence.unit] for each in found])
    if spans is None:
        return found
    best = [next(iter(each), None) for each in spans]
    margins = [max(span.margin, LEAST_MARGIN) if span else LEAST_MARGIN for span in best]
    return [
        Candidate(each.sentence, each.features | {"margin": margin / 5}, span)
        for each, span, margin in zip(found, best, margins, strict=True)
    ]


def _logit(chance: float) -> float:
    return math.log((chance + 0.001) / (1.001 - chance))
