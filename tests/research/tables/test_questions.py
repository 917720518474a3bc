"""Questions that a table answers. The people in them are fictional."""

import pytest
from openpyxl import Workbook

ORDERS = (
    "Order,Customer,Region,Value (£)\nA-11,Brae Marine,North,400\nA-12,Holm "
    "Yards,South,150\nA-13,Tarn Boats,North,950\n"
)
PEOPLE = "Name,Role,Office\nIda Voss,Chief Operating Officer (COO),Ghent\nOrla Quinn,Bookkeeper,Cork\n"
CATCH = "Port,2022,2023\nLerwick,310,340\nWick,120,95\n"


@pytest.fixture(scope="module")
def tables(open_workspace, tmp_path_factory):
    folder = tmp_path_factory.mktemp("tables")
    for name, text in {"orders.csv": ORDERS, "people.csv": PEOPLE, "landings.csv": CATCH}.items():
        (folder / name).write_text(text, encoding="utf-8")
    book = Workbook()
    book.remove(book.active)
    for name, fees in {"Winter": (30, 45), "Summer": (55, 80)}.items():
        sheet = book.create_sheet(name)
        for row in [("Berth", "Fee"), *zip(("Pontoon", "Quay"), fees, strict=True)]:
            sheet.append(row)
    book.save(folder / "berths.xlsx")
    graph = open_workspace()
    graph.ingest(folder)
    return graph


@pytest.mark.parametrize(
    ("question", "expected"),
    [
        ("What is the value of order A-12?", "£150"),
        ("who's the COO?", "Ida Voss"),
        ("Which office is Orla Quinn in?", "Cork"),
        ("What were the landings at Wick in 2023?", "95"),
        ("What is the summer fee for a quay berth?", "80"),
        ("What is the total value of the orders?", "£1,500"),
        ("What is the average value of orders in the North?", "£675"),
        ("How many orders are in the North region?", "2"),
        ("Which customer has the largest order value?", "Tarn Boats: £950"),
    ],
)
def test_a_question_is_run_on_the_rows_that_it_names(tables, question, expected):
    assert tables.ask(question).answer == expected


def test_a_total_shows_its_working(tables):
    assert "400 + 150 + 950 = £1,500" in tables.ask("What is the total value of the orders?").text


@pytest.mark.parametrize(
    "question", ["What is the value of order A-99?", "What were the landings at Wick in 2019?"]
)
def test_a_neighbouring_row_or_year_is_no_answer(tables, question):
    assert tables.ask(question).answer is None
