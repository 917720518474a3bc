import json

import pytest

from evigraph.api import UsageError
from evigraph.research.checking import signs
from evigraph.research.checking.excerpts import choose, excerpt_of
from evigraph.research.checking.signs import Comparison
from evigraph.research.checking.values import Fit, match_values, with_units_in_place
from evigraph.research.checking.weighing import weigh


def stance(claim, text, settings):
    return weigh(Comparison(claim, excerpt_of([text], choose(claim, [text]), "")), settings).stance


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
    assert match_values(claim, text)[0].fit is fit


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
        ("The budget is $2 million.", "The marketing budget is $2 million."),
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
        ("Acme is headquartered in Bern.", "Acme, of Oslo, sued Borg, which is based in Rome."),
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


def test_a_lower_bound_does_not_bear_out_a_figure(settings):
    assert stance("Acme employs 900 people.", "Acme has more than 600 employees.", settings) is None


def test_a_figure_takes_its_unit_from_the_heading_of_its_column():
    text = with_units_in_place("Budget ($000): 1900")

    assert match_values("$1.9 million", text)[0].fit is Fit.HOLDS
    assert match_values("$1.9 million", "Budget: 1900 thousand")[0].fit is Fit.HOLDS


def test_only_the_sentence_on_the_claims_own_subject_is_quoted(open_workspace, write):
    graph = open_workspace()
    notes = (
        "Notes of the meeting\n\n1. People\nAcme employs 70 people. The Oslo depot has 30 employees.\n\n"
        "2. Security\nThe Rome depot had four burglaries in 2024. "
        "The Oslo depot had two burglaries in 2024.\n"
    )
    graph.ingest(write("notes.txt", notes))

    def quoted(claim):
        return [(each.stance, each.quote) for each in graph.check(claim).citations]

    assert quoted("The Oslo depot had four burglaries in 2024.") == [
        ("contradicts", "The Oslo depot had two burglaries in 2024.")
    ]
    assert quoted("Acme has 70 people.") == [("agrees", "Acme employs 70 people.")]


def test_a_party_is_checked_by_its_name_or_its_role(open_workspace, write):
    graph = open_workspace()
    contract = (
        '# Supply Agreement\n\nThis Agreement is made between Acme Tools Ltd (the "Buyer") '
        'and Borg Metals GmbH (the "Seller").\n\n'
        "The Buyer shall pay each bill within 20 days. The Seller shall deliver the goods.\n"
    )
    graph.ingest(write("agreement.md", contract))

    parties = ("Acme", "The Buyer", "Borg", "The Seller")
    verdicts = [graph.check(f"{party} shall pay each bill within 20 days.").verdict for party in parties]

    assert verdicts == ["agrees", "agrees", "unknown", "unknown"]


def test_values_and_denials_are_judged_without_the_nli_model(settings, monkeypatch):
    monkeypatch.setattr(signs, "judge_entailment", lambda *_: None)
    assert stance("The rent is €900 a month.", "The rent is €700 a month.", settings) == "contradicts"
    assert stance("The rent is €700 a month.", "The rent is €700 a month.", settings) == "agrees"
    assert stance("Staff may work abroad.", "Staff must not work abroad.", settings) == "contradicts"


@pytest.mark.parametrize(
    ("claim", "verdict"),
    [
        ("The budget for Project Heron is €1.8 million.", "agrees"),
        ("The budget for Project Heron is €3 million.", "contradicts"),
        ("The budget for Project Kestrel is €4.2 million.", "mixed"),
        ("Penguins nest on the roof of the warehouse.", "unknown"),
    ],
)
def test_a_verdict_comes_with_verbatim_quotes(company, claim, verdict):
    checked = company.check(claim)

    assert (checked.verdict, bool(checked.citations)) == (verdict, verdict != "unknown")
    for each in checked.citations:
        [passage] = company.query("MATCH (p:Passage {id: $id}) RETURN p.text AS text", {"id": each.passage})
        assert passage["text"][each.start : each.end] == each.quote


def test_a_replaced_document_is_cited_but_does_not_count(company):
    checked = company.check("The hotel allowance is €140 per night.")

    assert checked.verdict == "contradicts"
    assert [(each.document, each.counts) for each in checked.citations] == [
        ("travel-policy-2025.md", True),
        ("travel-policy-2024.md", False),
    ]


@pytest.mark.parametrize("claim", [" ", "word " * 500])
def test_an_empty_or_overlong_claim_is_refused(company, claim):
    with pytest.raises(UsageError, match="The claim"):
        company.check(claim)


def test_a_batch_narrows_each_line_to_its_documents_and_goes_on_after_a_bad_one(company, command, write):
    claim = "The hotel allowance is €140 per night."
    lines = [{"claim": claim, "documents": each} for each in (["absent.md"], 7, ["travel-policy-2024.md"])]

    done = command(
        "check", "-w", "company", "--batch", write("claims.jsonl", "\n".join(map(json.dumps, lines)))
    )

    absent, malformed, checked = map(json.loads, done.stdout.splitlines())
    assert "absent.md" in absent["error"] and "line 2" in malformed["error"]
    assert (checked["verdict"], done.returncode) == ("agrees", 1)
