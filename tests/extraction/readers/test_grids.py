import pytest

from evigraph.core.tables import Grid, GridCell
from evigraph.extraction.readers import read
from evigraph.extraction.readers.tables import grid_blocks


def texts(blocks):
    return [block.text for block in blocks]


def cells(*rows):
    return [GridCell(row, col, text) for row, line in rows for col, text in enumerate(line.split("|"))]


def test_merged_headers_are_stacked_and_a_merged_label_is_repeated():
    merged = [
        GridCell(0, 0, "Harbour plan", col_span=4),
        GridCell(2, 0, "Site", row_span=2),
        GridCell(2, 1, "Item", row_span=2),
        GridCell(2, 2, "Cost", col_span=2),
        GridCell(4, 0, "Quay", row_span=2),
    ]
    grid = Grid((*merged, *cells((3, "||2024|2025"), (4, "|Crane|5|6"), (5, "|Wall|7|8"))), page=3)

    blocks = grid_blocks(grid)

    assert texts(blocks) == [
        "Harbour plan",
        "Site: Quay; Item: Crane; Cost 2024: 5; Cost 2025: 6",
        "Site: Quay; Item: Wall; Cost 2024: 7; Cost 2025: 8",
    ]
    assert (blocks[1].page, blocks[1].table.caption, blocks[1].table.header_rows) == (3, "Harbour plan", 2)


def test_a_header_of_two_rows_needs_no_merged_cells():
    rows = cells((0, "|2024||2025|"), (1, "Item|Plan|Spent|Plan|Spent"), (2, "Crane|1|2|3|4"))

    assert texts(grid_blocks(Grid(tuple(rows)))) == [
        "Item: Crane; 2024 Plan: 1; 2024 Spent: 2; 2025 Plan: 3; 2025 Spent: 4"
    ]


def test_a_row_carries_its_group_and_the_scale_that_applies_to_it():
    lines = ["|2025", "Sales:", "Boats|1,200", "Total sales|1,200", "Profit|(30)", "Profit per share|0.12"]
    grid = Grid(tuple(cells(*enumerate(lines))), 1, "Table 2: Results (in millions, except per share)")

    rows = [block for block in grid_blocks(grid) if block.cells]

    assert [(row.group, row.cells[1].scale) for row in rows] == [
        ("Sales", 1e6),
        ("Sales", 1e6),
        ("", 1e6),
        ("", 1),
    ]
    assert (rows[0].text, rows[0].element) == ("Sales: Boats; 2025: 1,200 (in millions)", "Table 2")


STATEMENT = """<table><tr><td><td colspan=3>2025
<tr><td>Sales<td>$<td>1,200<td><tr><td>Loss<td colspan=2>(30<td>)</table>"""


def test_signs_in_cells_of_their_own_join_their_figure_and_the_text_above_gives_caption_and_scale():
    blocks = read("a.html", f"<p>Table 4: Results<p>(In millions){STATEMENT}".encode()).blocks

    assert texts(blocks)[-2:] == ["Sales; 2025: $1,200 (in millions)", "Loss; 2025: (30) (in millions)"]
    assert blocks[-1].element == "Table 4"


def test_a_figure_of_speech_above_a_table_is_no_scale():
    blocks = read("a.html", f"<p>Our lamps burn in millions of homes.{STATEMENT}".encode()).blocks

    assert texts(blocks)[-1] == "Loss; 2025: (30)"


@pytest.mark.parametrize(
    ("label", "scale"),
    [
        ("Interest rate swaps", 1e6),
        ("2.5% notes, due after 10 years", 1e6),
        ("Cost of shares bought back", 1e6),
        ("Dividends ($0.04 per share)", 1e6),
        ("Diluted shares", 1e3),
        ("Effective tax rate", 1),
        ("Number of boats", 1),
    ],
)
def test_a_scale_applies_by_what_the_row_measures(label, scale):
    rows = cells((0, "Years ended March 31,|2025"), (1, f"{label}|12"))
    grid = Grid(tuple(rows), 1, lead_in="(In millions, except shares, which are in thousands)")

    figure = grid_blocks(grid)[0].cells[1]

    assert (figure.header, figure.scale) == ("Years ended March 31, 2025", scale)
