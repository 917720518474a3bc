import datetime

import pytest

from evigraph.api import ConflictError, NotFoundError, UsageError
from evigraph.graph.reports.definition import parse_report

PRICES = """// Prices

// What things cost.
// @param since date = 2025-01-31 | The first day
// @param name text = "a | b" | A name
// @param open boolean | Only open ones
RETURN $since AS since, $name AS name, $open AS open, 'US$5 for $name' AS price; // not $this
"""


def test_a_header_gives_the_title_and_typed_parameters_whatever_the_line_ends():
    report = parse_report("prices", PRICES.replace("\n", "\r\n"), "approved")

    assert (report.title, report.description) == ("Prices", "What things cost.")
    assert report.bind({"open": "yes"}) == {
        "since": datetime.date(2025, 1, 31),
        "name": "a | b",
        "open": True,
    }


def test_a_saved_report_runs_also_as_cypher_for_browser_and_can_be_deleted(graph):
    graph.save_report("My Prices", PRICES)

    rows = graph.report("my-prices", open=False)

    assert rows == [
        {"since": datetime.date(2025, 1, 31), "name": "a | b", "open": False, "price": "US$5 for $name"}
    ]
    assert graph.query(graph.report_cypher("my-prices", open=False)) == rows
    graph.delete_report("my-prices")
    with pytest.raises(NotFoundError):
        graph.report("my-prices")


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("a", "RETURN 1", "title"),
        ("a", "// A", "needs one query"),
        ("a", "// A\nRETURN $x", r"uses \$x"),
        ("a", "// A\n// @param x colour | Of it\nRETURN $x", "The types are"),
        ("a", "// A\n// @param x integer = many | Of it\nRETURN $x", "x is wrong"),
        ("a", "// A\nRETRUN 1", "Neo4j refuses"),
        ("a", "// A\nRETURN 1\n// @graph\nCREATE (n) RETURN n", "Only queries that read"),
        ("../a", "// A\nRETURN 1", "letters, digits and hyphens"),
        ("timeline", "// A\nRETURN 1", "A shipped report"),
    ],
)
def test_a_faulty_report_is_refused_with_the_cause(graph, name, text, cause):
    with pytest.raises((UsageError, ConflictError), match=cause):
        graph.save_report(name, text)
    assert {report.origin for report in graph.reports()} == {"shipped"}
