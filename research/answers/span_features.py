"""Describes each span that the reader proposes, for the model that chooses among them."""

import math
import re
from collections import defaultdict

from ...core.names import name_key
from ...core.text import STOP_WORDS, stems
from ..retrieval.chains import Ranked
from ..retrieval.index import StoredPassage
from ..retrieval.seeds import Features, Question, share
from .spans import Span
from .wording import Asks, asked_for

# Characters on either side of a span that count as its surroundings.
NEARBY = 40
OPENING = 200
_YEAR = re.compile(r"\b(1\d|20)\d\d\b")
FOCUS = 6  # words
_TYPES = {Asks.PERSON: "PERSON", Asks.PLACE: "LOCATION", Asks.DATE: "DATE", Asks.YEAR: "DATE"}
# Capitalised inside a question, it is part of a title.
_ASKING_WORD = re.compile(r"\b(?:what|which|whom?|whose|where|when|how)\b|^(?:Wh\w+|How)\b")
_CLASS = re.compile(
    r"(?: (?:is|was|are|were) the| of the)?(?: (?:name|kind|type) of(?: the)?)?(?P<class>(?: [\w'.-]+){1,6}?)"
    rf"(?= (?:{'|'.join(sorted(STOP_WORDS))}|\w+ed)\b|[,?]|$)"
)


class SpanFeatures:
    def __init__(self, question: Question, ranked: list[Ranked], readings: list[list[Span]]) -> None:
        self._question, self._ranked = question, {each.passage: each for each in ranked}
        self._class, self._focus = _focus_of(question.text)
        self._types = {_TYPES.get(asked_for(question.text))} - {None}
        entities = question.index.entities([each.passage.id for each in ranked])
        self._type_of = {
            name_key(alias): entity.type
            for found in entities.values()
            for entity in found
            for alias in entity.aliases
        }
        self._chances: dict[tuple[str, int], float] = defaultdict(float)
        self._best: dict[str, Span] = {}
        for number, spans in enumerate(readings):
            total = sum(math.exp(span.margin) for span in spans)
            for span in spans:
                key = name_key(span.text)
                self._chances[key, number] += math.exp(span.margin) / total
                if key not in self._best or self._standing(span) > self._standing(self._best[key]):
                    self._best[key] = span
        self._readings = range(len(readings))

    def features(self) -> dict[Span, Features]:
        return {span: self._describe(key, span) for key, span in self._best.items()}

    def _standing(self, span: Span) -> tuple[bool, float]:
        return not self._question.is_outdated(span.passage), span.margin

    def _describe(self, key: str, span: Span) -> Features:
        question, passage = self._question, span.passage
        chances = [self._chances[key, number] for number in self._readings]
        nearby = passage.text[max(span.start - NEARBY, 0) : span.end + NEARBY]
        described = [each for each in self._ranked if _is_about(each, span.text)]
        type, chain = self._type_of.get(key), self._ranked[passage].chain
        return {
            "margin": span.margin / 5,
            "chance_in_best_two": math.log(chances[0] + 1e-4) / 5,
            "chance_anywhere": math.log(sum(chances) + 1e-4) / 5,
            "passage": math.log(self._ranked[passage].score + 1e-3),
            "passage_is_named": passage.id in question.named,
            "passage_has_focus": share(self._focus, passage.stems),
            "sentence_has_question": share(question.stems, stems(span.quote.quote)),
            "focus_nearby": share(self._focus, stems(nearby)),
            "class_nearby": self._has_class(nearby),
            "class_describes_it": any(self._has_class(each.text[:OPENING]) for each in described),
            "is_a_subject": bool(described),
            "is_a_bridge": sum(span.text in each.in_context for each in self._ranked) > 1,
            "is_an_entity": type is not None,
            "type_fits": type in self._types,
            "type_misfits": bool(type and self._types and type not in self._types),
            "is_an_unasked_person": type == "PERSON" and bool(stems(self._class)) and not self._types,
            "is_an_unasked_date": bool(_YEAR.search(span.text)) and "DATE" not in self._types,
            "is_reached_by_a_hop": bool(chain and any(chain.via)),
            "in_question": share(stems(span.text), question.stems),
            "length": math.log(len(span.text.split())),
        }

    def _has_class(self, text: str) -> bool:
        return bool(stems(self._class)) and stems(self._class) <= stems(text)


def _is_about(passage: StoredPassage, name: str) -> bool:
    return any(stems(subject) <= stems(name) for subject in passage.subjects) and not name.islower()


def _focus_of(question: str) -> tuple[str, set[str]]:
    """The class of thing asked for ("band", or just "who"), and the words next to the question word."""
    found = list(_ASKING_WORD.finditer(question))
    if not found:
        return "", stems(" ".join(question.split()[-FOCUS:]))
    # Inside a sentence, "who" and "which" mostly open a clause, and "what" asks.
    inner = [each for each in found if each[0] in ("what", "how")] or found
    word = found[0] if found[0].start() <= len("During ") else inner[-1]
    before, after = question[: word.start()].split(), question[word.end() :]
    phrase = _CLASS.match(after) if word[0].lower() in ("what", "which") else None
    nouns = [each for each in phrase["class"].split() if each.islower()] if phrase else []
    return nouns[-1] if nouns else word[0].lower(), stems(
        " ".join([*before[-FOCUS:], *after.split()[:FOCUS]])
    )
