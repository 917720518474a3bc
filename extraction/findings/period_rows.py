"""The figures of a table that runs by period, such as an income statement, by line and period."""

import re
from dataclasses import dataclass
from functools import lru_cache

from ...core.extraction import EntityType, Fact, Finding, Tier
from ...core.tables import Grid, GridCell
from ...core.text import words
from ..language.dates import find_dates
from ..language.measures import MEASURES, terms_of
from ..language.money import currency_of
from ..language.numbers import cell_figure, cell_rounding
from ..language.periods import WrittenPeriod, read_period
from ..readers.blocks import Cell
from ..sentences import Sentence
from ..tables.scales import with_scale
from ..tables.structure import rows_of
from ..tables.wording import says
from .assertions import measure_of
from .context import Context

LONGEST_LINE = 160
# Below any sentence that states a figure: a filing has a thousand of these.
SALIENCE = 0.3
_MARKS = re.compile(r"\s*(?:[®™*†]|\(\d\)|\((?i:unaudited|restated|as restated|revised|in \w+)\))")
_TOTAL = re.compile(r"(?i)(?:grand )?total\b\s*|consolidated$")
# In a sentence these say nothing, but "Total current assets" are not "Total assets".
_TELLING = frozenset({"current", "long", "reported"})
_NIL = re.compile(r"[$€£¥]? ?[—–-]")
_NO_NAME = re.compile(r"(?i)(?:\W|\b(?:as|of|at|for|the|actual|amount|value)\b)*")


@dataclass(frozen=True)
class _Heading:
    """A header or a row's label that holds a period, and its other words."""

    written: WrittenPeriod
    words: str


def period_findings(row: Sentence, context: Context) -> list[Finding] | None:
    """Read a row's figures by period. None if neither the row nor its columns are named by periods."""
    first, *cells = row.block.cells
    label = _plain(_text(row, first))
    columns = [(cell, _heading(cell.header, first.header, context)) for cell in cells]
    if any(heading for _, heading in columns):
        parts = [(cell, heading, label) for cell, heading in columns if heading]
    elif (heading := _heading(label, first.header, context)) and not heading.words:
        parts = [(cell, heading, _plain(cell.header)) for cell in cells]
    else:
        return None
    if all(_NIL.fullmatch(_text(row, cell)) for cell, _, _ in parts):
        return None
    findings = [_finding(row, cell, heading, name, context) for cell, heading, name in parts]
    # A schedule's cells hold dates and names.
    return [finding for finding in findings if finding] or None


def _heading(text: str, corner: str, context: Context) -> _Heading | None:
    """Read a heading's period. The corner may say "Year ended 31 March" for columns of bare years."""
    for wording in (f"{corner} {text}", text) if text.isdecimal() else (text,):
        dates = find_dates(wording, context.profile.day_first)
        if len(dates) == 1 and (written := read_period(wording, dates[0])).period:
            rest = _plain(f"{wording[: written.start]} {wording[written.end :]}") if wording == text else ""
            return _Heading(written, "" if _NO_NAME.fullmatch(rest) else rest)
    return None


def _finding(row: Sentence, cell: Cell, heading: _Heading, name: str, context: Context) -> Finding | None:
    # In a line of figures, a dash says that there was none in that period.
    is_nil = _NIL.fullmatch(_text(row, cell)) and not heading.words
    text = "0" if is_nil else _text(row, cell)
    figure, period = cell_figure(text, None), heading.written.period
    line = _line(row, name, heading.words)
    if figure is None or period is None or line is None or not (terms := terms_of(line)):
        return None
    unit = figure.unit or _inherited_unit(row, cell, name, figure.value)
    scale = 1.0 if unit == "%" else max(each.scale for each in row.block.cells) if is_nil else cell.scale
    written = "nil" if is_nil else with_scale(text, scale)
    scope = context.scope(row, subject_is_implied=True)
    fact = Fact(
        measure=measure_of(terms | _TELLING.intersection(words(line))),
        scope=tuple(sorted((*scope, "fiscal"))) if heading.written.is_fiscal else scope,
        value=round(figure.value * scale, 6),
        unit=unit,
        tolerance=cell_rounding(figure, text, scale),
        period_end=period.last_day,
        duration_months=period.months,
        label=line,
        line=line,
        written=written,
        owner=context.owner_name,
        subject_is_implied=True,
        # What "Other" takes in depends on which lines a report lists beside it.
        is_single_valued=not name.lower().startswith("other"),
    )
    subject = _subject(row, context)
    owner = "" if subject is None else f"{context.names.mentions[subject].name}: "
    when = cell.header if name != _plain(cell.header) else _text(row, row.block.cells[0])
    shown = line.removesuffix(f", {heading.words}").removeprefix(f"{heading.words}: ")
    salience = SALIENCE + 0.1 * (terms <= MEASURES)
    about = {
        each.mention
        for each in context.names.occurrences[row]
        if each.span.end_char <= row.block.cells[0].end
    }
    mentions = tuple(sorted(about if subject is None else about | {subject}))
    return Finding(
        f"{owner}{shown}, {when}: {written}", row.cite(), Tier.CONFIRMED, salience, mentions, subject, fact
    )


def _subject(row: Sentence, context: Context) -> int | None:
    """Choose a row's subject: a project in its label, or else whoever the document speaks for."""
    named = [each for each in context.names.occurrences[row] if context.type_of(each) is EntityType.PROJECT]
    if len(named) == 1:
        return named[0].mention
    return context.owner if context.is_long and context.owner is not None else context.implied_subject


def _line(row: Sentence, name: str, column: str) -> str | None:
    """The row's label after that of its group: "Net sales: Services"."""
    group = _plain(row.block.group)
    if not group and row.block.table:
        group = _totals(row.block.table).get(row.block.cells[0].place[0], "")
    if not group and column and terms_of(column) & MEASURES:
        group, column = column, ""
    if not group and _TOTAL.fullmatch(name):
        group = row.section or ""
    line = f"{group}: {name}" if group else name
    line += f", {column}" if column else ""
    return line if sum(map(str.isalpha, name)) > 1 and len(name) <= LONGEST_LINE else None


@lru_cache(maxsize=4)
def _totals(table: Grid) -> dict[int, str]:
    """Name the rows that add up to a total beneath them after that total, such as Net sales."""
    rows = [(row[0], _first_value(row)) for row in rows_of(table.cells)]
    groups: dict[int, str] = {}
    for position, (label, total) in enumerate(rows):
        name = _plain(_TOTAL.sub("", label.text, count=1))
        if total is None or not name or not says("total", label.text):
            continue
        running = 0.0
        for count, (_, value) in enumerate(reversed(rows[:position]), start=1):
            running += value or 0
            if count > 1 and abs(running - total) <= abs(total) * 0.001:
                parts = rows[position - count : position]
                groups = {part.row: name[0].upper() + name[1:] for part, _ in parts} | groups
                break
    return groups


def _first_value(row: list[GridCell]) -> float | None:
    figure = cell_figure(row[1].text, None) if len(row) > 1 else None
    return figure.value if figure else None


def _inherited_unit(row: Sentence, cell: Cell, name: str, value: float) -> str | None:
    """Accountants put the currency's sign only on a column's first row and on its totals."""
    if any(says("counted", text) for text in (name, cell.header)):
        return None
    if currency := currency_of(f"{name} {cell.header}") or currency_of(row.block.cells[0].header):
        return currency
    table = row.block.table
    if table is None or says("counted", row.block.group):
        return None
    marked = _marked(table)
    above = [unit for each, unit in marked if each.row < cell.place[0] and cell.place[1] in each.cols]
    if above and (above[-1] != "%" or abs(value) <= 100):
        return above[-1]
    currencies = {unit for _, unit in marked if unit.isupper()}
    return currencies.pop() if len(currencies) == 1 else currency_of(table.lead_in)


@lru_cache(maxsize=4)
def _marked(table: Grid) -> list[tuple[GridCell, str]]:
    """The cells that bear a currency's sign or a per cent sign."""
    figures = [(cell, cell_figure(cell.text, None)) for cell in table.cells if cell.col > 0]
    units = [(cell, figure.unit) for cell, figure in figures if figure and figure.unit]
    return [(cell, unit) for cell, unit in units if unit == "%" or unit.isupper()]


def _plain(text: str) -> str:
    return " ".join(_MARKS.sub("", text).split()).strip(" ,:;-–")


def _text(row: Sentence, cell: Cell) -> str:
    return row.block.text[cell.start : cell.end]
