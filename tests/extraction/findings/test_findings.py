import datetime

import pytest

from evigraph.core.extraction import Tier

LETTERHEAD = "# Acme Ltd\n\n"
SMALL_TALK = "The weather was fine. Lunch was served outside. Everyone stayed late. " * 3


def claims(extraction):
    return [finding.claim for finding in extraction.findings]


def subject_of(extraction, finding):
    return extraction.mentions[finding.subject].name


@pytest.mark.parametrize(
    "text",
    [
        "# Revenue was $5 million",
        "Was revenue $5 million in 2024?",
        "and $5 million in the year before.",
        "See Note 3 for the $5 million that is owed.",
        "This report contains forward-looking statements about 2026.",
        "It cost $5 million.",
        "```\nThe limit is 5 days.\n```",
        "## References\n\nSmith showed that 40% of trials fail.",
        SMALL_TALK,
    ],
)
def test_what_states_nothing_by_itself_is_no_finding(extracted, text):
    assert claims(extracted(text)) == []


def test_a_leading_connective_is_cut_from_the_claim_but_not_from_the_quote(extracted):
    (finding,) = extracted("However, revenue was $5 million.").findings
    assert finding.claim == "Revenue was $5 million."
    assert finding.citation.quote == "However, revenue was $5 million."


@pytest.mark.parametrize(
    ("sentence", "claim"),
    [
        ("We have 40 shops and employ 300 people.", "Acme Ltd has 40 shops and employs 300 people."),
        ("We will open 3 shops in our home town.", "Acme Ltd will open 3 shops in its home town."),
        ("Our revenue was $5 million.", "Acme Ltd's revenue was $5 million."),
        ("We do not owe more than $5 million.", "Acme Ltd does not owe more than $5 million."),
    ],
)
def test_we_becomes_the_owner_and_the_verbs_agree(extracted, sentence, claim):
    assert set(claims(extracted(LETTERHEAD + sentence))) == {claim}


@pytest.mark.parametrize(
    ("sentence", "tier"),
    [
        ("Revenue was $5 million in 2024.", Tier.CONFIRMED),
        ("The survey indicates that 40% of users left.", Tier.STRONG_INDICATOR),
        ("The delay suggests that Project Atlas is short of staff.", Tier.INFERENCE),
        ("Revenue is expected to reach $9 million in 2027.", Tier.SPECULATION),
        ("Project Atlas might cost $9 million.", Tier.SPECULATION),
    ],
)
def test_the_tier_follows_how_firmly_a_thing_is_said(extracted, sentence, tier):
    assert [finding.tier for finding in extracted(sentence).findings] == [tier]


def test_a_budget_is_more_salient_than_a_hedge(extracted):
    budget, hedge = extracted("Project Atlas has a budget of $2M. The builders might be late.").findings
    assert 0 <= hedge.salience < budget.salience <= 1


def test_two_figures_give_two_findings_each_with_its_period(extracted):
    findings = extracted("Revenue was $5 million in 2023 and $6 million in 2024.").findings
    assert [(found.fact.measure, found.fact.value, found.fact.period_end.year) for found in findings] == [
        ("revenue", 5e6, 2023),
        ("revenue", 6e6, 2024),
    ]


def test_figures_that_cannot_be_paired_with_their_periods_are_kept_but_not_compared(extracted):
    (finding,) = extracted("Revenue was $5M and $6M in 2023 and 2024, respectively.").findings
    assert finding.fact is None


def test_a_period_has_an_end_and_a_length(extracted):
    (finding,) = extracted("Revenue was $5 million for the nine months ended July 1, 2023.").findings
    assert (finding.fact.period_end, finding.fact.duration_months) == (datetime.date(2023, 7, 1), 9)


def test_a_figure_without_a_named_subject_is_the_owners(extracted):
    extraction = extracted(LETTERHEAD + "Revenue was $5 million.")
    assert subject_of(extraction, extraction.findings[0]) == "Acme Ltd"


def test_each_figure_and_deadline_of_a_row_is_a_finding(extracted):
    extraction = extracted(
        "| Project | Budget | Due |\n|---|---|---|\n| Project Atlas | $2M | 3 March 2026 |"
    )
    assert [(subject_of(extraction, found), found.fact.measure) for found in extraction.findings] == [
        ("Project Atlas", "budget"),
        ("Project Atlas", "deadline"),
    ]


def test_rows_that_only_an_unread_subheading_tells_apart_are_no_findings(extracted):
    assert claims(extracted("| Item | 2024 |\n|---|---|\n| Services | $5M |\n| Services | $2M |")) == []


def test_an_amount_that_leans_on_the_sentence_before_takes_it_along(extracted):
    *_, finding = extracted("Three roofs were mended. These repairs cost $5 million.").findings
    assert finding.claim == "Three roofs were mended. These repairs cost $5 million."
    assert finding.citation.quote == "These repairs cost $5 million."


def test_a_papers_findings_are_its_own_proposal_and_results(extracted):
    paper = (
        "# Sorting seeds\n\n## Abstract\n\nSeeds vary.\n\n## Introduction\n\n"
        "Sieves achieved good results (Lee et al., 2019). Drums improved on them (Roy et al., 2020).\n\n"
        "We propose a sorter that uses light.\n\n## Results\n\nOur sorter outperforms the sieve by 12%."
    )
    assert [finding.citation.quote[:10] for finding in extracted(paper).findings] == [
        "We propose",
        "Our sorter",
    ]


def test_a_company_in_one_row_does_not_own_the_other_rows(extracted):
    table = "# Bids\n\n| Bidder | Price |\n|---|---|\n| Northway | £900 |\n| Tarn Boats Ltd | £750 |\n"

    assert [each.claim for each in extracted(table).findings] == [
        "Northway, Price: £900",
        "Tarn Boats Ltd, Price: £750",
    ]
