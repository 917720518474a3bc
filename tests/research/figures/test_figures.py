import datetime
import io

import pytest
from openpyxl import load_workbook

from evigraph.api import NotFoundError, UsageError
from evigraph.research.figures.answering import by_figures
from evigraph.research.retrieval.index import Index
from evigraph.research.retrieval.seeds import Question

# A fictional company, whose year of 52 or 53 weeks ends on the Saturday nearest to 30 June.
SECOND_QUARTER = """# Tarnwick Stores Inc. interim statement

Date: 5 February 2024

| $000 | 13 Weeks Ended Dec 30, 2023 | 13 Weeks Ended Dec 31, 2022 | 26 Weeks Ended Dec 30, 2023 |
|---|---|---|---|
| Groceries | $6,000 | $5,000 | $11,500 |
| Fuel | 2,000 | 1,400 | 3,500 |
| Total net sales | 8,000 | 6,400 | 15,000 |
| Cost of sales | 5,000 | 4,100 | 9,400 |
| Net income (loss) | 300 | (200) | 450 |
"""
THIRD_QUARTER = """# Tarnwick Stores Inc. interim statement

Date: 6 May 2024

| $000 | 13 Weeks Ended Mar 30, 2024 | 13 Weeks Ended Dec 30, 2023 | 39 Weeks Ended Mar 30, 2024 |
|---|---|---|---|
| Groceries | $7,000 | $6,000 | $18,500 |
| Fuel | 3,000 | 2,000 | 6,500 |
| Total net sales | 10,000 | 8,000 | 25,000 |
| Cost of sales | 6,000 | 5,000 | 15,400 |
| Dividends paid | — | (40) | (40) |
| Net income (loss) | n/a | 250 | 900 |

Fuel sales rose in the quarter, due primarily to two new filling stations.
"""


@pytest.fixture(scope="module")
def stores(open_workspace, tmp_path_factory):
    folder = tmp_path_factory.mktemp("stores")
    (folder / "february.md").write_text(SECOND_QUARTER, encoding="utf-8")
    (folder / "may.md").write_text(THIRD_QUARTER, encoding="utf-8")
    graph = open_workspace(workers=1)
    graph.ingest(folder)
    return graph


def from_figures(graph, question):
    return by_figures(Question(Index(graph._graph, graph.settings, None), question))


def test_a_quarter_is_never_in_a_series_with_a_year_to_date(stores):
    series = {each.duration_months: each.figures for each in stores.figures("revenue")}

    assert [(each.period, each.value) for each in series[3]] == [
        ("Q2 FY2023", 6_400_000),
        ("Q2 FY2024", 8_000_000),
        ("Q3 FY2024", 10_000_000),
    ]
    assert [each.value for each in series[6] + series[9]] == [15_000_000, 25_000_000]
    assert (series[3][1].year_change_percent, series[3][2].change) == (25, 2_000_000)


@pytest.mark.parametrize(
    ("question", "expected"),
    [
        ("net sales, three months ended December 30, 2023", "$8,000 thousand"),
        ("What were net sales for the nine months ended March 30, 2024?", "$25,000 thousand"),
        ("tarnwick revenue q2 fy23", "$6,400 thousand"),
        ("What was revenue in calendar Q4 2023?", "$8,000 thousand"),
        ("What were fuel sales in the latest quarter?", "$3,000 thousand"),
        ("What was net income in the second quarter of fiscal 2023?", "−$200 thousand"),
        ("What percentage of revenue came from fuel in Q3 FY24?", "30.0%"),
        ("What was the gross profit in Q3 FY24?", "$4,000 thousand"),
        ("What were dividends in Q2 FY24?", "$40 thousand"),
        ("What were dividends in Q3 FY24?", "$0"),
        ("What was revenue in Q1 FY19?", None),
    ],
)
def test_a_period_gives_its_one_figure(stores, question, expected):
    assert from_figures(stores, question).answer == expected


@pytest.mark.parametrize(
    "question",
    [
        "What were sales in Spain in the latest quarter?",
        "What was Northgate's revenue in Q3 FY24?",
        "What revenue is expected in the next quarter?",
        "What is the revenue recognition policy?",
    ],
)
def test_another_figure_is_not_given_for_the_one_that_was_asked(stores, question):
    assert from_figures(stores, question) is None


def test_a_series_is_cited_and_its_changes_are_computed(stores):
    answer = stores.ask("How have net sales changed?")

    assert "$10,000 thousand, up 25.0% on Q2 FY2024" in answer.text
    assert {each.document for each in answer.citations} == {"february.md", "may.md"}
    assert all("Total net sales" in each.quote for each in answer.citations)


def test_a_reason_is_the_documents_own_sentence(stores):
    assert "two new filling stations" in from_figures(stores, "Why did fuel sales rise in Q3 FY24?").answer


def test_a_restated_figure_is_flagged_with_both_sources(stores):
    answer = from_figures(stores, "What was net income in Q2 FY24?")

    assert answer.answer == "$250 thousand, or $300 thousand by an earlier document"
    [conflict] = answer.conflicts
    assert (conflict.other.document, conflict.cited.document) == ("february.md", "may.md")


def test_a_quarter_that_is_not_stated_is_worked_out_from_the_years_to_date(stores):
    [series] = stores.figures("net income", months=3)

    assert (series.figures[-1].period, series.figures[-1].value) == ("Q3 FY2024", 450_000)
    assert series.figures[-1].computed == "$900 thousand for 9 months less $450 thousand for 6"


def test_a_filter_keeps_to_its_documents(stores):
    [series] = stores.figures("net income", months=3, documents=["february.md"])

    assert [(each.value, each.restated) for each in series.figures] == [(-200_000, []), (300_000, [])]


def test_a_series_exports_with_numbers_dates_and_quotes(stores):
    content = stores.export_figures(stores.figures("Net sales: Fuel", months=3))

    headers, *rows = load_workbook(io.BytesIO(content)).active.values
    last = dict(zip(headers, rows[-1], strict=True))
    assert (last["value"], last["change_percent"], last["unit"]) == (3_000_000, 50, "USD")
    assert last["period_end"].date() == datetime.date(2024, 3, 30)
    assert "3,000" in last["quote"]


def test_wrong_requests_say_what_there_is(stores):
    with pytest.raises(NotFoundError, match="Tarnwick"):
        stores.figures("revenue", subject="Northgate")
    with pytest.raises(UsageError, match="xlsx or csv"):
        stores.export_figures([], "pdf")


def test_sentences_make_a_series_too_and_a_rounded_figure_is_no_restatement(company):
    [series] = company.figures("revenue")

    assert [(each.written, each.restated) for each in series.figures] == [
        ("€11.4 million", []),
        ("€12.9 million", []),
    ]


def test_the_command_writes_a_spreadsheet(stores, command, tmp_path):
    result = command(
        "figures", "revenue", "--months", "3", "--out", "sales.csv", "-w", stores.settings.workspace
    )

    assert result.returncode == 0, result.stderr
    assert len((tmp_path / "sales.csv").read_text(encoding="utf-8-sig").splitlines()) == 4
