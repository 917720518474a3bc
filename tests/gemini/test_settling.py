"""Gemini's part in entity resolution."""

import pytest

from evigraph.api import ConsentError, UsageError
from evigraph.providers.llm.ledger import Ledger

VERDICTS = {"Bob Hale": "SAME", "Bill Moss": "DIFFERENT", "Liz Okafor": "UNSURE"}


def opinions(call):
    if call.purpose != "resolve":
        return None
    items = [
        {
            "number": item["number"],
            "reason": "So.",
            "verdict": VERDICTS[item["second"]["name"]],
            "confidence": 0.9,
        }
        for item in call.data["items"]
    ]
    return call.reply({"items": items})


def test_gemini_settles_what_it_is_sure_of_and_a_person_overrules_it(
    open_workspace, open_keyed, stand_in, write
):
    local = open_workspace(workers=1)
    local.ingest(
        write("a.md", "Authors: Robert Hale, William Moss, Elizabeth Okafor\n\nThe ferry leaves at noon."),
        write("b.md", "Authors: Bob Hale, Bill Moss, Liz Okafor\n\nThe bus leaves at one."),
    )
    graph = open_keyed(local.settings.workspace)
    stand_in.script = opinions
    with pytest.raises(UsageError, match="GEMINI_API_KEY"):
        local.settle_entities()
    with pytest.raises(ConsentError):
        graph.settle_entities()
    assert not stand_in.calls
    Ledger(graph.settings.home, graph.settings.workspace).give_consent()

    outcomes = {each.other_name: each.outcome for each in graph.settle_entities()}

    assert outcomes == {"Bob Hale": "merge", "Bill Moss": "split", "Liz Okafor": "open"}
    assert [each.outcome for each in graph.settle_entities()] == ["open"]
    assert len(stand_in.calls) == 1
    assert "Hale" not in str(graph.query("MATCH (d:Decision {workspace: $workspace}) RETURN d"))

    graph.split_entity("Robert Hale", "Bob Hale")
    assert graph.entity("Bob Hale").aliases == ["Bob Hale"]
    assert [each.decided_by for each in graph.entity_decisions() if each.state == "overruled"] == ["model"]
