import datetime
import hashlib
from collections import defaultdict
from itertools import combinations
from pathlib import Path

import pytest

from evigraph import examples
from evigraph.core.extraction import Fact, Kind, Tier
from evigraph.core.names import split_legal_form
from evigraph.extraction.claims import counterparts
from evigraph.extraction.pipeline import extract
from evigraph.extraction.readers import read
from evigraph.graph.crossref.findings import StatedFinding
from evigraph.graph.crossref.judgement import judge
from evigraph.graph.versions.fingerprints import fingerprint_of
from evigraph.graph.versions.members import Member
from evigraph.providers.cache import ModelCache
from evigraph.providers.local import optional


def read_pairs():
    lines = Path(__file__).with_name("judgement_pairs.txt").read_text(encoding="utf-8").splitlines()
    return [tuple(line.split(" | ")) for line in lines if line and not line.startswith("#")]


def buckets_of(files, settings):
    """As the graph fills them, with equal names standing in for entity resolution."""
    buckets = defaultdict(list)
    for name, content in files.items():
        extraction = extract(name, read(name, content), settings, ModelCache(settings.home))
        marks = fingerprint_of(
            {"key": name, "title": extraction.title, "texts": [each.text for each in extraction.passages]}
        )
        about = extraction.title, extraction.date, extraction.kind, hashlib.sha256(content).hexdigest()
        document = Member(name, name, name, *about, "fast", marks)
        for number, finding in enumerate(extraction.findings):
            if finding.fact is None:
                continue
            subject = None if finding.subject is None else extraction.mentions[finding.subject].name
            claim = StatedFinding(
                id=f"{name}#{number}",
                text=finding.claim,
                quote=finding.citation.quote,
                tier=finding.tier,
                fact=finding.fact,
                subject=subject,
                document=document,
                passage=finding.citation.passage,
            )
            buckets[tuple(split_legal_form(subject or "")[0]), finding.fact.measure].append(claim)
    return buckets.values()


def links_among(files, settings):
    links = []
    for claims in buckets_of(files, settings):
        claims.sort(
            key=lambda claim: (str(claim.date or ""), claim.document.key, claim.passage), reverse=True
        )
        links += judge(list(combinations(claims, 2)), settings)
    return links


@pytest.fixture
def linked(settings):
    def link_texts(*texts):
        return links_among({f"{number}.md": text.encode() for number, text in enumerate(texts)}, settings)

    return link_texts


def types(links):
    return sorted(link.type for link in links)


@pytest.mark.parametrize(("expected", "first", "second"), read_pairs())
def test_two_short_notes_are_linked_as_a_reader_would_link_them(linked, expected, first, second):
    assert set(types(linked(first, second))) == set(expected.split()) - {"none"}


def test_a_conflict_is_explained_with_both_values_as_written(linked):
    (link,) = linked("The budget for Project Atlas is €4.2M.", "Project Atlas has a budget of €5.1M.")
    assert link.explanation == "budget of Project Atlas: €4.2M against €5.1M"
    assert (link.later, link.earlier, link.method) == ("1.md#0", "0.md#0", "code")


def test_a_copy_of_a_file_is_no_support(linked):
    assert linked("The budget is $2 million.", "The budget is $2 million.") == []


def test_a_copied_paragraph_is_no_support(linked):
    copied = "Employees must keep a copy of each of the receipts for all of the meals that they have had."
    assert linked(f"# Travel\n\n{copied}", f"# Expenses\n\n{copied}") == []


def test_a_period_extends_only_the_one_before_it(linked):
    links = linked(*(f"Revenue in {2021 + number} was ${5 + number} million." for number in range(3)))
    assert sorted((link.later, link.type, link.earlier) for link in links) == [
        ("1.md#0", "EXTENDS", "0.md#0"),
        ("2.md#0", "EXTENDS", "1.md#0"),
    ]


def test_a_figure_without_a_period_belongs_to_its_reports_quarter(linked):
    links = linked(
        "# Report, Q1 2025\n\nRevenue was $5 million.", "# Report, Q2 2025\n\nRevenue was $7 million."
    )
    assert types(links) == ["EXTENDS"]


def test_a_budget_that_differs_between_quarterly_reports_is_a_conflict(linked):
    report = "# Report, Q{} 2025\n\nThe budget for Project Atlas is ${} million."
    assert types(linked(report.format(1, 5), report.format(2, 7))) == ["CONTRADICTS"]


def test_a_headcount_a_year_later_is_no_conflict(linked):
    note = "Date: 3 March {}\n\nAcme Ltd employs {} people."
    assert types(linked(note.format(2024, 380), note.format(2025, 412))) == ["EXTENDS"]


def test_a_heading_says_whose_budget_it_is(linked):
    note = "# Project {}\n\nThe budget is ${} million."
    assert linked(note.format("Atlas", 2), note.format("Borealis", 3)) == []
    assert types(linked(note.format("Atlas", 2), note.format("Atlas", 3))) == ["CONTRADICTS"]


def test_one_document_conflicts_with_itself_only_between_distant_passages(linked):
    first, second = (f"The budget for Project Atlas is ${amount} million.\n\n" for amount in (2, 3))
    between = "".join(f"## Part {number}\n\nNothing to add.\n\n" for number in range(4))
    assert linked(first + second) == []
    assert types(linked(first + between + second)) == ["CONTRADICTS"]


def test_two_contracts_each_set_their_own_terms(linked):
    contract = (
        "# Supply Agreement\n\n"
        'This Agreement is made between Acme Ltd (the "Buyer") and {} (the "Seller").\n\n'
        "The parties hereby agree to these terms. The Buyer shall pay each invoice within {} days."
    )
    assert linked(contract.format("Borg GmbH", 30), contract.format("Cato Inc.", 60)) == []


def test_the_policies_of_two_companies_do_not_conflict(linked):
    policy = "# {0} Remote Work Policy\n\nAt {0}, we trust our staff.\n\nEmployees {1} work abroad."
    assert linked(policy.format("Acme Ltd", "may"), policy.format("Borg GmbH", "must not")) == []


def test_a_denial_is_found_without_the_nli_model(linked, monkeypatch):
    monkeypatch.setattr(counterparts, "judge_entailment", lambda *_: None)
    (link,) = linked("The plant is certified.", "The plant is not certified.")
    assert (link.type, link.method) == ("CONTRADICTS", "code")


def test_the_nli_model_confirms_a_denial(linked, settings):
    if optional.judge_entailment(settings, [("It rains.", "It is dry.")]) is None:
        pytest.skip("The NLI model cannot be downloaded.")
    (link,) = linked("The plant is certified.", "The plant is not certified.")
    assert (link.type, link.method) == ("CONTRADICTS", "code+nli")


def test_the_examples_give_their_planted_conflicts_and_no_other(settings):
    folder = Path(examples.__path__[0]) / "documents"
    links = links_among({path.name: path.read_bytes() for path in sorted(folder.iterdir())}, settings)
    conflicts = {link.explanation.rpartition(": ")[2] for link in links if link.type == "CONTRADICTS"}
    assert conflicts == {
        "€4.2 million against €5.1M",
        "€4,200,000 against €5.1M",
        "31 March 2026 against 30 June 2026",
        "412 against 380",
        "forbidden against allowed",
        "€140 against €165",
    }
    assert set(types(links)) == {"AGREES", "CONTRADICTS", "EXTENDS", "QUALIFIES"}


def test_a_restated_line_of_a_table_is_a_conflict_but_a_regrouped_other_is_not(linked):
    table = "| Item | 2024 |\n|---|---|\n| Rent | ${}M |\n| Other | ${}M |"
    (link,) = linked(table.format(5, 2), table.format(7, 3))
    assert (link.type, link.explanation) == ("CONTRADICTS", "Rent in 2024: $5M against $7M")


@pytest.mark.parametrize(("year", "expected"), [(2021, ["CONTRADICTS"]), (2025, [])])
def test_filings_may_differ_on_a_year_still_to_come_but_not_on_a_past_one(settings, year, expected):
    def filed(month, value):
        fact = Fact(
            "debt", line="Debt", value=value, written=str(value), period_end=datetime.date(year, 12, 31)
        )
        text, day = f"Debt: {value}", datetime.date(2023, month, 1)
        document = Member(
            text,
            text,
            text,
            text,
            day,
            Kind.FILING,
            text,
            "fast",
            fingerprint_of({"key": text, "title": text, "texts": [text]}),
        )
        return StatedFinding(text, text, text, Tier.CONFIRMED, fact, "Acme", document, passage=0)

    assert types(judge([(filed(8, 900), filed(5, 700))], settings)) == expected
