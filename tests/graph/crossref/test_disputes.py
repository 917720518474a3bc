import pytest

from evigraph.api import NotFoundError

REPORT = """# Tarn Ltd annual report

Date: 3 March 2025

Fees to auditors were ${} thousand and $310 thousand in 2024 and 2023, respectively.

Shipments to the northern depots {} because of the late harvest.

The budget for Project Atlas is $2 million.
"""
FILING = """FORM {}

For the quarterly period ended June 30, 2025

Tarn Ltd
(Exact name of registrant as specified in its charter)

We paid $12 million to settle a tax assessment in {}.

We borrowed $40 million under a credit line with {}.
"""
MINUTES = "# Minutes\n\nDate: 9 July 2025\n\nProject Atlas has a budget of $3 million.\n"


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("disputes")
    original = REPORT.format(340, "increased")
    texts = {
        "report": original,
        "copy": original,
        "edited": REPORT.format(430, "decreased"),
        "minutes": MINUTES,
    }
    for name, text in texts.items():
        (folder / f"{name}.md").write_text(text, encoding="utf-8")
    return folder


@pytest.fixture(scope="module")
def disputed(open_workspace, folder):
    graph = open_workspace(workers=1)
    graph.ingest(folder)
    return graph


def test_a_disputed_fact_is_shown_once_with_all_its_sources_and_changes_come_last(company):
    found = company.contradictions().items

    [budget] = [each for each in found if "budget" in each.explanation]
    assert [(side.value, side.sources) for side in budget.sides] == [("€4.2 million", 2), ("€5.1M", 1)]
    assert [each.is_change for each in found] == [False] * (len(found) - 1) + [True]


def test_another_edition_conflicts_where_it_was_edited_and_a_copy_is_no_second_source(disputed):
    found = {
        each.explanation.rpartition(": ")[2]: each for each in disputed.contradictions(document="edited.md")
    }

    assert set(found) == {
        "$340 thousand against $430 thousand",
        "increased against decreased",
        "$2 million against $3 million",
    }
    sides = found["increased against decreased"].sides
    assert [(len(side.findings), side.sources) for side in sides] == [(2, 1), (1, 1)]


def test_another_name_in_the_same_sentence_of_an_edition_is_a_conflict(open_workspace, tmp_path):
    form, expected = "10-Q", ["Ireland against Portugal"]
    (tmp_path / "filed.txt").write_text(FILING.format(form, "Ireland", "Fjord Bank"), encoding="utf-8")
    (tmp_path / "edited.txt").write_text(
        FILING.format(form, "Portugal", "Fjord Bank Group"), encoding="utf-8"
    )
    graph = open_workspace(workers=1)

    graph.ingest(tmp_path)

    changes = [each.explanation.rpartition(": ")[2] for each in graph.contradictions().items]
    assert [" against ".join(sorted(each.split(" against "))) for each in changes] == expected


def test_a_dismissal_is_respected_outlasts_a_move_and_a_rebuild_and_can_be_undone(disputed, folder, snapshot):
    [dispute] = disputed.contradictions("budget")

    disputed.review_cross_reference(dispute.id[:8], "dismissed")
    (folder / "minutes.md").rename(folder / "moved.md")
    disputed.ingest(folder)
    before = snapshot(disputed)
    disputed.rebuild()

    assert snapshot(disputed) == before
    assert disputed.contradictions("budget").total == 0
    assert disputed.report("contradictions", about="budget") == []
    assert disputed.ask("What is the budget for Project Atlas?").conflicts == []
    assert [each.id for each in disputed.contradictions(dismissed=True)] == [dispute.id]

    assert {link.review for link in disputed.review_cross_reference(dispute.id, "confirmed")} == {"confirmed"}
    assert disputed.contradictions("budget").items[0].materiality > dispute.materiality
    disputed.review_cross_reference(dispute.id, None)
    assert snapshot(disputed) == before
    disputed.review_cross_reference(dispute.id, None)
    assert [(each.id, each.review) for each in disputed.contradictions("budget")] == [(dispute.id, None)]


def test_an_unknown_id_is_refused(disputed):
    with pytest.raises(NotFoundError, match="no cross-reference"):
        disputed.review_cross_reference("not-an-id", "dismissed")


def test_each_link_of_a_chain_joins_its_neighbouring_findings(company):
    chains = company.evidence_chains()

    assert chains and all(len(chain.links) > 1 for chain in chains)
    for chain in [*chains, *company.evidence_chains(chains[0].findings[1].id)]:
        for link, *ends in zip(chain.links, chain.findings, chain.findings[1:], strict=False):
            assert {link.later.id, link.earlier.id} == {end.id for end in ends}


def test_a_document_that_names_no_company_is_compared_with_one_that_does(graph, write, snapshot):
    accidents = "The Leeds plant had {} accidents in 2025."
    graph.ingest(
        write("minutes.md", f"# Tarn Ltd\n\nRevenue in 2025 was £5 million. {accidents.format('no')}"),
        write("trading.md", "# Tarn trading update\n\nRevenue in 2025 was £6 million."),
        write("rival.md", "# Fell trading update\n\nProfit in 2025 was £9 million."),
        write("profit.md", "# Tarn Ltd\n\nProfit in 2025 was £1 million."),
    )
    alone = snapshot(graph)
    audit = "# Site audit\n\nPrepared by Ann Lee, Scar Assurance LLP\n\nThis audit covers Tarn Ltd today. "
    graph.ingest(write("audit.md", audit + accidents.format("three")))

    pairs = [{row["document"], row["other_document"]} for row in graph.report("contradictions")]
    graph.remove("audit.md")

    assert sorted(map(sorted, pairs)) == [["audit.md", "minutes.md"], ["minutes.md", "trading.md"]]
    assert snapshot(graph) == alone
