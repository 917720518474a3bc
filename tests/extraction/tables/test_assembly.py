import datetime

import pytest

from evigraph.core.tables import GridCell, TableCell
from evigraph.extraction.tables.cells import Notation, typed
from evigraph.extraction.tables.notation import DecimalMarks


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
        ("£2,400", "75,50 €", ("currency", 2400, "GBP")),
        ("$2,400", "75,5", ("currency", 2400, "USD")),
        ("$40 CAD", "", ("currency", 40, "CAD")),
        ("1.200", "950", ("number", 1200, None)),
        ("1.125", "3", ("number", 1.125, None)),
        ("1450", "", ("number", 1450, None)),
        ("￥３，２００", "", ("currency", 3200, "JPY")),
        ("٤٥٠", "", ("number", 450, None)),
        ("2.5 × 10⁻³", "", ("number", 0.0025, None)),
        ("$740 ²", "", ("currency", 740, "USD")),
        ("+47 555 010", "", ("text", None, None)),
        ("12 (400)", "", ("text", None, None)),
        ("00123", "", ("text", None, None)),
        ("10-12", "", ("text", None, None)),
        ("1.2.3", "", ("text", None, None)),
        ("192.168.10.100", "", ("text", None, None)),
        ("12 (40%)", "", ("text", None, None)),
        ("—", "", ("text", None, None)),
    ],
)
def test_a_figure_is_read_in_the_notation_of_its_table(text, neighbour, expected):
    marks = DecimalMarks([GridCell(1, 1, text), GridCell(2, 1, neighbour)])

    cell = typed(TableCell(1, 1, text), "", 1, Notation(marks.has_comma(GridCell(1, 1, text))))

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
    assert table.description == "Results: 5 rows (Sales; Loss; Margin; …) by 2025, in millions"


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


def values(table, row):
    return [(cell.value, cell.currency) for cell in table.cells if cell.row == row and cell.col]


def test_a_scale_and_its_currency_apply_to_money_and_not_to_counts_years_or_lengths(extracted):
    rows = markdown(
        "Port|Turnover|Berths|Built|Quay (km)|Total", "Tarn|4.1|1,200|1987|2.5|7", "Ness|3|9|2001|1|8"
    )

    extraction = extracted(f"Amounts are in millions of euros.\n\n{rows}")

    expected = [(4_100_000, "EUR"), (1200, None), (1987, None), (2.5, None), (7e6, "EUR")]
    assert values(extraction.tables[0], 1) == expected
    assert "Total: 7 (Turnover, Total in millions)" in extraction.passages[0].text


def test_with_no_total_any_column_of_whole_numbers_beside_money_is_a_count(extracted):
    [table] = extracted(
        f"$ in thousands\n\n{markdown('Port|Budget|Fleet size|Prior year', 'Tarn|9|12|8')}"
    ).tables

    assert values(table, 1) == [(9000, "USD"), (12, None), (8000, "USD")]


def test_a_row_of_things_is_scaled_only_if_a_result_beneath_takes_it_in(extracted):
    rows = markdown("(£000)|2025", "Revenue|900", "Materials|400", "Profit|500", "Shops|14")

    [table] = extracted(rows).tables

    assert [values(table, row) for row in (2, 4)] == [[(400_000, "GBP")], [(14, None)]]


@pytest.mark.parametrize(
    ("sentence", "cost"),
    [
        ("Visitors come in thousands each summer.", 12),
        ("The geese arrive in thousands.", 12),
        ("Our visitors arrive in thousands:", 12),
        ("The table shows how geese, which come in thousands, are fed.", 12),
        ("Harbour dues in thousands", 12_000),
        ("Costs are in thousands.", 12_000),
        ("Costs, in thousands of dollars, were as follows:", 12_000),
    ],
)
def test_only_a_sentence_about_the_figures_gives_them_a_scale(extracted, sentence, cost):
    [table] = extracted(f"{sentence}\n\n{markdown('Item|Cost', 'Crane|12')}").tables

    assert values(table, 1)[0][0] == cost


def test_a_scale_and_a_currency_stated_once_hold_for_each_table_of_money_that_has_none(extracted):
    parts = [
        "All amounts in this report are in thousands of Canadian dollars.",
        *["The year went well."] * 5,
        markdown("Item|Cost", "Crane|$12"),
        "The yard has grown.",
        markdown("Yard|Boats", "Tarn|12"),
        "The board was paid.",
        markdown("Member|Fee ($)", "Ana|12"),
    ]

    tables = extracted("\n\n".join(parts)).tables

    assert [values(table, 1) for table in tables] == [[(12_000, "CAD")], [(12, None)], [(12, "CAD")]]


def test_digits_that_name_something_stay_text_and_a_rent_is_no_year(extracted):
    rows = markdown(
        "Flat|Lease no.|Room|Rent per year|Year", "A|300.100|012|1650|1650", "B|300.110|114|1999|1999"
    )

    extraction = extracted(rows)

    types = [cell.type for cell in extraction.tables[0].cells if cell.row == 2]
    assert types == ["text", "text", "text", "number", "date"]


def test_a_column_of_currencies_gives_each_row_its_own(extracted):
    [table] = extracted(markdown("Item|Qty|Price|Currency", "Crane|2|900|SEK", "Winch|3|80|USD")).tables

    assert [values(table, row)[:2] for row in (1, 2)] == [[(2, None), (900, "SEK")], [(3, None), (80, "USD")]]
