"""The first step of an answer: which documents a question names."""

import re
from collections import Counter
from dataclasses import dataclass

from ...core.languages import ENGLISH
from ...core.text import STOP_WORDS, stems, words
from ..retrieval.index import StoredPassage
from ..retrieval.seeds import Question
from .wording import names_of

MOST_WORDS = 30
# A name that more documents have singles none out.
MOST_DOCUMENTS = 3
# Beyond this, the search may not have listed all that have it.
MOST_OF_A_NAME = 12
# A shorter document is found whole by its name, and needs no search inside it.
FEWEST_PASSAGES = 4


@dataclass(frozen=True)
class Scope:
    spread: dict[str, list[str]]  # for each word of the question, the documents that have it
    names: frozenset[str]  # the words that are part of a name
    documents: list[str]  # those that it singles out, if any
    rest: str  # the question without the words that do so
    is_firm: bool  # it names a party to them, so no other contract will do
    language: str = ENGLISH  # of the question

    def is_foreign(self, passage: StoredPassage) -> bool:
        """Whether the question or the passage is not in English, so that their words tell little."""
        return self.language != ENGLISH or passage.language != ENGLISH

    def admits(self, passage: StoredPassage) -> bool:
        """False if other documents have a name of the question, and its own has none of them."""
        if self.is_foreign(passage):  # a name may be spelt otherwise there
            return True
        having = [self.spread[name] for name in self.names if self.spread.get(name) and not name.isdigit()]
        is_called_so = bool(stems(" ".join(self.names)) & stems(f"{passage.title} {passage.document}"))
        is_common = any(len(each) > MOST_OF_A_NAME for each in having)
        return not having or is_common or is_called_so or any(passage.document_id in each for each in having)

    def weight(self, word: str) -> float:
        """The rarer a word, the more it tells."""
        return 1 / (1 + len(self.spread[word])) ** 0.3

    def share_in(self, known: set[str]) -> float:
        """How much of the question these stems have."""
        found = sum(self.weight(word) for word in self.spread if stems(word) <= known)
        return found / (sum(map(self.weight, self.spread)) or 1)


def scope_of(question: Question) -> Scope:
    index = question.index
    asked = [word for word in dict.fromkeys(words(question.text)) if word not in STOP_WORDS][:MOST_WORDS]
    spread, names = index.spread(asked), frozenset(words(" ".join(names_of(question)))) - STOP_WORDS
    titled, contracts = _titled(question, spread, names)
    naming = {word: ids for word, ids in titled.items() if len(ids) <= MOST_DOCUMENTS}
    # A name says more than a word that happens to stand in a title.
    # In another language it may be no more than "the".
    language = index.language_of(question.text)
    named = {word: ids for word, ids in naming.items() if word in names}
    naming = named if named or language != ENGLISH else naming
    votes = Counter(id for ids in naming.values() for id in ids)
    documents = [id for id, count in votes.items() if count == max(votes.values())]
    used = [word for word, ids in naming.items() if set(documents) & set(ids)]
    rest = (
        re.sub(rf"(?i)\b(?:{'|'.join(map(re.escape, used))})\b(?:'s)? ?", "", question.text)
        if used
        else question.text
    )
    is_firm = bool(names.intersection(used)) and contracts.issuperset(documents)
    return Scope(spread, names, documents, rest if stems(rest) else question.text, is_firm, language)


def _titled(
    question: Question, spread: dict[str, list[str]], names: frozenset[str]
) -> tuple[dict[str, list[str]], set[str]]:
    """Find the documents that go by each rare word: in their name or title, or as a party."""
    # Also gives which of them are contracts.
    rare = {
        word: ids for word, ids in spread.items() if 0 < len(ids) <= MOST_DOCUMENTS and not word.isdigit()
    }
    ids = sorted({id for each in rare.values() for id in each})
    rows = (
        question.index.graph.read("answers/titles", ids=ids, documents=question.index.documents)
        if ids
        else []
    )
    long = [row for row in rows if row["passages"] >= FEWEST_PASSAGES]
    titled = {
        word: found
        for word, having in rare.items()
        if (
            found := [row["id"] for row in long if row["id"] in having and _goes_by(row, word, word in names)]
        )
    }
    return titled, {row["id"] for row in rows if row["kind"] == "contract"}


def _goes_by(document: dict[str, str], word: str, is_a_name: bool) -> bool:
    """Whether a document goes by this word. A contract is known by anyone whom it names."""
    return (is_a_name and document["kind"] == "contract") or stems(word) <= stems(document["called"])
