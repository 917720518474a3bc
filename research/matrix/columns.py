"""The questions of a matrix: a user's own, or those of a template."""

import tomllib
from collections import Counter
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Annotated, Literal

import numpy as np
from pydantic import BaseModel, ConfigDict, Field, StringConstraints, ValidationError

from ...core.errors import UsageError
from ...core.settings import Settings
from ...core.text import stems
from ...providers.llm.structured import described
from ...providers.local.encoder import Encoder
from ...providers.local.ranking import embedder_for, vectors_by
from ..answers.wording import Asks, asked_for

TEMPLATES = Path(__file__).with_name("templates")
MOST_COLUMNS = 60
LONGEST_QUESTION = 2000
# A cosine plus half a share of words, for a question to count as a template's in other words.
SAME_TOPIC = 0.8
SAME_EXAMPLE = 0.85  # a cosine

Text = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=LONGEST_QUESTION)]
Term = Literal["parties", "effective", "expires", "renewal", "notice_days", "governing_law"]


class Column(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    question: Text
    name: Text | None = None
    like: tuple[Text, ...] = ()  # sentences of the kind that would answer it
    under: tuple[Text, ...] = ()  # headings under which the answer tends to stand
    expected: bool = False  # every document answers it, so the likeliest sentence is given however unsure
    whole_sentence: bool = False  # a few words of it would mislead
    term: Term | None = None  # of a contract, which ingestion has read already
    is_requirement: bool = False  # `question` is a rule, to be met


class Template(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    title: Text = "Matrix"
    column: tuple[Column, ...] = Field(default=(), max_length=MOST_COLUMNS)
    requirements: bool = False  # each requirement of a regulation is a column


def template_names() -> list[str]:
    return sorted(path.stem for path in TEMPLATES.glob("*.toml"))


def load_template(name: str | Path, may_be_a_file: bool = True) -> Template:
    """Load a shipped template by its name, or a user's by its path."""
    shipped = str(name).strip().lower().replace(" ", "-")
    if shipped in template_names():
        return _shipped(shipped)
    if not (may_be_a_file and Path(name).is_file()):
        raise UsageError(f"There is no template {name}. Choose from {', '.join(template_names())}.")
    try:
        return Template.model_validate(tomllib.loads(Path(name).read_text(encoding="utf-8-sig")))
    except ValidationError as error:
        raise UsageError(f"{name} is no template. {'; '.join(described(error))}.") from None
    except (OSError, ValueError) as error:
        raise UsageError(f"{name} cannot be read as TOML in UTF-8. {error}.") from None


def with_questions(template: Template, questions: Sequence[str]) -> Template:
    """The template's columns, and after them one for each new question."""
    if any(not 0 < len(question.strip()) <= LONGEST_QUESTION for question in questions):
        raise UsageError(f"A question has from 1 to {LONGEST_QUESTION:,} characters.")
    columns = {each.question: each for each in template.column}
    for question in questions:
        columns.setdefault(question.strip(), Column(question=question))
    if not (columns or template.requirements):
        raise UsageError(f"Give a question, or one of the templates: {', '.join(template_names())}.")
    if len(columns) > MOST_COLUMNS:
        raise UsageError(f"A matrix has {MOST_COLUMNS} columns at most, not {len(columns)}.")
    return template.model_copy(update={"column": tuple(columns.values())})


def with_examples(settings: Settings, column: Column) -> Column:
    """A bare question borrows the examples of the shipped column that asks the same, if there is one.

    People ask in their own words, and documents answer in those of their trade.
    """
    if column.like or column.term or column.is_requirement:
        return column
    known = _shipped_columns()
    encoder = embedder_for(settings, [column.question])
    [asked] = vectors_by(encoder, [column.question])
    by_question = _vectors(encoder, tuple(each.question for each in known)) @ asked
    by_name = _vectors(encoder, tuple(each.name or "" for each in known)) @ asked
    scores = np.maximum(by_question, by_name) + _shared_words(column.question, known) / 2
    if asked_for(column.question) is not Asks.YES_OR_NO:  # a value is not found by the wording of a duty
        scores[[asked_for(each.question) is Asks.YES_OR_NO for each in known]] = 0
    best = known[int(scores.argmax())]
    borrowed = {"like": best.like, "under": best.under, "term": best.term}
    return column.model_copy(update=borrowed) if scores.max() >= SAME_TOPIC else column


def _shared_words(question: str, columns: list[Column]) -> np.ndarray:
    """Measure each column's share of the question's words. A rare one counts more."""
    wordings = [stems(" ".join([each.name or "", each.question, *each.like])) for each in columns]
    counts = Counter(word for wording in wordings for word in wording)
    weights = {word: max(counts[word], 1) ** -0.5 for word in stems(question)}
    shared = [sum(weights[word] for word in weights.keys() & each) for each in wordings]
    return np.array(shared) / (sum(weights.values()) or 1)


def rival_examples(encoder: Encoder, column: Column) -> np.ndarray:
    """The vectors of other topics' examples. A sentence that is more like one of them is off the point."""
    examples = tuple(text for each in _shipped_columns() for text in each.like)
    vectors = _vectors(encoder, examples)
    own = np.array(vectors_by(encoder, column.like or [column.question]))
    return vectors[(vectors @ own.T).max(axis=1) < SAME_EXAMPLE]


def _shipped_columns() -> list[Column]:
    return [each for name in template_names() for each in _shipped(name).column]


@cache
def _vectors(encoder: Encoder, texts: tuple[str, ...]) -> np.ndarray:
    return np.array(vectors_by(encoder, texts))


@cache
def _shipped(name: str) -> Template:
    return Template.model_validate(tomllib.loads((TEMPLATES / f"{name}.toml").read_text(encoding="utf-8")))
