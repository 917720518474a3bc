import unicodedata

import pytest

from evigraph.api import UnreadableError
from evigraph.extraction.readers import read

CLEAN = 'Item,Cost,Place\nCrane,1200.5,"Malmö, Skåne"\nWinch,80,Düsseldorf\n'
ROWS = ["Item: Crane; Cost: 1200.5; Place: Malmö, Skåne", "Item: Winch; Cost: 80; Place: Düsseldorf"]


def texts(content):
    raw = content if isinstance(content, bytes) else content.encode()
    return [block.text for block in read("a.csv", raw).blocks]


@pytest.mark.parametrize(
    "content",
    [
        CLEAN,
        CLEAN.replace("\n", "\r\n").encode("cp1252"),
        CLEAN.replace("\n", "\n,,\n\n").encode("utf-16"),
        "Item;Cost;Place\nCrane;1.200,5;Malmö, Skåne\nWinch;80;Düsseldorf",
        "sep=|\nItem|Cost|Place\nCrane|1200.5|Malmö, Skåne\nWinch|80|Düsseldorf",
        'Item\tCost\tPlace\t\nCrane\t1 200,5\tMalmö, Skåne\t\nWinch\t="80"\tDüsseldorf\t',
        unicodedata.normalize("NFD", CLEAN),
        CLEAN.replace("1200.5", "1.2005E+03"),
    ],
    ids=["clean", "windows", "empty rows", "german", "stated", "french", "mac", "exponent"],
)
def test_a_table_reads_the_same_however_it_was_saved(content):
    assert texts(content) == ROWS


def test_a_title_with_commas_does_not_decide_the_delimiter():
    assert texts("Costs, March\nItem;Cost\nCrane;1,5\nWinch;2,5")[1:] == [
        "Item: Crane; Cost: 1.5",
        "Item: Winch; Cost: 2.5",
    ]


def test_a_figure_that_reads_both_ways_goes_by_its_neighbours_or_is_warned_of():
    assert texts("Item;Cost\nCrane;1.200\nWinch;2,5")[0] == "Item: Crane; Cost: 1200"
    assert read("a.csv", b'Item,Cost\nCrane,"1,200"\nWinch,3').warnings == []
    assert texts("Item;Cost\nCrane;1.234\nWinch;950")[0] == "Item: Crane; Cost: 1234"
    assert 'Row 2: "1.200"' in read("a.csv", b"Item;Cost\nCrane;1.200\nWinch;3.400").warnings[0]


def test_a_second_table_has_its_own_headers_and_a_missing_value_starts_none():
    assert texts("Item,Cost\nCrane,5\n\nRope,n/a\nWinch,2\n\nStaff\nName,Hours\nAna,38") == [
        "Item: Crane; Cost: 5",
        "Item: Rope; Cost: n/a",
        "Item: Winch; Cost: 2",
        "Staff",
        "Name: Ana; Hours: 38",
    ]


def test_a_quotation_mark_that_would_swallow_the_rest_is_refused_with_its_line():
    with pytest.raises(UnreadableError, match="Line 2 opens"):
        texts('Item,Cost\n"Crane,5\nWinch,2\n')


def test_the_header_of_an_empty_column_is_not_lost():
    assert texts("Item,Cost,Approved by\nCrane,5,\nWinch,2,")[0] == "Approved by"


def test_a_decimal_comma_changes_neither_dollars_nor_the_number_of_an_order():
    assert texts("Order no.;Cost\n300.100;$2,400\n300.110;1,729 €\n300.120;75,50 €")[:2] == [
        "Order no.: 300.100; Cost: $2,400",
        "Order no.: 300.110; Cost: 1.7290 €",
    ]


def test_an_empty_column_parts_two_tables_and_not_one_tables_figures():
    assert texts("Port,Boats,,Crew,Hours\nTarn,12,,Ana,38") == [
        "Port: Tarn; Boats: 12",
        "Crew: Ana; Hours: 38",
    ]
    assert texts("Port,Boats,,Hours,Fee\nTarn,12,,38,5") == ["Port: Tarn; Boats: 12; Hours: 38; Fee: 5"]


def test_a_decimal_comma_in_one_column_leaves_the_thousands_of_another():
    assert texts('Item,Qty,Size\nRope,"2,400","3,5"\nWinch,950,4')[0] == "Item: Rope; Qty: 2,400; Size: 3.5"
