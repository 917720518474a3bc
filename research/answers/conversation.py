"""Makes a follow-up stand alone, with what the turns before it supply."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from ...core.errors import UsageError
from ...core.text import STOP_WORDS, shortened, stems, written_words
from ..retrieval.index import Index
from ..retrieval.seeds import Question
from .wording import CUES, Asks, asked_for, name_places, names_of

MOST_TURNS = 100
TURNS_REMEMBERED = 6
ANSWER_REMEMBERED = 400  # characters
WORDS_CARRIED = 8
_PERSON = re.compile(r"(?i)\b(?:he|she|him|(?P<owner>his|her(?= \w)))\b")
_MARKER = re.compile(r" ?\[\d+\]")


@dataclass(frozen=True)
class Turn:
    question: str
    answer: str | None = None


History = Sequence[Turn | dict[str, Any]]


def checked_history(history: History) -> list[Turn]:
    """The last few turns. Each may be given as a `Turn`, or as `{"question": …, "answer": …}`."""
    wrong = UsageError(
        'The history should be a list like [{"question": "…", "answer": "…"}], the oldest first.'
    )
    if not isinstance(history, list | tuple):
        raise wrong
    turns = [
        Turn(each.get("question", 0), each.get("answer")) if isinstance(each, dict) else each
        for each in history
    ]
    for turn in turns:
        if not (
            isinstance(turn, Turn) and isinstance(turn.question, str) and isinstance(turn.answer, str | None)
        ):
            raise wrong
    return [
        Turn(shortened(each.question, 1000), shortened(_MARKER.sub("", each.answer or ""), 2000))
        for each in turns[-TURNS_REMEMBERED:]
    ]


def standing_alone(index: Index, text: str, history: Sequence[Turn]) -> str:
    """The question as it is, unless it leans on the one before. That may have been a follow-up too."""
    if not history or not leans_back(text):
        return text
    *earlier, last = history
    before = Question(index, standing_alone(index, last.question, earlier))
    opening = CUES["follow_up"].match(text)
    rest = text[opening.end() if opening else 0 :].strip(" ,?")
    if not stems(rest):  # "why?"
        return f"{rest or text.rstrip('? ')}: {before.text}"
    if not CUES.has("question_word", rest) and asked_for(rest) is not Asks.YES_OR_NO:
        return _with_another(before, Question(index, f"? {rest}"))
    return _with_its_subject(Question(index, f"{rest}?"), before, last.answer or "")


def leans_back(text: str) -> bool:
    return CUES.has("follow_up", text) or CUES.has("pointing", text) or not stems(text)


def topic_of(history: Sequence[Turn]) -> str:
    """What the conversation has just been about."""
    questions = [turn.question for turn in history[-2:]]
    return " ".join([*questions, (history[-1].answer or "")[:ANSWER_REMEMBERED]]) if history else ""


def _with_another(before: Question, fragment: Question) -> str:
    """Complete "and in Vienna?": the earlier question, with the new phrase in the place of its own."""
    text, phrase = before.text.rstrip("? "), fragment.text[2:]
    places, names = name_places(before), names_of(fragment)
    if places and names:
        alike = [place for place in places if text[place[0]].isdigit() == names[0][0].isdigit()]
        if alike:
            start, end = max(alike, key=lambda place: len(stems(text[slice(*place)]) & stems(names[0])))
            return f"{text[:start]}{names[0]}{text[end:]}?"
    preposition = phrase.split()[0].lower()
    if preposition in STOP_WORDS and (
        own := re.search(rf"(?i) {re.escape(preposition)}(?: [\w-]+){{1,3}}$", text)
    ):
        text = text[: own.start()]
    return f"{text} {phrase}?"


def _with_its_subject(question: Question, before: Question, answer: str) -> str:
    """Resolve a pronoun: "he" and "she" by the last answer, and any other by the last question."""
    people = (
        names_of(Question(question.index, f"? {answer[:60]}"))
        if asked_for(before.text) is Asks.PERSON
        else []
    )
    if (pronoun := _PERSON.search(question.text)) and (names := people or names_of(before)):
        name = names[0] + "'s" * bool(pronoun["owner"])
        return question.text[: pronoun.start()] + name + question.text[pronoun.end() :]
    if not CUES.has("pointing", question.text) and names_of(question):
        return question.text
    carried = [word for word in written_words(before.text) if not stems(word) <= question.stems]
    subject = " ".join(names_of(before)[:1] or carried[-WORDS_CARRIED:])
    pointer = CUES["pointing"].search(question.text)
    if pointer is None:
        return f"{question.text.rstrip('?')} ({subject})?"
    owner = "'s" * (pointer[0].lower() in ("its", "their"))
    return question.text[: pointer.start()] + subject + owner + question.text[pointer.end() :]
