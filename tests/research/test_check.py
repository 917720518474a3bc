import json

import pytest

from evigraph.api import UsageError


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


DRAFT = """# Questions from new staff

How much may a hotel cost?

The hotel allowance is €165 per night. The hotel allowance is €140 per night.

The budget for Project Heron is €3 million. Penguins nest on the <b>roof</b> of the warehouse.
"""


def test_each_statement_of_a_draft_is_marked_and_the_draft_is_not_stored(company, write):
    before = company.documents()

    checked = company.check_draft(write("faq.md", DRAFT))

    assert [(each.standing, each.verdict) for each in checked] == [
        ("supported", "agrees"),
        ("out of date", "contradicts"),
        ("contradicted", "contradicts"),
        ("not found", "unknown"),
    ]
    assert company.documents() == before


@pytest.mark.parametrize("ending", ["html", "md", "json"])
def test_a_checked_draft_is_written_with_its_quotes_as_text(company, invoke, write, tmp_path, capfd, ending):
    draft = write(
        "faq.txt", "The budget for Project Heron is €3 million. Owls <script>nest</script> on roofs."
    )

    invoke("check", "-w", "company", "--file", draft, "--out", f"checked.{ending}", "--json")

    written = (tmp_path / f"checked.{ending}").read_text(encoding="utf-8")
    printed = capfd.readouterr().out.splitlines()
    assert [json.loads(line)["verdict"] for line in printed] == ["contradicts", "unknown"]
    assert "1.8" in written or "1,800,000" in written
    assert ending == "json" or "<script>" not in written.replace("\\<", "")


def test_a_draft_that_cannot_be_read_or_says_nothing_is_refused_by_name(company, write):
    with pytest.raises(UsageError, match=r"broken\.pdf: "):
        company.check_draft(write("broken.pdf", "%PDF-1.7 and no more"))
    with pytest.raises(UsageError, match=r"empty\.md has no statement"):
        company.check_draft(write("empty.md", "# A heading"))
