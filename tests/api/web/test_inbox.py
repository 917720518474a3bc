import datetime

import pytest

from evigraph.insights.alerts.deliveries import send_now
from evigraph.insights.alerts.items import Content, Item, Quoted

SCRIPT = "<script>alert(1)</script>"
DOCUMENT = "d" * 32


@pytest.fixture(scope="module")
def admin(visit):
    return visit()


def tell(visitor):
    quotes = [Quoted(SCRIPT, SCRIPT, DOCUMENT, 2)]
    items = [
        Item("1 new document", SCRIPT, SCRIPT, SCRIPT, about="document", about_id=DOCUMENT),
        Item("1 new contradiction", "Budget", quotes=quotes, about="contradictions"),
    ]
    content = Content("alert", "News", Item("", SCRIPT), items)
    send_now(visitor.graph._graph, visitor.graph.settings, visitor.member.id, content)
    return visitor.graph.alerts(visitor.member.id).items[0].id


def test_an_alert_is_unread_until_it_is_opened_and_its_markup_stays_text(admin, visit):
    id = tell(admin)
    inbox = admin.page("/inbox")
    assert inbox.css_first(".menu .count").text() == "1" and SCRIPT in inbox.css_first(".unread").text()

    page = admin.page(inbox.css_first(".unread").attributes["href"])

    assert page.css_first("h1").text() == page.css_first("blockquote").text() == SCRIPT
    assert not page.css("main script, .menu .count") and not inbox.css("main script")
    assert admin.graph.alert(id, admin.member.id).clicked is None
    assert admin.submit(f"/inbox/{id}/unread").css(".unread") and not admin.submit("/inbox/read").css(
        ".unread"
    )
    visit(admin.graph, "admin").page(f"/inbox/{id}", status=404)


def test_a_link_in_a_message_notes_the_click_and_leads_on(admin):
    id = tell(admin)

    replies = [admin.get(f"/inbox/{id}/open{end}", follow_redirects=False) for end in ("/0", "/1", "/9", "")]

    assert [each.headers["location"] for each in replies] == [
        *(f"/app/documents/{DOCUMENT}", "/app/contradictions", f"/app/inbox/{id}", f"/app/inbox/{id}")
    ]
    assert admin.graph.alert(id, admin.member.id).clicked


def test_a_reader_subscribes_and_a_refused_form_comes_back_filled_in(admin, visit):
    reader = visit(admin.graph, "reader")

    refused = reader.form("/settings")(status=422, entity="Nobody", kind="policy", events=["deadline"])
    page = reader.submit("/settings", entity="", kind="policy", tag=SCRIPT, events=["deadline"], days=30)

    assert "is called “Nobody”" in refused.css_first("[role=alert]").text()
    assert refused.css_first("input[name=entity]").attributes["value"] == "Nobody"
    assert f"kind policy · Tagged {SCRIPT}" in page.css_first(".entry").text()
    assert "Deadlines 30 days ahead" in page.css_first(".entry").text()
    assert not reader.submit(page.css_first(".entry form").attributes["action"]).css(".entry")
    for path in ("rules", "shared-channels", "members"):
        reader.page(f"/settings/{path}", status=403)


def test_a_channel_shows_its_secret_once_and_never_its_address_and_a_rule_posts_to_it(admin, monkeypatch):
    monkeypatch.setattr(
        "evigraph.providers.addresses.resolve", lambda host: []
    )  # nothing is looked up or sent
    address = "https://hooks.corvane.example/hidden-path"

    added = admin.submit("/settings/shared-channels", address=address, kind="", name="legal")
    again = admin.page("/settings/shared-channels")
    [channel] = admin.graph.channels(shared=True)
    rules = admin.submit("/settings/rules", name="Notice", channels=[channel.id], notify=["everyone"])

    assert added.css_first(".secret code").text().startswith("whsec_") and not again.css(".secret")
    assert "hidden-path" not in added.html + again.html and not admin.page("/settings/channels").css(".entry")
    assert "Notify everyone; post to legal" in rules.css_first(".entry").text()
    assert "needs an action" in admin.submit("/settings/rules", status=422, name="Idle").text()
    assert "Give an e-mail" in admin.submit("/settings/channels", status=422, address="maria").text()
    admin.submit(f"/settings/channels/{channel.id}/remove", status=404)
    assert not admin.submit(f"/settings/shared-channels/{channel.id}/remove").css(".entry")


def test_a_digest_is_scheduled_previewed_and_stopped(admin):
    page = admin.submit("/settings/digest", frequency="weekly", day="friday", time="16:30", zone="Asia/Tokyo")

    assert "Every Friday at 16:30 (Asia/Tokyo)" in page.css_first("main").text()
    assert admin.graph.digest_schedule(admin.member.id).due.time() == datetime.time(7, 30)
    assert "nothing to tell" in admin.page("/settings/digest/preview").css_first("#preview").text()
    assert "nothing was sent" in admin.submit("/settings/digest/send").text()
    assert "no digest yet" in admin.submit("/settings/digest", frequency="never").text()


def test_an_admin_adds_a_member_with_a_key_and_cannot_lock_themselves_out(admin):
    page = admin.submit("/settings/members", name="Zoë", role="editor")

    [key] = admin.graph.keys("Zoë")
    assert page.css_first(".secret code").text().endswith(key.hint)
    assert "already has" in admin.form("/settings/members")(status=409, name="zoë").text()
    assert (
        "now has the role reader"
        in admin.submit(f"/settings/members/{key.member_id}/role", role="reader").text()
    )
    admin.submit(f"/settings/keys/{key.id}/revoke")
    assert admin.graph.keys("Zoë")[0].revoked
    assert "Zoë is removed" in admin.submit(f"/settings/members/{key.member_id}/remove").text()
    assert (
        "Ask another admin" in admin.submit(f"/settings/members/{admin.member.id}/remove", status=422).text()
    )
