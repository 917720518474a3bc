import datetime

import pytest

from evigraph.core.tables import TableCell
from evigraph.extraction.tables.cells import Notation, decimal_comma_in, typed


def markdown(*rows):
    lines = [f"|{row}|" for row in rows]
    return "\n".join([lines[0], "|" + "-|" * (rows[0].count("|") + 1), *lines[1:]])


@pytest.mark.parametrize(
    ("text", "neighbour", "expected"),
    [
        ("1,200", "", ("number", 1200, None)),
        ("1,200", "3,5", ("number", 1.2, None)),
        ("1.200", "3,5", ("number", 1200, None)),
        ("1.200", "3.5", ("number", 1.2, None)),
        ("1.234,56 €", "", ("currency", 1234.56, "EUR")),
        ("€1.200", "0.25", ("currency", 1.2, "EUR")),
        ("$(1,200)", "", ("currency", -1200, "USD")),
        ("-€12.50", "", ("currency", -12.5, "EUR")),
        ("€4.2M", "0.25", ("currency", 4_200_000, "EUR")),
        ("(6)%", "", ("percent", -6, None)),
        ("−7,5 %", "", ("percent", -7.5, None)),
        ("12 500 (1)", "", ("number", 12500, None)),
        ("00123", "", ("text", None, None)),
        ("10-12", "", ("text", None, None)),
        ("1.2.3", "", ("text", None, None)),
        ("192.168.10.100", "", ("text", None, None)),
        ("12 (40%)", "", ("text", None, None)),
        ("—", "", ("text", None, None)),
    ],
)
def test_a_figure_is_read_in_the_notation_of_its_table(text, neighbour, expected):
    cell = typed(TableCell(1, 1, text), "", 1, Notation(decimal_comma_in([text, neighbour]), None))

    assert (cell.type, cell.value, cell.currency) == expected


def test_a_statements_figures_get_their_scale_and_their_columns_currency(extracted):
    rows = [
        "(In millions, except per share)|2025",
        "Sales|$1,200",
        "Loss|(30)",
        "Margin|7%",
        "Loss per share|(0.12)",
    ]

    [table] = extracted(f"# Results\n\n{markdown(*rows, 'Shares issued|250')}").tables

    assert [(cell.value, cell.currency) for cell in table.cells if cell.col == 1 and cell.row] == [
        (1.2e9, "USD"),
        (-3e7, "USD"),
        (7, None),
        (-0.12, "USD"),
        (2.5e8, None),
    ]
    assert table.kind == "financial"
    assert table.description == "Results: 5 rows (Sales; Loss; Margin; …) by 2025"


def test_a_schedules_cells_hold_dates_and_point_to_what_they_name(extracted):
    extraction = extracted(
        markdown("Milestone|Owner|Due", "Design|Maria Ortiz|31/03/2026", "Trial|Ana Ruiz|May 2026")
    )

    [table] = extraction.tables
    assert table.kind == "schedule"
    assert [(cell.date, cell.precision) for cell in table.cells if cell.date] == [
        (datetime.date(2026, 3, 31), "day"),
        (datetime.date(2026, 5, 1), "month"),
    ]
    assert [extraction.mentions[number].name for number in table.cells[4].mentions] == ["Maria Ortiz"]


def test_ticks_make_a_comparison(extracted):
    [table] = extracted(markdown("|Basic|Plus", "Backups|No|Yes", "Support|Yes|Yes")).tables

    assert table.kind == "comparison"
