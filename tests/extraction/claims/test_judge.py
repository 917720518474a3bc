"""The judge, on model-written pairs of a claim and its evidence."""

import pytest

from evigraph.extraction.claims import features
from evigraph.extraction.claims.excerpts import Sentence
from evigraph.extraction.claims.judge import Verdict, judge_text
from evigraph.extraction.claims.matching import match_values
from evigraph.extraction.claims.parsing import parse
from evigraph.extraction.claims.vetting import Grounds, Standing
from evigraph.extraction.language.values import Fit


def stance(claim, text, settings):
    verdict = judge_text([Sentence(text)], claim, settings).verdict
    return None if verdict is Verdict.UNKNOWN else verdict


@pytest.mark.parametrize(
    ("claim", "text", "fit"),
    [
        ("over 400 staff", "412 staff", Fit.HOLDS),
        ("more than 412 staff", "412 staff", Fit.FAILS),
        ("at least 412 staff", "412 staff", Fit.HOLDS),
        ("under 500 staff", "over 400 staff", Fit.OPEN),
        ("$13 million", "$12,960,000", Fit.HOLDS),
        ("$13 million", "€13 million", Fit.ABSENT),
        ("two years", "24 months", Fit.HOLDS),
        ("opened before 2011", "opened on 3 May 2010", Fit.HOLDS),
        ("opened on 3 May 2010", "opened in 2010", Fit.OPEN),
        ("$6M in 2024", "$5M and $6M in 2023 and 2024, respectively", Fit.HOLDS),
        ("$5M in 2024", "$5M and $6M in 2023 and 2024, respectively", Fit.FAILS),
    ],
)
def test_code_compares_values(claim, text, fit):
    assert match_values(parse(claim), parse(text))[0].fit is fit


@pytest.mark.parametrize(
    ("claim", "text"),
    [
        ("Revenue was $5 million in Q1 2025.", "Revenue was $7 million in Q2 2025."),
        ("Borg had revenue of $3 million in Q1 2025.", "Revenue in Q1 2025 was $7 million."),
        ("Borg employs 40 people.", "Acme employs 70 people."),
        ("The budget is $2 million.", "The marketing budget is $200,000."),
        ("The budget for Project Ash is $2M.", "Project Elm has a budget of $3M."),
        ("Room 4 seats 12 people.", "Room 7 seats 30 people."),
    ],
)
def test_another_period_or_subject_says_nothing(claim, text, settings):
    assert stance(claim, text, settings) is None


@pytest.mark.parametrize(
    ("claim", "text"),
    [
        ("Gross margin in 2024 was 31%.", "Net margin in 2024 was 31%."),
        ("The travel budget is $2 million.", "The budget is $3 million."),
        ("EBIT in 2024 was $2 million.", "Revenue in 2024 was $2 million."),
        ("Acme paid a fine of $2 million.", "Acme paid a deposit of $2 million."),
        ("The depot had two floods in 2024.", "The depot had four burglaries in 2024."),
        ("Acme has no debt.", "This handbook applies to all staff of Acme."),
        ("The deadline for Project Ash is 3 May 2025.", "Project Ash was announced in June 2024."),
    ],
)
def test_another_measure_says_nothing(claim, text, settings):
    assert stance(claim, text, settings) is None


@pytest.mark.parametrize(
    ("claim", "text"),
    [
        ("Borg shall deliver within 10 days.", "Acme Tools Ltd shall deliver within 10 days."),
        ("The Tenant shall insure the roof.", "The Landlord shall insure the roof."),
        ("The fee in Oslo is €20 a day.", "The fee is €20 a day in Rome."),
        ("Project Ash has been stopped.", "Project Elm was stopped in May 2024."),
        ("The Loan Agreement is under Swiss law.", "The Lease Agreement is under Dutch law."),
        ("Borg gives a warranty of 3 years.", "Acme told us that the warranty is 2 years."),
        ("The Oslo office is not insured.", "The Rome office is insured."),
    ],
)
def test_another_party_or_place_says_nothing(claim, text, settings):
    assert stance(claim, text, settings) is None


@pytest.mark.parametrize(
    ("claim", "text"),
    [
        ("Sales in 2027 were $9 million.", "We expect sales of $9 million in 2027."),
        ("Profit in 2027 was $1 million.", "We forecast higher sales, and profit of $2 million in 2027."),
        ("Sales in 2024 were expected to be $8 million.", "Sales in 2024 were $9 million."),
        ("The locks were changed.", "We recommend that the locks be changed."),
        ("Borg is part of Acme.", "If the deal closes, Borg would become part of Acme."),
    ],
)
def test_a_forecast_or_proposal_is_no_fact(claim, text, settings):
    assert stance(claim, text, settings) is None


@pytest.mark.parametrize(
    ("claim", "text"),
    [
        ("Sales in 2024 were $9 million.", "As expected, sales in 2024 were $9 million."),
        ("Sales in 2024 were $9 million.", "Sales in 2024 were $9 million, and we expect more."),
        ("Sales of $9 million are expected in 2027.", "We expect sales of $9 million in 2027."),
        ("Acme shall deliver within 10 days.", "Acme Tools Ltd shall deliver within 10 days."),
        ("The budget is $2 million.", "The approved budget is $2 million."),
    ],
)
def test_the_same_fact_in_other_words_still_agrees(claim, text, settings):
    assert stance(claim, text, settings) == "agrees"


@pytest.mark.parametrize(
    ("claim", "text"),
    [
        ("Acme is a Swiss firm.", "Acme is a Dutch firm."),
        ("Acme is based in Bern.", "Acme, founded in May 1990, is a Swiss firm that is based in Basel."),
    ],
)
def test_another_name_contradicts_where_it_is_what_is_claimed(claim, text, settings):
    assert stance(claim, text, settings) == "contradicts"


def test_a_row_with_another_post_does_not_bear_out_a_claim(settings):
    row = "Name: Ida Voss; Title: Chief Operating Officer (COO)"

    assert stance("Ida Voss is the CFO.", row, settings) != "agrees"
    assert stance("Ida Voss is the COO.", row, settings) == "agrees"


def test_a_lower_bound_does_not_bear_out_a_figure(settings):
    assert stance("Acme employs 900 people.", "Acme has more than 600 employees.", settings) is None


@pytest.mark.parametrize("row", ["Budget ($000): 1900", "Budget: 1900 thousand"])
def test_a_figure_takes_its_unit_from_the_heading_of_its_column(row):
    assert match_values(parse("$1.9 million"), parse(row))[0].fit is Fit.HOLDS


def test_values_and_denials_are_judged_without_the_nli_model(settings, monkeypatch):
    monkeypatch.setattr(features, "judge_entailment", lambda *_: None)
    assert stance("The rent is €900 a month.", "The rent is €700 a month.", settings) == "contradicts"
    assert stance("The rent is €700 a month.", "The rent is €700 a month.", settings) == "agrees"
    assert stance("Staff may work abroad.", "Staff must not work abroad.", settings) == "contradicts"


def test_a_verdict_comes_with_the_words_that_differ(settings):
    judgement = judge_text([Sentence("The rent is €700 a month.")], "The rent is €900 a month.", settings)

    assert [(each.before, each.after) for each in judgement.differences] == [("€700", "€900")]
    assert 0.5 <= judgement.confidence <= 1


@pytest.mark.parametrize(
    ("statement", "standing"),
    [
        ("The board approved the merger.", Standing.SUPPORTED),
        ("The board did not approve the merger.", Standing.CONTRADICTED),
        ("Sales fell in the spring.", Standing.CONTRADICTED),
        ("Sales rose by $2 million, from $10 million to $12 million.", Standing.SUPPORTED),
        ("The factory burned down and was sold.", Standing.UNSUPPORTED),
    ],
)
def test_a_written_sentence_is_read_against_its_quotes(statement, standing, settings):
    grounds = Grounds(
        ["The board approved the merger.", "Sales rose in the spring from $10 million to $12 million."]
    )

    assert grounds.vet(statement, settings) is standing


def test_arithmetic_is_done_again():
    grounds = Grounds(["Sales rose from $10 million to $12 million."])

    assert grounds.inventions("Sales rose by 20%.") == []
    assert grounds.inventions("Sales rose by 35%.") == ["35%"]
