import json

import pytest

from evigraph.api import UsageError
from evigraph.research.checking import signs
from evigraph.research.checking.excerpts import choose, excerpt_of
from evigraph.research.checking.signs import Comparison
from evigraph.research.checking.values import Fit, match_values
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
