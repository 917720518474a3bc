import pytest


def stated(extraction):
    """Each statement as (head, type, tail), with "this" for the document itself."""

    def name(end):
        return "this" if end is None else extraction.mentions[end].name

    return {(name(s.head), s.type.value, name(s.tail)) for s in extraction.statements}


@pytest.mark.parametrize(
    ("text", "relation"),
    [
        ("Maria Ortiz, the CFO of Tarn Ltd, spoke.", ("Maria Ortiz", "WORKS_AT", "Tarn Ltd")),
        ("Maria Ortiz works for Tarn Ltd in the summer.", ("Maria Ortiz", "WORKS_AT", "Tarn Ltd")),
        ("Maria Ortiz works at Tarn Corp.", ("Maria Ortiz", "WORKS_AT", "Tarn Corp.")),
        ("Maria Ortiz reports to John Smith.", ("Maria Ortiz", "REPORTS_TO", "John Smith")),
        ("Maria Ortiz's manager is John Smith.", ("Maria Ortiz", "REPORTS_TO", "John Smith")),
        ("John Smith manages Maria Ortiz.", ("Maria Ortiz", "REPORTS_TO", "John Smith")),
        ("Tarn Ltd, a subsidiary of Fell Inc., builds boats.", ("Tarn Ltd", "PART_OF", "Fell Inc.")),
        ("Tarn Ltd is based in Hamburg.", ("Tarn Ltd", "LOCATED_IN", "Hamburg")),
        ("Project Heron has a budget of €2m.", ("Project Heron", "BUDGET", "€2m")),
        ("The budget of Project Heron rose from €2m to €3m.", ("Project Heron", "BUDGET", "€3m")),
        ("Project Heron is due on 3 May 2026.", ("Project Heron", "DEADLINE", "3 May 2026")),
        ("The board allocated €2m to Project Heron.", ("Project Heron", "BUDGET", "€2m")),
        ("Maria Ortiz has been a director of Tarn Ltd for years.", ("Maria Ortiz", "WORKS_AT", "Tarn Ltd")),
        ("We met Maria Ortiz of Tarn Freight Ltd today.", ("Maria Ortiz", "WORKS_AT", "Tarn Freight Ltd")),
        ("The approved budget for Project Heron is €2m.", ("Project Heron", "BUDGET", "€2m")),
        ("Phase 1 of Project Heron is due on 3 May 2026.", ("this", "DEADLINE", "3 May 2026")),
        ("The Project Heron boiler is due on 3 May 2026.", ("this", "DEADLINE", "3 May 2026")),
        ("Last year Tarn Ltd acquired Fell GmbH.", ("Tarn Ltd", "RELATED_TO", "Fell GmbH")),
        ("This policy replaces the Diving Policy 2023.", ("this", "SUPERSEDES", "Diving Policy 2023")),
        ("See [the rules](../rules/diving.md) first.", ("this", "REFERENCES", "diving.md")),
    ],
)
def test_a_sentence_gives_the_relation_that_it_states_and_no_other(extracted, text, relation):
    note = extracted(text)

    assert stated(note) == {relation}
    assert note.statements[0].citations[0].quote == note.passages[0].text


@pytest.mark.parametrize(
    "text",
    [
        "Maria Ortiz does not report to John Smith.",
        "Maria Ortiz no longer works for Tarn Ltd.",
        "If Tarn Ltd acquires Fell GmbH, prices will rise.",
        "Tarn Ltd may acquire Fell GmbH.",
        "Project Heron would have a budget of €2m.",
        "If Maria Ortiz works at Tarn Corp., prices will rise.",
        "The ban covers Russia, Belarus, certain regions of Ukraine, and other places.",
        "Tarn Ltd funded the purchases of Fell Inc. in 2022 and Scar GmbH in 2023.",
        "Rumours that Tarn Ltd acquired Fell GmbH are false.",
        "Suppose Maria Ortiz is the CFO of Tarn Ltd.",
        "The proposed budget for Project Heron is €2m.",
        "The training budget for Project Heron is €2m.",
        "The remaining budget for Project Heron is €2m.",
        "At the embassy in Lisbon, Norway's envoy spoke.",
        "The boats sail to France, Spain and Italy.",
    ],
)
def test_a_denial_a_supposition_or_a_list_gives_no_edge(extracted, text):
    assert stated(extracted(text)) == set()


def test_a_header_gives_the_authors_and_the_versions_of_its_series(extracted):
    proposal = extracted(
        "HIP: 12\nTitle: Moorings\nAuthor: Maria Ortiz <maria@tarn.example>,\n        Jan de Wit\n"
        "Replaces: 3\nSuperseded-By: 20\n\nHIP 12 builds on HIP 7.",
        "hip.rst",
    )

    assert stated(proposal) == {
        ("Maria Ortiz", "AUTHORED", "this"),
        ("Jan de Wit", "AUTHORED", "this"),
        ("this", "SUPERSEDES", "HIP 3"),
        ("HIP 20", "SUPERSEDES", "this"),
        ("this", "REFERENCES", "HIP 7"),
    }


def test_the_default_name_of_an_office_program_is_no_author(extracted):
    assert stated(extracted("---\nauthor: Microsoft Office User\n---\n\nBoats float.")) == set()


def test_the_parties_sign_a_contract_and_their_officer_works_for_one(extracted):
    contract = extracted(
        '# Supply Agreement\n\nThis Agreement is made between Tarn Boats Ltd (the "Supplier") and '
        'Fell Ferries GmbH (the "Customer"). The Supplier is based in Hamburg.\n\n'
        "For Tarn Boats Ltd\n\nName: Maria Ortiz\n\nTitle: Managing Director"
    )

    assert stated(contract) == {
        ("Tarn Boats Ltd", "SIGNED", "this"),
        ("Fell Ferries GmbH", "SIGNED", "this"),
        ("Tarn Boats Ltd", "LOCATED_IN", "Hamburg"),
        ("Maria Ortiz", "WORKS_AT", "Tarn Boats Ltd"),
        ("Maria Ortiz", "RELATED_TO", "this"),
    }


def test_a_staff_table_states_relations_through_its_headers(extracted):
    table = extracted(
        "| Name | Role | Company | Reports to |\n|---|---|---|---|\n"
        "| Ife Oni | Welder | Tarn Ltd | Jan de Wit |"
    )

    assert stated(table) == {("Ife Oni", "WORKS_AT", "Tarn Ltd"), ("Ife Oni", "REPORTS_TO", "Jan de Wit")}
    assert [statement.label for statement in table.statements] == ["Welder", None]


def test_a_contract_without_a_title_is_known_by_its_opening(extracted):
    note = extracted("This Agreement is made on 1 March 2024 between Tarn Ltd and Fell LLC.")

    assert stated(note) == {("Tarn Ltd", "SIGNED", "this"), ("Fell LLC", "SIGNED", "this")}


@pytest.mark.parametrize(
    ("version", "wording", "replaced"),
    [
        ("Version 3", "It replaces version 1.", "1"),
        ("Version: 2.0", "This policy supersedes all previous versions.", "1"),
        ("Version 2.1, May 2026", "This policy takes effect today and replaces the previous version.", "2"),
        ("Version 2", "Supersedes: v1", "1"),
        ("Version 2", "It does not replace version 1.", None),
        ("Version 2", "It replaces the previous version of the rota.", None),
        ("Version 1", "This policy supersedes all previous versions.", None),
    ],
)
def test_a_policy_replaces_an_earlier_version_without_naming_itself(extracted, version, wording, replaced):
    policy = extracted(f"# Diving Policy\n\n{version}\n\nDivers work in pairs.\n\n{wording}")

    expected = {("this", "SUPERSEDES", f"Diving Policy version {replaced}")} if replaced else set()
    assert stated(policy) == expected


@pytest.mark.parametrize(
    ("name", "markup"),
    [
        ("note.md", "[the rules](diving.md)"),
        ("note.rst", "`the rules <diving.md>`_"),
        ("note.html", '<a href="diving.md">the rules</a>'),
    ],
)
def test_a_hyperlink_is_quoted_by_the_sentence_that_bears_it(extracted, name, markup):
    [link] = extracted(f"The yard is shut. See {markup} first. It opens in May.", name).statements

    assert link.citations[0].quote == "See the rules first."


@pytest.mark.parametrize(
    ("header", "cell"), [("£000", "1100"), ("£'000", "1,100"), ("£k", "1100"), ("£m", "1.1")]
)
def test_a_budget_column_is_read_at_the_scale_of_its_header(extracted, header, cell):
    sheet = extracted(f"| Project | Budget ({header}) |\n|---|---|\n| Project Heron | {cell} |")

    assert [mention.name for mention in sheet.mentions] == ["Project Heron", "GBP 1,100,000"]
    assert stated(sheet) == {("Project Heron", "BUDGET", "GBP 1,100,000")}
    [finding] = sheet.findings
    assert (finding.fact.measure, finding.fact.value, finding.fact.unit) == ("budget", 1_100_000, "GBP")
