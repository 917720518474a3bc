import pytest

from evigraph.api import NotFoundError, UsageError
from evigraph.research.changes.compare import changes_between
from evigraph.research.retrieval.index import StoredPassage


def passage(position, section, sentences, page=None):
    starts = [sum(len(each) + 1 for each in sentences[:count]) for count in range(len(sentences))]
    text = " ".join(sentences)
    return StoredPassage(str(position), text, page, section, position, starts, [], "d", "d", "d", "d", [], [])


@pytest.fixture
def changes(settings):
    def between(old, new, is_series=False):
        sides = [[passage(number, *each) for number, each in enumerate(side)] for side in (old, new)]
        return [(each.change, each.old, each.new) for each in changes_between(*sides, is_series, settings)]

    return between


def test_two_versions_of_a_policy_give_their_changes_with_both_quotes(company):
    found = company.compare("travel-policy-2024.md", "travel-policy-2025.md")

    first = {each.change: each for each in reversed(found)}
    assert first["figure"].explanation == "€140 → €165"
    assert any(each.change == "reworded" and each.new.endswith("longer than six hours.") for each in found)
    assert first["added"].new.startswith("Employees must not use pool cars") and first["added"].old is None
    assert not any("travel desk" in (each.new or each.old) for each in found)


def test_an_aspect_narrows_the_changes(company):
    found = company.compare("travel-policy-2024.md", "travel-policy-2025.md", aspect="allowances")
    assert [each.explanation for each in found] == ["€140 → €165"]
    with pytest.raises(UsageError, match="aspect"):
        company.compare("travel-policy-2024.md", "travel-policy-2025.md", aspect=" ")


def test_moved_and_renumbered_text_is_no_change(changes):
    old = [("1. Pay", ["1.1 Wages are paid monthly."]), ("2. Leave", ["2.1 Leave needs approval."])]
    new = [("1. Leave", ["1.1 Leave needs approval."]), ("2. Salary", ["2.1 Wages are paid monthly."])]
    assert changes(old, new) == []


def test_a_sentence_that_two_sections_share_is_followed_in_each(changes):
    old = [("Staff", ["Notice is 30 days."]), ("Managers", ["Notice is 30 days."])]
    new = [("Staff", ["Notice is 30 days."]), ("Managers", ["Notice is 90 days."])]
    assert changes(old, new) == [("figure", "Notice is 30 days.", "Notice is 90 days.")]


def test_a_page_break_in_a_sentence_is_no_change(changes):
    start, end = "Our suppliers may be unable to deliver the parts", "that we need for the new plant."
    assert changes([("Risks", [f"{start} {end}"], 1)], [("Risks", [start], 1), ("Risks", [end], 2)]) == []


def test_between_reports_a_new_lawsuit_ranks_above_new_figures_and_dates(changes):
    old = ["We had no debt on 31 March 2025.", "Revenue was $5 million."]
    new = [
        "We had no debt on 30 June 2025.",
        "Revenue was $6 million.",
        "A rival has filed a lawsuit for damages.",
    ]
    assert [each[2] for each in changes([("Review", old)], [("Review", new)], is_series=True)] == new[::-1]


def test_one_document_is_compared_with_its_previous_version(company):
    assert company.compare("travel-policy-2025.md") == company.compare(
        "travel-policy-2024.md", "travel-policy-2025.md"
    )
    with pytest.raises(NotFoundError, match="No earlier version"):
        company.compare("safety-audit.docx")


def test_a_move_to_another_list_a_sign_a_tick_and_a_bullet_are_changes_but_reflowed_text_is_none(
    graph, write
):
    text = (
        "# Kit\n\n## We supply\n\n- Boots\n{0}\n## We do not supply\n\n- Coats\n{1}\n## Loads\n\n"
        "Lift loads {2} 20 kg alone.{3}Ask for help with the rest.\n\n| Task | Trainees |\n"
        "|---|---|\n| Crane | {4} |\n"
    )
    graph.ingest(
        write("a.md", text.format("- Gloves\n", "", "<", " ", "✓")),
        write("b.md", text.format("", "- Gloves\n- Hats\n", "≥", "\n", "✗")),
    )

    found = {
        each.new: [(one.before, one.after) for one in each.differences]
        for each in graph.compare("a.md", "b.md")
    }

    assert found == {
        "Gloves": [("We supply", "We do not supply")],
        "Hats": [],
        "Lift loads ≥ 20 kg alone.": [("<", "≥")],
        "Task: Crane; Trainees: ✗": [("✓", "✗")],
    }
