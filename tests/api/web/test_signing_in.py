import re
import time

import pytest
from fastapi.testclient import TestClient
from playwright.sync_api import expect

from evigraph.graph.workspaces.keys import owners_key


def is_signed_in(client):
    return client.get("/", follow_redirects=False).status_code == 200


@pytest.fixture
def stranger(site):
    return TestClient(site, base_url="http://testserver/app", follow_redirects=False)


def test_the_link_that_serve_prints_signs_a_newcomer_in_and_leaves_no_key_in_the_address(browse, graph):
    key = owners_key(graph._graph, 8000)

    page = browse(None, f"/sign-in#key={key.secret}")

    expect(page).to_have_url(re.compile(r"/app/$"))
    expect(page.locator(".account")).to_contain_text("owner")
    assert key.secret not in str(page.context.cookies())


def test_a_stranger_signs_in_and_arrives_where_they_wanted_to_go(stranger, visit):
    key = visit().key.secret

    asked = stranger.get("/?from=mail")
    wrong = stranger.post("/sign-in", data={"key": "evg_wrong"})
    right = stranger.post("/sign-in", data={"key": f" {key}\n", "next": "/app/?from=mail"})

    assert asked.headers["location"] == "/app/sign-in?next=%2Fapp%2F%3Ffrom%3Dmail"
    assert (wrong.status_code, "unknown or revoked" in wrong.text) == (403, True)
    assert right.headers["location"] == "/app/?from=mail"
    assert {"HttpOnly", "SameSite=lax"} <= set(right.headers["set-cookie"].split("; "))


@pytest.mark.parametrize("elsewhere", ["https://example.org/app/", "//example.org", "/app/..//example.org"])
def test_signing_in_leads_to_no_other_site(stranger, visit, elsewhere):
    reply = stranger.post("/sign-in", data={"key": visit().key.secret, "next": elsewhere})

    assert reply.headers["location"] == "/app/"


def test_a_session_ends_with_its_key_its_member_or_a_sign_out(visit, graph):
    revoked, removed, leaving, staying = (visit(graph) for _ in range(4))
    copied = dict(leaving.cookies)

    graph.revoke_key(revoked.key.id)
    graph.remove_member(removed.member.id)
    graph.add_member(removed.member.name)
    leaving.submit("/sign-out")
    leaving.cookies.update(copied)

    assert [is_signed_in(each) for each in (revoked, removed, leaving, staying)] == [False] * 3 + [True]


def test_a_cookie_that_is_changed_or_too_old_is_no_session(visit, stranger, monkeypatch):
    visitor = visit()
    [(name, value)] = visitor.cookies.items()
    stranger.cookies.set(name, "X" + value[1:])

    assert not is_signed_in(stranger)
    later = time.time() + 169 * 3600
    monkeypatch.setattr("evigraph.api.web.cookies.time", type("Clock", (), {"time": lambda: later}))
    assert not is_signed_in(visitor)


def test_a_form_needs_its_own_sessions_token_and_must_come_from_our_pages(visit, graph, stranger):
    visitor, other = visit(graph), visit(graph)
    own = {"csrf": visitor.csrf}

    replies = [
        visitor.post("/sign-out"),
        visitor.post("/sign-out", data={"csrf": other.csrf}),
        visitor.post("/sign-out", data={"csrf": "é"}),
        visitor.post("/sign-out", data=own, headers={"Sec-Fetch-Site": "same-site"}),
        stranger.post("/sign-in", data={"key": other.key.secret}, headers={"Origin": "http://example.org"}),
    ]

    assert {reply.status_code for reply in replies} == {403}
    assert is_signed_in(visitor)


def test_the_cookie_opens_no_rest_route_and_the_front_door_leads_to_the_pages(visit):
    visitor = visit()

    assert visitor.get("http://testserver/v1/me").status_code == 401
    assert visitor.get("http://testserver/").url.path == "/app/"
    assert "unsafe" not in visitor.get("/nowhere").headers["content-security-policy"]
