"""The companies are fictional."""

import datetime

import pytest

from evigraph.core.contracts import Contract
from evigraph.extraction.contracts.amendments import changes_in

day = datetime.date.fromisoformat
PARTIES = 'between Tarn Boats Ltd (the "Supplier") and Fell Ferries GmbH (the "Customer")'
CONTRACT = f"""# Supply Agreement

This Agreement is made on 1 January 2025 {PARTIES}.

3. This Agreement expires on 31 December 2025.

4. This Agreement renews automatically for one-year periods unless a party gives 30 days' notice.

5. The Customer shall pay each invoice within 30 days.

6. This Agreement is governed by the laws of Norway.
"""


def amendment(clauses, made="1 June 2025", amends="Supply Agreement dated 1 January 2025"):
    return (
        f"# Amendment\n\nThis Amendment is made on {made} {PARTIES}. It amends the {amends}.\n\n{clauses}\n"
    )


def due(graph):
    rows = graph.report("deadlines", **{"from": "2025-07-01", "days": 400})
    return [(row["what"], row["due"], row["document"]) for row in rows]


def test_amendments_change_the_days_that_are_due_until_they_are_removed(graph, write, snapshot):
    graph.ingest(write("supply.md", CONTRACT))
    before, first_due = snapshot(graph), due(graph)
    first = amendment("The term of the Agreement is extended until 30 June 2026.")
    second = amendment(
        "The Agreement was to expire on 31 December 2025.\n\n"
        "In clause 4, “30 days” is replaced by “ten business days”.",
        made="1 July 2025",
    )

    graph.ingest(write("second.md", second), write("first.md", first))

    assert first_due[:2] == [
        ("notice", day("2025-12-01"), "supply.md"),
        ("renewal", day("2025-12-31"), "supply.md"),
    ]
    assert due(graph) == [
        ("notice", day("2026-06-16"), "second.md"),
        ("renewal", day("2026-06-30"), "supply.md"),
    ]
    [renewal] = graph.report("renewals", **{"from": "2025-07-01"})
    assert (renewal["notice_by"], renewal["amended_by"]) == (day("2026-06-16"), ["first.md", "second.md"])
    assert graph.document("supply.md").contract["quotes"]["expires"]["amendment"] == "first.md"
    amended = snapshot(graph)
    graph.rebuild()
    assert snapshot(graph) == amended
    graph.remove("first.md", "second.md")
    assert snapshot(graph) == before


def test_an_amendment_of_a_contract_that_is_not_there_changes_no_other(graph, write):
    other = amendment("The term is extended by two years.", amends="Supply Agreement dated 3 March 2021")

    graph.ingest(write("supply.md", CONTRACT), write("amendment.md", other))

    assert graph.document("supply.md").contract["expires"] == day("2025-12-31")


@pytest.mark.parametrize(
    ("sentence", "changed"),
    [
        ("The Term shall be extended for an additional twelve (12) months.", {"expires": day("2026-12-31")}),
        ("The term of the Agreement is extended to three years.", {"expires": day("2027-12-31")}),
        ("The end date is changed from 31 December 2025 to 31 March 2026.", {"expires": day("2026-03-31")}),
        ("The notice period is increased from 30 days to three months.", {"notice_days": 90}),
        ("The notice period in clause 4 shall be 60 days.", {"notice_days": 60}),
        (
            "Clause 6 now reads: This Agreement is governed by the laws of Sweden.",
            {"governing_law": "Sweden"},
        ),
        ("In clause 5, “30 days” is replaced by “45 days”.", {}),
        ("This Amendment shall be governed by the laws of Sweden.", {}),
    ],
)
def test_a_sentence_changes_only_the_term_that_it_is_about(sentence, changed):
    signed = Contract(day("2025-01-01"), 12, day("2025-12-31"), notice_days=30, governing_law="Norway")

    terms = changes_in(sentence, [signed], {"expires": "3", "notice_days": "4"})

    main = ("expires", "notice_days", "governing_law")
    assert {name: each.value for name, each in terms.items() if name in main} == changed
