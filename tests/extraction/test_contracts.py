import datetime

import pytest

from evigraph.core.contracts import Contract

OPENING = (
    "# Supply Agreement\n\nThis Agreement is made on 1 January 2025 between Tarn Boats Ltd "
    '(the "Supplier") and Fell Ferries GmbH (the "Customer").\n\n'
)
day = datetime.date.fromisoformat


def lasting(months, expires, computed="expires"):
    return {"term_months": months, "expires": day(expires), "computed": (computed,)}


@pytest.mark.parametrize(
    ("clause", "terms"),
    [
        ("This Agreement runs for 24 months.", lasting(24, "2026-12-31")),
        ("The initial term is three (3) years.", lasting(36, "2027-12-31")),
        ("Term: eighteen months", lasting(18, "2026-06-30")),
        ("This Agreement has a term of twenty-four (24) months.", lasting(24, "2026-12-31")),
        ("This Agreement shall terminate two years after the date hereof.", lasting(24, "2027-01-01")),
        ("This Agreement continues until the second anniversary of its date.", lasting(24, "2027-01-01")),
        ("This Agreement expires on 30 June 2026.", lasting(18, "2026-06-30", "term_months")),
        (
            "This Agreement shall remain in force until 31/12/2025, unless it is terminated earlier.",
            lasting(12, "2025-12-31", "term_months"),
        ),
        (
            "This Agreement commences on 1 March 2025 and continues for one year.",
            lasting(12, "2026-02-28") | {"effective": day("2025-03-01")},
        ),
        ("This Agreement runs for one year from the date of delivery.", {"term_months": 12}),
        (
            "It renews automatically for successive one-year periods unless a party gives 90 days' notice.",
            {"renewal": "automatic", "renewal_months": 12, "notice_days": 90},
        ),
        (
            "Unless a party gives notice of at least two months, the term shall be extended for six months.",
            {"renewal": "automatic", "renewal_months": 6, "notice_days": 60, "notice_months": 2},
        ),
        (
            "The Customer may renew this Agreement for two years.",
            {"renewal": "optional", "renewal_months": 24},
        ),
        ("This Agreement does not renew automatically.", {"renewal": "none"}),
        (
            "Either party may terminate this Agreement on three months' written notice.",
            {"notice_days": 90, "notice_months": 3},
        ),
        ("The notice period is one hundred and twenty days.", {"notice_days": 120}),
        ("It is governed by the laws of England and Wales.", {"governing_law": "England and Wales"}),
        ("This Agreement is subject to German law.", {"governing_law": "Germany"}),
        ("Governing law: New South Wales", {"governing_law": "New South Wales"}),
        (
            "THIS AGREEMENT IS GOVERNED BY THE LAWS OF THE STATE OF NEW YORK WITHOUT REGARD TO CONFLICTS.",
            {"governing_law": "New York"},
        ),
    ],
)
def test_a_clause_gives_its_terms_and_is_their_quote(extracted, clause, terms):
    extraction = extracted(OPENING + clause)

    assert extraction.contract == Contract(**{"effective": day("2025-01-01")} | terms)
    quotes = {provision.name: provision.citation.quote for provision in extraction.provisions}
    assert {quotes[name] for name in terms.keys() - {"computed"}} == {clause}


@pytest.mark.parametrize(
    "clause",
    [
        "The warranty period is 24 months.",
        "The obligations under this Agreement shall continue for five years after its termination.",
        "During the term of this Agreement, prices continue for 12 months.",
        "The discount under this Agreement expires on 30 June 2026.",
        "Either party may terminate this Agreement on 30 days' notice if the other is in breach.",
        "If this Agreement is renewed automatically, prices rise.",
        "The Supplier is organised under the laws of Ohio, and tax is subject to audit.",
    ],
)
def test_other_periods_dates_and_laws_are_not_the_contracts(extracted, clause):
    assert extracted(OPENING + clause).contract == Contract(effective=day("2025-01-01"))


def test_officers_who_sign_side_by_side_work_for_the_party_above_them(extracted):
    extraction = extracted(
        OPENING + "Tarn Boats Ltd Fell Ferries GmbH\n\nBy: /s/ Maria Ortiz By: /s/ John Smith\n\n"
        "Title: President Title: General Counsel"
    )

    posts = {
        (extraction.mentions[each.head].name, each.label, extraction.mentions[each.tail].name)
        for each in extraction.statements
        if each.type == "WORKS_AT"
    }
    assert posts == {
        ("Maria Ortiz", "President", "Tarn Boats Ltd"),
        ("John Smith", "General Counsel", "Fell Ferries GmbH"),
    }


def test_a_stored_contract_has_the_terms_that_extract_shows(company, example_folder):
    [preview] = company.extract(example_folder / "supply-agreement.pdf")
    stored = company.document("supply-agreement.pdf").contract

    assert stored == preview.contract
    assert [(each["name"], each["role"], each["party"]) for each in stored["signatories"]] == [
        ("Eirik Solheim", "Managing Director", "Skarven Robotics AS"),
        ("Ingrid Halloran", "Chief Executive Officer", "Corvane Instruments Ltd"),
    ]
    assert company.document("travel-policy-2025.md").contract is None


def test_cypher_finds_a_contract_by_its_expiry_with_the_quote(company):
    rows = company.query(
        "MATCH (d:Document {workspace: $workspace})-[:STIPULATES {name: 'expires'}]->(c:Citation) "
        "WHERE d.expires.year = 2028 RETURN d.governing_law AS law, c.quote AS quote"
    )

    assert list(rows) == [{"law": "Ireland", "quote": "This agreement runs for 36 months."}]
