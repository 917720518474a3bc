"""Forms that are sent twice, and forms that are refused."""

import html
from concurrent.futures import ThreadPoolExecutor

import pytest
from playwright.sync_api import expect

from evigraph.api.web.wording import without_commands

HOSTILE = '"></textarea><script>alert(1)</script>'
NOTES = {
    "acme.md": "John Smith works at Acme Corporation. Maria Ortiz reports to John Smith.",
    "borealis.md": "John Smith works at Borealis Marine Ltd. The budget for Project Heron is €4.2 million.",
}


@pytest.fixture(scope="module")
def team(open_workspace, tmp_path_factory):
    graph, folder = open_workspace(), tmp_path_factory.mktemp("forms")
    for name, text in NOTES.items():
        (folder / name).write_text(text, encoding="utf-8")
    graph.ingest(folder)
    graph.tag("acme.md", ["board"])
    if len(graph.entities("John Smith").items) == 1:
        graph.split_entity("John Smith", document="borealis.md")
    return graph


@pytest.fixture(scope="module")
def admin(visit, team):
    return visit(team)


@pytest.fixture(scope="module")
def ids(team):
    maria = team.entities("Maria Ortiz").items[0].id
    return {"maria": maria} | {each.name.removesuffix(".md"): each.id for each in team.documents()}


def test_every_form_that_changes_something_names_itself_and_its_page(admin, ids):
    paths = ["/documents", f"/documents/{ids['acme']}", f"/entities/{ids['maria']}", "/research/new"]
    paths += [f"/settings{each}" for each in ("", "/channels", "/digest", "/rules", "/members")]

    for path in [*paths, "/research/providers"]:
        forms = admin.page(path).css("main form[method=post]")
        assert {form.css_first("[name=form_page]").attributes["value"] for form in forms} == {f"/app{path}"}
        assert len({form.css_first("[name=form_id]").attributes["value"] for form in forms}) == len(forms)


def test_a_form_that_is_sent_again_or_twice_at_once_acts_once_and_shows_the_same_secret(visit, graph):
    admin = visit(graph)
    send = admin.form("/settings/members", "/settings/keys")
    fields = {"member": admin.member.id, "name": "laptop"}

    with ThreadPoolExecutor() as threads:
        list(threads.map(lambda _: send(**fields), range(3)))
    secrets = {send(**fields).css_first(".secret code").text() for _ in range(2)}

    assert [each.name for each in graph.keys(admin.member.id)] == ["key", "laptop"]
    assert [each[-4:] for each in secrets] == [graph.keys()[1].hint]
    send(**fields | {"name": "phone"})
    admin.form("/settings/members", "/settings/keys")(**fields)
    assert len(graph.keys()) == 4


@pytest.mark.parametrize(
    ("path", "action", "fields", "field", "words"),
    [
        ("/entities/{maria}", "/merge", {"other": HOSTILE}, "other", "Nothing in the documents"),
        ("/entities/{maria}", "/merge", {"other": "John Smith"}, "other", "“John Smith (person, Acme"),
        ("/settings", "/settings", {"entity": "Heron Project X", "tag": "q3"}, "entity", "is called"),
        ("/settings", "/settings", {"words": "crane", "days": "-1"}, "days", "greater than or equal to 0"),
        ("/settings", "/settings", {"events": "entity_changed"}, "entity", "need a name"),
        ("/settings/rules", "/rules", {"name": HOSTILE}, "notify", "needs an action"),
        (
            "/settings/channels",
            "/channels",
            {"address": "maria", "name": "Mine"},
            "address",
            "Give an e-mail",
        ),
        ("/settings/members", "/members", {"name": " ", "role": "editor"}, "name", "A name has"),
        ("/documents/{acme}", "/details", {"tags": "x" * 101, "reviewer": "Ben"}, "tags", "A tag has"),
        ("/research/new", "/documents", {"instruction": HOSTILE, "urls": "crane"}, "urls", "no web address"),
        (
            "/research/new",
            "/documents",
            {"instruction": "Why?", "scope": "deep", "document": "{borealis}", "tag": "board"},
            "tag",
            "borealis.md does not have this tag",
        ),
    ],
)
def test_a_refused_form_comes_back_as_typed_with_the_reason_beside_its_field(
    admin, ids, path, action, fields, field, words
):
    fields = {name: value.format(**ids) for name, value in fields.items()}

    page = admin.form(path.format(**ids), action)(status=422, **fields)

    fault = page.css_first("#fault")
    assert words in fault.text() and fault.parent.css(f"[name={field}][aria-invalid][autofocus]")
    assert not page.css("main script")
    for name, value in fields.items():
        controls = page.css(f"input[name={name}]:is([checked], :not([type=checkbox], [type=radio]))")
        shown = [each.attributes.get("value") for each in controls + page.css(f"[name={name}] [selected]")]
        assert value in [*shown, *(each.text() for each in page.css(f"textarea[name={name}]"))], name


def test_a_wrong_value_in_an_address_comes_back_in_its_field(admin, ids):
    for path, field, value, others in (
        ("/reports/authors", "p.limit", "-1", {}),
        ("/documents", "name", "x" * 501, {}),
        ("/compare", "aspect", "€", {"old": ids["acme"], "new": ids["borealis"]}),
    ):
        page = admin.page(path, 422, **others | {field: value})

        control = page.css_first("#fault").parent.css_first("[aria-invalid]")
        assert (control.attributes["name"], control.attributes["value"]) == (field, value)
    assert not admin.page("/reports/authors", 422, **{"p.limit": "-1"}).css("main table")


def test_a_button_that_someone_else_has_pressed_already_leads_back_to_its_page(admin, team):
    subscription = team.subscribe(admin.member.id)
    unsubscribe = admin.form("/settings", "/remove")
    team.unsubscribe(subscription.id, admin.member.id)

    page = unsubscribe(status=404)

    assert page.css_first("h1").text() == "Settings" and "no longer there" in page.css_first("#fault").text()


def test_a_refused_key_is_not_written_back_and_the_only_admin_keeps_their_last(visit, graph):
    admin = visit(graph)

    page = admin.form("/research/providers", "/key")(status=422, key="a secret with spaces")

    assert "a secret" not in html.unescape(page.html) and page.css("[name=key][aria-invalid]")
    assert "no admin" in admin.form("/settings/members", "/revoke")(status=409).css_first("#fault").text()


def test_advice_for_a_terminal_is_left_out():
    assert without_commands("Ben is not marked as departed. See `evigraph health`.") == (
        "Ben is not marked as departed."
    )
    assert without_commands("There is no channel a.b. List the channels.") == "There is no channel a.b."


def send_twice(page, button):
    """As a double click on a slow line: the first reaches the server, and its reply is never shown."""
    button.evaluate(
        """button => fetch(button.form.getAttribute("action"), {
            method: "POST", body: new URLSearchParams(new FormData(button.form, button)), redirect: "manual",
        })"""
    )
    with page.expect_navigation():
        button.click()


def test_in_a_browser_a_key_outlasts_a_double_click_and_a_reload_makes_no_other(browse, graph):
    page = browse(graph, "/settings/members")
    page.get_by_label("Name", exact=True).fill("Zoë")

    send_twice(page, page.get_by_role("button", name="Add, and make a key"))

    [key] = graph.keys("Zoë")
    assert page.locator(".secret code").inner_text().endswith(key.hint)
    page.reload()
    assert page.locator(".secret").count() == 0 and graph.keys("Zoë") == [key]


def test_in_a_browser_a_namesake_is_picked_from_suggestions_and_undo_is_safe_twice(browse, team, ids):
    page = browse(team, f"/entities/{ids['maria']}", "editor")
    other = page.get_by_label("Is the same as")
    other.fill("John Smith")
    other.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("Several are called that")
    expect(other).to_be_focused()
    expect(page).to_have_url(f"/app/entities/{ids['maria']}")

    other.fill("John")
    expect(page.locator("#names option")).to_have_count(2)
    other.fill(page.locator("#names option", has_text="Acme").text_content())
    other.press("Enter")
    send_twice(page, page.get_by_role("button", name="Undo"))

    expect(page.get_by_role("status")).to_have_text("The merge is undone.")


def test_in_a_browser_enter_in_the_password_asks_for_the_files_and_a_refusal_leaves_uploads_working(
    browse, team
):
    page = browse(team, "/documents", "editor")
    page.get_by_text("From a web address").click()

    with page.expect_file_chooser():
        page.get_by_label("Password of the PDFs").press("Enter")
    page.get_by_role("button", name="Fetch").click()

    expect(page.locator("#upload #fault")).to_contain_text("addresses")
    assert page.evaluate("document.querySelector('#file-row').content.childElementCount") == 1


def test_in_a_browser_the_keyboard_steps_through_a_filter_and_a_webhooks_secret_is_made_once(
    browse, team, monkeypatch
):
    monkeypatch.setattr("evigraph.providers.addresses.resolve", lambda host: [])  # nothing is looked up
    page = browse(team, "/documents", "reader", viewport={"width": 375, "height": 700})
    page.evaluate("document.addEventListener('submit', () => window.sent = true)")
    page.get_by_label("Kind").press("ArrowDown")
    assert page.evaluate("[window.sent, document.activeElement.name]") == [None, "kind"]

    page.goto("/app/settings/channels")
    page.get_by_label("Address").fill("https://hooks.corvane.example/in")
    send_twice(page, page.get_by_role("button", name="Add the channel"))
    expect(page.locator(".secret code")).to_contain_text("whsec_")
    assert page.evaluate("document.documentElement.scrollWidth") == 375
    page.reload()
    assert (page.locator(".entry").count(), page.locator(".secret").count()) == (1, 0)
