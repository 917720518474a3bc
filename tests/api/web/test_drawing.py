import datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from evigraph.api.web.charts import bar_charts, trend_line
from evigraph.api.web.marking import mark_differences, mark_terms, mark_value
from evigraph.api.web.paths import chains_of
from evigraph.api.web.wording import heading_and_lines, numbered
from evigraph.insights.health.results import Score
from evigraph.research.answers.results import Step


def marked(pieces):
    return [text for text, is_marked in pieces if is_marked]


@pytest.mark.parametrize(
    ("text", "value", "expected"),
    [
        ("It has a budget of €4.2\nmillion.", "€4.2 million", "€4.2\nmillion"),
        ("Net sales | 181,797 | 81,797", "$81,797 million", "81,797"),
        ("Of 14 or 4.5 sites, 4 are shut.", "4", "4"),
        ("The plant is not open on Sundays.", None, "not"),
    ],
)
def test_the_value_in_dispute_is_marked_as_the_quote_writes_it(text, value, expected):
    pieces = mark_value(text, value, "The plant is open on Sundays.")

    assert marked(pieces) == [expected]


def test_of_two_unlike_sentences_only_the_figures_that_differ_are_marked():
    pieces = mark_differences("In 2025 the board approved €5.1M for it.", "Budget for 2025: €4.2 million")

    assert marked(pieces) == ["€5.1M"]


@given(st.text(), st.text())
def test_marking_never_changes_a_text(text, other):
    for pieces in (mark_differences(text, other), mark_terms(text, other), mark_value(text, other, other)):
        assert "".join(piece for piece, _ in pieces) == text


def test_only_a_number_that_has_a_citation_becomes_a_link():
    assert numbered("It rose [1][2], see [7].", 2) == [("It rose", 1), ("", 2), (", see [7].", None)]


def test_the_short_answer_is_not_said_twice():
    assert heading_and_lines("Oslo", "Oslo [1][2]. One says Bergen.") == ("Oslo [1][2]", ["One says Bergen."])
    assert heading_and_lines("Oslo", "Oslo [1] and Bergen [2].") == ("Oslo", ["Oslo [1] and Bergen [2]."])


def test_steps_join_into_a_chain_even_against_their_direction_and_a_list_stays_a_list():
    [chain] = chains_of([Step("Ana", "AUTHORED", "Audit", ()), Step("Ana", "REPORTS_TO", "Bo", ())])

    assert chain.start == "Audit"
    assert [(hop.to, hop.is_backward) for hop in chain.hops] == [("Ana", True), ("Bo", False)]
    assert len(chains_of([Step("Ana", "AUTHORED", work, ()) for work in ("Audit", "Memo")])) == 2


def test_bars_stand_on_zero_and_a_loss_hangs_below_it():
    steps = [Step("Profit", "", "", (), value, "Q1") for value in (30, -10)]

    [chart] = bar_charts([*steps, Step("Sales", "", "", (), 5, "Q1")])

    assert (chart.zero, [(bar.top, bar.height) for bar in chart.bars]) == (75, [(0, 75), (75, 25)])


def test_a_quality_holds_until_the_day_on_which_it_changes():
    history = [Score(datetime.date(2025, 1, day), quality, 0) for day, quality in ((1, 80), (11, 60))]

    assert trend_line(history) == "0.0,20 90.0,20 90.0,40 100.0,40"
