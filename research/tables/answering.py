"""Runs a question on the tables that it may be about, and shows the working."""

import re

from ...core.tables import CellType, TableCell
from ...core.text import words
from ...extraction.language.money import currency_of
from ...extraction.tables.scales import in_full
from ..answers.results import Found, Step
from ..answers.wording import Asks, asked_for, names_of
from ..retrieval.seeds import Question
from .queries import Query, query_of
from .sheets import Record, sheets_for

LONGEST_QUESTION = 200
# Beside its keys and its column, a question may have a verb that no header has: "What rent does Ana pay?"
MOST_UNREAD = 1
ROWS_CITED = 12
MOST_LISTED = 50
NOTHING = Found((), (), confidence=0)
_DESCRIPTION = re.compile(r"(?i)\b(?:did|does|do|has|will) the \w+ (?:of|for) ")
_SIGN = re.compile(r"[$€£¥]")


def by_table(question: Question) -> Found | None:
    """Answer from a table. If it has the column but not the row or the year, the result has no answers."""
    if len(question.text) > LONGEST_QUESTION or asked_for(question.text) in (
        Asks.YES_OR_NO,
        Asks.EXPLANATION,
    ):
        return None
    names = set(words(" ".join(names_of(question))))
    queries = [query for sheet in sheets_for(question) if (query := query_of(question.text, sheet))]
    fitting = sorted(
        (each for each in queries if _fits(each, names)), key=lambda each: (len(each.unread), -len(each.keys))
    )
    found = [(query, result) for query in fitting if (result := _run(query))]
    if found:
        return _with_rivals(found)
    return NOTHING if any(_is_absent(query) for query in queries) else None


def _fits(query: Query, names: set[str]) -> bool:
    """Whether a table fits the question. A name or number that it lacks may be the very thing asked about."""
    is_particular = any(word in names or not word.isalpha() for word in query.unread)
    is_by_year = (
        bool(query.keys) and query.column is not None and query.sheet.headers[query.column][-4:].isdigit()
    )
    # In "Where did the manager of X study?", the cell is only a step on the way.
    allowed = MOST_UNREAD if query.keys and not _DESCRIPTION.search(query.question) else 0
    return (
        not query.lacks_the_year
        and (is_by_year or not is_particular)
        and len(set(query.unread) - names) <= allowed
    )


def _is_absent(query: Query) -> bool:
    if query.lacks_the_year:
        return bool(query.keys) and len(query.unread) <= 1 + MOST_UNREAD
    # A code of the same pattern as the first column's: "SO-999".
    first = [record[min(record)].text for record in query.sheet.records]
    patterns = {re.sub(r"\d+", r"\\d+", re.escape(text)) for text in first if any(map(str.isdigit, text))}
    has_a_code = (
        len(patterns) == 1
        and not first[0].isdigit()
        and re.search(rf"(?i)\b{patterns.pop()}\b", query.question)
    )
    return bool(has_a_code and not query.keys and query.named_columns)


def _with_rivals(found: list[tuple[Query, Found]]) -> Found:
    """Add another document's cell for the same key and column, if it differs."""
    (query, best), *others = found
    rivals = [
        result
        for other, result in others
        if other.sheet.document != query.sheet.document
        and other.unread == query.unread
        and not other.operation
        if len(result.answers) == len(best.answers) == 1 and result.answers != best.answers
    ]
    every = [best, *rivals[:1]]
    steps = tuple(step for each in every for step in each.steps)
    return Found(tuple(each.answers[0] for each in every), steps, are_rivals=True) if rivals else best


def _run(query: Query) -> Found | None:
    records, column = query.records, query.column
    if query.operation == "count":
        is_of_rows = bool(query.keys or query.limit or query.words) and not (query.limit and column is None)
        working = f"{len(records):,} of the table's {len(query.sheet.records):,} rows."
        return _found(query, [f"{len(records):,}"], records, working) if is_of_rows and records else None
    if query.operation:
        cells = [
            record[column] for record in records if column in record and record[column].value is not None
        ]
        has_one_unit = len({(cell.currency, cell.type is CellType.PERCENT) for cell in cells}) == 1
        return _aggregate(query, cells) if len(cells) > 1 and has_one_unit else None
    if not (records and (query.keys or query.limit)) or column is None or len(records) > MOST_LISTED:
        return None
    if query.limit or (len(records) > 1 and column != _label_column(query)):
        return _found(query, [_labelled(query, each) for each in records if column in each], records)
    return _found(query, [_shown(query, record[column]) for record in records if column in record], records)


def _aggregate(query: Query, cells: list[TableCell]) -> Found | None:
    column, values = cells[0].col, [cell.value or 0.0 for cell in cells]
    records = [record for record in query.records if record.get(column) in cells]
    header = query.sheet.headers[column]
    if query.operation in ("largest", "smallest"):
        extreme = (max if query.operation == "largest" else min)(values)
        winners = [record for record in records if record[column].value == extreme]
        working = f"That is the {query.operation} {header} of {len(cells):,} rows."
        return _found(query, [_labelled(query, record) for record in winners], winners, working)
    total = _amount(sum(values), cells[0], header)
    terms = " + ".join(cell.text for cell in cells[:ROWS_CITED]) + " + …" * (len(cells) > ROWS_CITED)
    working = f"{header}, over {len(cells):,} rows: {terms} = {total}"
    if query.operation == "total":
        return _found(query, [total], records, f"{working}.")
    mean = _amount(sum(values) / len(values), cells[0], header)
    return _found(query, [mean], records, f"{working}, and {total} / {len(cells):,} = {mean}.")


def _found(query: Query, answers: list[str], records: list[Record], working: str = "") -> Found | None:
    column = query.column
    relation = "row" if column is None else query.sheet.headers[column].lower()
    steps = [
        Step(
            _label(query, record), relation, record[column].text if column in record else "counted", (quote,)
        )
        for record in records[:ROWS_CITED]
        if (quote := query.sheet.quote(record))
    ]
    return Found(tuple(dict.fromkeys(answers)), tuple(steps), working=working) if answers and steps else None


def _label_column(query: Query) -> int:
    """The column that says which row this is: one that the question names, or else the first with words."""
    sheet = query.sheet
    wordy = [
        each
        for each in (*sorted(query.named_columns, key=query.place_of), *sheet.headers)
        if each not in sheet.numeric and each not in query.keys
    ]
    return wordy[0] if wordy else min(sheet.headers)


def _label(query: Query, record: Record) -> str:
    column = min(query.keys) if query.keys and query.column == _label_column(query) else _label_column(query)
    is_by_key = query.keys and len(query.records) == 1
    return record.get(min(query.keys) if is_by_key else column, record[min(record)]).text


def _labelled(query: Query, record: Record) -> str:
    assert query.column is not None
    return f"{_label(query, record)}: {_shown(query, record[query.column])}"


def _shown(query: Query, cell: TableCell) -> str:
    """Show a cell as written, but the 40 of a column "Rent (£000)" as £40,000."""
    header = query.sheet.headers[cell.col]
    is_bare = cell.value is not None and cell.currency and not currency_of(cell.text)
    is_scaled = cell.value is not None and abs(cell.value) >= 100 * float(
        re.sub(r"[^\d]", "", cell.text) or 1
    )
    return _amount(cell.value or 0, cell, header) if is_bare or is_scaled else cell.text


def _amount(value: float, like: TableCell, header: str) -> str:
    if like.currency:
        sign = _SIGN.search(f"{like.text} {header}")
        return in_full(round(value, 2), sign[0] if sign else like.currency)
    return f"{value:,.2f}".rstrip("0").removesuffix(".") + "%" * (like.type is CellType.PERCENT)
