import time

import pytest
from fastapi.testclient import TestClient

from evigraph.graph.workspaces.researches import UNDER_WAY

OWN_KEY = "sk-adas-own-key"


@pytest.fixture(scope="module")
def team(join):
    admin = join()
    return admin, join("editor", admin.graph), join("editor", admin.graph)


def settled(client, reply):
    assert reply.status_code == 202, reply.text
    deadline = time.monotonic() + 300
    while (research := client.read(f"/research/{reply.json()['id']}"))["state"] in UNDER_WAY:
        assert time.monotonic() < deadline, research
        time.sleep(0.05)
    return research


def test_a_member_takes_a_panel_from_draft_to_report_with_their_own_key(team, vendors, snapshot, caplog):
    admin, ada, other = team
    assert ada.put("/v1/providers/key", json={"provider": "claude", "key": OWN_KEY}).status_code == 204
    assert other.post("/v1/research", json={"prompt": "Cranes?", "models": ["claude"]}).status_code == 422
    prompts = ada.post("/v1/research/improve-input", json={"prompt": "cranes"}).json()
    assert ada.post("/v1/research/validate-input", json={"prompt": "cranes"}).json()["quality"] == "weak"
    asked = {"prompt": prompts["prompt"], "original_prompt": prompts["original_prompt"]}
    path = ada.post("/v1/research/draft", json=asked).headers["Location"]
    assert ada.post(f"{path}/retry-failed").status_code == 409
    vendors.script = lambda call: call.refusal(400, f"Not {call.key}.") if call.provider == "claude" else None

    waiting = settled(ada, ada.post(f"{path}/approve"))
    vendors.script = lambda call: None
    done = settled(ada, ada.post(f"{path}/confirm", json={"decision": "retry"}))

    assert (waiting["state"], done["state"]) == ("awaiting_confirmation", "completed")
    assert (done["panel"]["original_prompt"], done["instruction"]) == ("cranes", prompts["prompt"])
    assert {(each.provider, each.key) for each in vendors.calls} == {
        ("claude", OWN_KEY),
        ("gpt", vendors.key),
    }
    shown = [str(waiting), ada.get("/v1/providers").text, admin.get("/v1/providers/calls").text, caplog.text]
    assert OWN_KEY not in "".join(shown + snapshot(admin.graph))
    [total] = admin.read("/providers/costs", by="member")["totals"]
    assert (total["name"], other.items("/providers/calls", member=ada.member.name)) == (ada.member.name, [])
    ada.delete("/v1/providers/key", params={"provider": "claude"})
    assert [each["key"] for each in ada.read("/providers")["providers"]] == [None, None, "server", None, None]


def test_a_panel_is_its_owners_alone_until_it_is_shared(app, team, vendors):
    admin, ada, other = team
    vendors.answer(gpt="<script>alert(1)</script>")
    asked = {
        "prompt": "Who is for sale?",
        "models": ["gpt"],
        "contexts": [{"label": "Memo", "text": "Hush. " * 10_000}],
    }
    path = f"/v1/research/{settled(ada, ada.post('/v1/research', json=asked))['id']}"
    for stranger in (admin, other):
        replies = [stranger.get(path), stranger.get(f"{path}/report"), stranger.post(f"{path}/share")]
        assert {each.status_code for each in [*replies, stranger.delete(path)]} == {404}
        assert stranger.items("/research") == []

    link = ada.post(f"{path}/share").json()["path"]

    page = TestClient(app).get(link)
    assert "&lt;script&gt;alert(1)" in page.text and "<script" not in page.text
    assert "Hush" not in page.text + other.get(path).text + other.get(f"{path}/report?format=json").text
    assert other.delete(path).status_code == other.delete(f"{path}/share").status_code == 403
    assert other.patch(f"{path}/favourite", json={"favourite": True}).json()["is_favourite"]
    assert (len(other.items("/research", favourites=True)), ada.items("/research", favourites=True)) == (
        1,
        [],
    )
    ada.delete(path)
    assert TestClient(app).get(link).status_code == 404


def test_five_of_the_longest_contexts_fit_in_a_request(team):
    contexts = ",".join(['{"text": "%s"}' % ("\\u4e2d" * 60_000)] * 5)
    body, json = f'{{"prompt": "Why?", "contexts": [{contexts}]}}', {"Content-Type": "application/json"}

    assert team[1].post("/v1/research/draft", content=body, headers=json).status_code == 201
