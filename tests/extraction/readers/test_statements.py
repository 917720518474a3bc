"""Tables by period in plain text."""

import pytest

from evigraph.extraction.readers import read

BODY = """Sales:
Boats $ 1,200 $ 1,100 $ 2,300 $ 2,050
eBikes (1) 40 — 75 —
Total sales 1,240 1,100 2,375 2,050
Gain (loss) on the sale of
moorings (12) 3 (9) 8
"""
BY_LINE = "Three Months Ended Six Months Ended\nJuly 1, June 25, July 1, June 25,\n2023 2022 2023 2022\n"
BY_COLUMN = "Three Months Ended Six Months Ended\n" + "July 1,\n2023\nJune 25,\n2022\n" * 2


def blocks(text):
    return read("copy.txt", text.encode()).blocks


def rows(text):
    return [block for block in blocks(text) if block.table]


def figures(row):
    return [(cell.header, row.text[cell.start : cell.end], cell.scale) for cell in row.cells[1:]]


@pytest.mark.parametrize(
    "table",
    [
        f"(In millions)\n{BY_LINE}{BODY}",
        f"{BY_COLUMN}(In millions)\n{BODY}",
        f"(In millions)\n{BY_LINE}{BODY}".replace(" ", "    ").replace("\n", "\n\n"),
    ],
    ids=["line by line", "column by column", "laid out"],
)
def test_a_statement_copied_from_a_pdf_has_each_figure_under_its_period(table):
    text = f"Tarn Ltd had a good summer.\n{table}See the notes.\n"

    boats, bikes, _, moorings = rows(text)

    assert figures(boats) == [
        ("Three Months Ended July 1, 2023", "$1,200", 1e6),
        ("Three Months Ended June 25, 2022", "$1,100", 1e6),
        ("Six Months Ended July 1, 2023", "$2,300", 1e6),
        ("Six Months Ended June 25, 2022", "$2,050", 1e6),
    ]
    assert bikes.text.startswith("Sales: eBikes (1); Three Months Ended July 1, 2023: 40;")
    assert moorings.text.startswith(
        "Gain (loss) on the sale of moorings; Three Months Ended July 1, 2023: (12)"
    )
    assert (blocks(text)[0].text, blocks(text)[-1].text) == ("Tarn Ltd had a good summer.", "See the notes.")


def test_a_bare_subheading_tells_rows_apart():
    text = "Year ended 31 March\n2024 2025\nNorth\nSales 10 12\nSouth\nSales 7 9\n"

    assert [(row.group, figures(row)[1][:2]) for row in rows(text)] == [
        ("North", ("Year ended 31 March 2025", "12")),
        ("South", ("Year ended 31 March 2025", "9")),
    ]


@pytest.mark.parametrize(
    "text",
    [
        "Three Months Ended Six Months Ended\n"
        "July 1, April 1, June 25, July 1,\n2023 2023 2022 2023\nSales 1 2 3 4",
        "Boats Bikes\n2023 2022 2023 2022\nSales 1 2 3 4",
        "2023 2022\nSales 10 8 25%",
        "2023 2022\nSales 10",
    ],
    ids=["unequal spans", "unread spans", "a figure too many", "a figure too few"],
)
def test_figures_whose_columns_are_in_doubt_stay_text(text):
    assert rows(text) == []
    assert " ".join(block.text for block in blocks(text)).split() == text.split()


def test_a_table_ends_at_the_next_sentence():
    text = "2023 2022\nSales 10 8\nStaff by site follow.\nKiel 30 40\n"

    assert [row.text for row in rows(text)] == ["Sales; 2023: 10; 2022: 8"]
