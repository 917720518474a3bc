"""Findings from the rows of a table: one for each figure or date that stands under a header."""

from collections import defaultdict
from dataclasses import replace

from ...core.extraction import Fact, Finding, Tier
from ..language.dates import find_dates
from ..language.money import currency_of
from ..language.numbers import Figure, cell_figure, cell_rounding
from ..language.patterns import blanked
from ..language.periods import read_period
from ..readers.blocks import Cell
from ..sentences import Sentence
from ..tables.scales import in_full, with_scale, without_scale
from .assertions import Assertion
from .clauses import Clause, whole_clause
from .context import Context
from .cues import has
from .events import date_assertion
from .period_rows import period_findings
from .quantities import figure_assertion
from .selection import salience_of

# A row says less than a sentence that someone chose to write.
ROW_WEIGHT = 0.7
MOST_CELLS = 6
LATEST_LABEL = 2  # its column


def row_findings(row: Sentence, context: Context) -> list[Finding]:
    cells = row.block.cells
    if len(cells) > 1 and (by_period := period_findings(row, context)):
        return by_period
    # A row's number or code may stand before its label.
    label = next(
        (cell for cell in cells[:LATEST_LABEL] if sum(map(str.isalpha, _text(row, cell))) >= 3), None
    )
    if label is None:
        return []
    values = [
        cell for cell in cells if cell.start > label.start and cell.header and not has("locator", cell.header)
    ]
    findings = [_cell_finding(row, label, cell, context) for cell in values]
    return [finding for finding in findings if finding][:MOST_CELLS]


def without_ambiguous(findings: list[Finding]) -> list[Finding]:
    """Rows that look alike but differ in value are told apart by something unread, such as a subheading."""
    values: dict[tuple[int | None, Fact], dict[str | None, set[object]]] = defaultdict(dict)
    for finding in findings:
        if fact := finding.fact:
            values[finding.subject, _looks(fact)].setdefault(fact.line, set()).add((fact.value, fact.due))
    kept = []
    for finding in findings:
        fact = finding.fact
        by_line = values[finding.subject, _looks(fact)] if fact else {}
        if fact is None or len(set().union(*by_line.values())) == 1:
            kept.append(finding)
        elif fact.line and len(by_line[fact.line]) == 1:
            # Its line tells it apart, but cross-reference goes by the measure, and must find no conflict.
            kept.append(replace(finding, fact=replace(fact, is_single_valued=False)))
    return kept


def _looks(fact: Fact) -> Fact:
    return Fact(
        fact.measure,
        fact.scope,
        unit=fact.unit,
        period_end=fact.period_end,
        duration_months=fact.duration_months,
    )


def _text(row: Sentence, cell: Cell) -> str:
    return row.block.text[cell.start : cell.end]


def _cell_finding(row: Sentence, first: Cell, cell: Cell, context: Context) -> Finding | None:
    label, value = _text(row, first), _text(row, cell)
    figure = cell_figure(value, currency_of(cell.header))
    is_due = bool(find_dates(value)) and has("schedule", cell.header)
    if not (is_due or figure):
        return None
    header, written = cell.header, value
    if figure and cell.scale != 1:
        rounding = cell_rounding(figure, value, cell.scale)
        figure = replace(figure, value=round(figure.value * cell.scale, 6), tolerance=rounding)
        currency = None if currency_of(value) else currency_of(header)
        written = in_full(figure.value, currency) if currency else with_scale(value, cell.scale)
        header = without_scale(header)
    clause = _as_clause(row, first, replace(cell, header=header), None if is_due else figure, context)
    assertion = date_assertion(clause, context) if is_due else figure_assertion(clause, context)
    if assertion is None or not assertion.fact.measure:
        return None
    fact = replace(assertion.fact, written=written, is_single_valued=True)
    salience = round(salience_of(clause, Tier.CONFIRMED, fact, context) * ROW_WEIGHT, 2)
    about = {name.mention for name in clause.names} | {assertion.subject}
    claim = f"{_prefix(assertion, context)}{label.rstrip(':')}, {header}: {written}"
    mentions = tuple(sorted(mention for mention in about if mention is not None))
    return Finding(claim, row.cite(), Tier.CONFIRMED, salience, mentions, assertion.subject, fact)


def _prefix(assertion: Assertion, context: Context) -> str:
    if assertion.subject is None or not assertion.fact.subject_is_implied:
        return ""
    return f"{context.names.mentions[assertion.subject].name}: "


def _as_clause(row: Sentence, first: Cell, cell: Cell, figure: Figure | None, context: Context) -> Clause:
    """The row's label, then the column's header and the cell, as if they were a sentence."""
    offset = row.span.start_char
    label = blanked(row.text[: first.end - offset], 0, max(0, first.start - offset))
    names = whole_clause(row, context).within(len(label) - len(label.lstrip()), len(label)).names
    # Under "Project", the label "Heron" is the project's name.
    sort = first.header if first is not row.block.cells[0] and not names else ""
    written = f"{label} {sort} {cell.header} {'' if figure else _text(row, cell)}"
    dates = find_dates(written, context.profile.day_first)
    text = written
    for date in dates:
        period = read_period(written, date)
        text = blanked(text, period.start, period.end)
    figures = (replace(figure, start=len(text), end=len(text)),) if figure else ()
    return Clause(row, written, text, names, tuple(dates), figures)
