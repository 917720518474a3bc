"""Reads a question as a query on one table: which rows, which column, and what to do with them."""

import re
from dataclasses import dataclass, replace
from functools import cached_property

from ...core.tables import TableCell
from ...core.text import STOP_WORDS, stem, words
from ...extraction.claims.parsing import content_of, is_in
from ...extraction.language.negation import denials
from ...extraction.language.values import Value, values_in
from ..answers.wording import CUES, Asks, asked_for
from .sheets import Record, Sheet

OPERATIONS = ("average", "total", "largest", "smallest", "count")
LONGEST_KEY = 8  # words
_BRACKETS = re.compile(r"\(([^()]*)\)")
_TOTAL_ROW = re.compile(r"(?i)(?:grand |sub-?)?totals?\b")
_YEAR = re.compile(r"(?:19|20)\d\d")


@dataclass(frozen=True)
class Query:
    sheet: Sheet
    question: str
    keys: dict[int, set[str]]  # for some columns, the cells that the question names
    key_words: frozenset[str]
    operation: str | None = None
    limit: Value | None = None  # "over 300"

    @cached_property
    def words(self) -> list[str]:
        """The words of the question that are no key, operation or limit."""
        text = self.question
        text = f"{text[: self.limit.start]} {text[self.limit.end :]}" if self.limit else text
        text = CUES.without(self.operation, text) if self.operation else text
        return [word for word in words(text) if word not in STOP_WORDS and stem(word) not in self.key_words]

    @cached_property
    def named_columns(self) -> list[int]:
        """The columns whose headers have the question's words, the best fit first."""
        fits = {
            column: self._fit(header)
            for column, header in self.sheet.headers.items()
            if column not in self.keys
        }
        return sorted(
            (column for column in fits if fits[column][0]), key=lambda column: fits[column], reverse=True
        )

    @cached_property
    def column(self) -> int | None:
        """The one that is asked for or added up: by its header, or as the only one of the kind asked for."""
        asks, numeric = asked_for(self.question), self.sheet.numeric
        wants_a_figure = asks is Asks.NUMBER or self.operation is not None or self.limit is not None
        free = [
            each
            for each in self.sheet.headers
            if each not in self.keys and (each in numeric) == wants_a_figure
        ]
        named = [each for each in self.named_columns if each in free or not wants_a_figure]
        if asks is Asks.PERSON and not self.operation and not named and self.keys:
            return next(iter(free), None) if not self.unread else None
        if asks is Asks.PERSON and not self.operation:
            named = [each for each in named if each in free]
        if len(named) > 1 and self._fit(self.sheet.headers[named[0]]) == self._fit(
            self.sheet.headers[named[1]]
        ):
            return None
        is_implied = len(free) == 1 and (wants_a_figure or asks is Asks.PERSON) and not self.unread
        return named[0] if named else free[0] if is_implied else None

    @cached_property
    def records(self) -> list[Record]:
        found = [
            record
            for record in self.sheet.records
            if all(column in record and record[column].text in texts for column, texts in self.keys.items())
        ]
        if self.operation or not self.keys:
            found = [
                record for record in found if not any(_TOTAL_ROW.match(cell.text) for cell in record.values())
            ]
        if self.limit and self.column is not None:
            found = [record for record in found if _is_within(record.get(self.column), self.limit)]
        return found

    @cached_property
    def unread(self) -> list[str]:
        """The words that neither the table nor what it is called accounts for."""
        known = content_of(" ".join([self.sheet.called, *self.sheet.headers.values()]))
        return [word for word in self.words if not is_in(word, known)]

    @property
    def lacks_the_year(self) -> bool:
        """Whether the table runs by year, and lacks the one asked for."""
        first_column = [record[min(record)].text for record in self.sheet.records]
        labels = [text for text in (*self.sheet.headers.values(), *first_column) if _YEAR.search(text)]
        asked = [word for word in self.words if _YEAR.fullmatch(word)]
        return len(labels) > 1 and any(all(year not in label for label in labels) for year in asked)

    def place_of(self, column: int) -> int:
        """Find where the question first has a word of this column's header."""
        known = content_of(self.sheet.headers[column])
        return next(number for number, word in enumerate(self.words) if is_in(word, known))

    def _fit(self, header: str) -> tuple[int, int]:
        own = [word for word in words(_BRACKETS.sub("", header)) if word not in STOP_WORDS]
        asked = content_of(" ".join(self.words))
        return sum(is_in(word, content_of(header)) for word in self.words), -sum(
            not is_in(word, asked) for word in own
        )


def query_of(question: str, sheet: Sheet) -> Query | None:
    """Read a question as a query on a sheet. None for a denial, which no row can show."""
    if denials(question):
        return None
    limit = next((value for value in values_in(question) if value.is_bound and not value.is_date), None)
    rest = f"{question[: limit.start]} {question[limit.end :]}" if limit else question
    query = Query(sheet, question, *_keys(rest, sheet), limit=limit)
    headers = content_of(" ".join(sheet.headers.values())) | query.key_words
    for operation in OPERATIONS:
        # "Total" may as well be the name of a column or of a row.
        if (cue := CUES[operation].search(rest)) and not (query.keys and stem(cue[0].lower()) in headers):
            counts_a_cell = operation == "count" and _has_a_figure_for(query)
            return query if counts_a_cell else replace(query, operation=operation)
    return query


def _has_a_figure_for(query: Query) -> bool:
    """Whether "How many…?" asks for a column's cell, and not for the number of rows."""
    return not query.limit and any(column in query.sheet.numeric for column in query.named_columns)


def _keys(question: str, sheet: Sheet) -> tuple[dict[int, set[str]], frozenset[str]]:
    """The cells of which the question has every word. A longer one takes its words from a shorter."""
    asked = [stem(word) for word in words(question)]
    headers = {stem(word) for header in sheet.headers.values() for word in words(header)}
    cells = {
        (column, cell.text)
        for record in sheet.records
        for column, cell in record.items()
        if _is_a_key(cell, sheet)
    }
    named = [
        (key, column, text) for column, text in sorted(cells) for key in _spellings(text) if _has(asked, key)
    ]
    keys: dict[int, set[str]] = {}
    taken: dict[str, tuple[frozenset[str], int]] = {}
    for key, column, text in sorted(named, key=lambda each: -len(each[0])):
        place = frozenset(key), column
        if not set(key) <= headers and all(taken.get(word, place) == place for word in key):
            keys.setdefault(column, set()).add(text)
            taken |= dict.fromkeys(key, place)
    return keys, frozenset(taken)


def _is_a_key(cell: TableCell, sheet: Sheet) -> bool:
    """Whether a cell can name its row. A number can only in the first column, as a year or a code."""
    return cell.col not in sheet.numeric or cell.col == min(sheet.headers)


def _spellings(text: str) -> list[list[str]]:
    """List the ways to name a cell: Chief Executive (CEO) goes by either part."""
    parts = [_BRACKETS.sub("", text), *(each for each in _BRACKETS.findall(text) if each.isupper())]
    keys = [
        [stem(word) for word in words(part) if word not in STOP_WORDS or len(word) == 1] for part in parts
    ]
    return [key for key in keys if 0 < len(key) <= LONGEST_KEY and not STOP_WORDS.issuperset(key)]


def _has(asked: list[str], key: list[str]) -> bool:
    return set(key) <= set(asked)


def _is_within(cell: TableCell | None, limit: Value) -> bool:
    return cell is not None and cell.value is not None and limit.low <= cell.value <= limit.high
