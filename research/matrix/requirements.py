"""Makes a column of each requirement of a regulation."""

import re

from ...core.errors import UsageError
from ...extraction.language.modality import stance_of
from ..answers.quotes import quote_at
from ..answers.results import Quote
from .columns import LONGEST_QUESTION, MOST_COLUMNS, Column
from .rows import Sentence, Text

_NUMBERING = re.compile(r"^\W*(?:(?:article|section|rule) )?(?:\d+(?:\.\d+)*|[a-z])[.):]\s+", re.IGNORECASE)


def requirements_in(text: Text) -> list[Sentence]:
    return [each for each in text.sentences if stance_of(each.text).modality == "must"]


def likeliest_regulation(texts: list[Text]) -> Text:
    """The one with the largest share of requirements."""
    best = max(texts, key=lambda text: len(requirements_in(text)) / (len(text.sentences) + 1), default=None)
    if best is None or not requirements_in(best):
        raise UsageError("No sentence says what must or must not be done, so there are no requirements.")
    return best


def as_columns(requirements: list[Sentence]) -> dict[Column, Quote]:
    """The first that a matrix has room for."""
    columns = {
        Column(question=_wording(each), is_requirement=True): quote_at(each.passage, each.start, each.end)
        for each in requirements
    }
    return dict(list(columns.items())[:MOST_COLUMNS])


def _wording(sentence: Sentence) -> str:
    return _NUMBERING.sub("", " ".join(sentence.text.split()))[:LONGEST_QUESTION]
