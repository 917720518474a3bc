"""Each vendor's SDK against the stand-in, and against the replies that were recorded from the vendors."""

import json
import os
import sqlite3
import threading
from contextlib import closing
from pathlib import Path

import pytest

from evigraph.core.errors import UsageError
from evigraph.core.settings import load_settings
from evigraph.providers import sqlite
from evigraph.providers.gemini.ledger import Ledger
from evigraph.providers.prices import Usage, cost_of
from evigraph.providers.vendors import audit, openai_sdk
from evigraph.providers.vendors.audit import CallFilter, Grouping
from evigraph.providers.vendors.calling import Vendors
from evigraph.providers.vendors.catalogue import Provider, model_called
from evigraph.providers.vendors.messages import CallError, Prompt
from evigraph.research.panel.asking import prompt_for


@pytest.fixture
def ledger(tmp_path):
    return Ledger(tmp_path, "default", "research-1", "Ada")


@pytest.fixture
def ask(vendors, ledger):
    def call(name, **overrides):
        settings = load_settings(home=ledger.home, **vendors.settings | overrides)
        asked = prompt_for("research", {"question": "Which Ruby is the latest?"})
        prompt = Prompt(asked.purpose, asked.instructions, asked.text, searches=True)
        keys = dict.fromkeys(Provider, vendors.key)
        return Vendors(settings, keys, ledger).call(model_called(settings, name), prompt)

    return call


@pytest.fixture
def replay(vendors):
    folder = os.environ.get("EVIGRAPH_TEST_RECORDED")
    if not folder:
        pytest.skip("EVIGRAPH_TEST_RECORDED does not name a folder of recorded replies")

    def load(name):
        recording = json.loads(Path(folder, f"{name}.json").read_text(encoding="utf-8"))
        vendors.script = lambda call: (recording["status"], recording["body"])

    return load


def logged(ledger):
    return audit.calls(ledger, CallFilter(), 0, 100)[0][::-1]


@pytest.mark.parametrize("provider", Provider)
def test_each_vendor_searches_and_is_priced_and_logged(provider, ask, vendors, ledger):
    reply = ask(provider)

    [call], [entry] = vendors.calls, logged(ledger)
    assert "search" in json.dumps(call.body["tools"]).lower() and call.key == vendors.key
    assert (reply.text, [each.url for each in reply.sources]) == (
        "Cranes vary.",
        ["https://example.org/cranes"],
    )
    assert reply.usage == Usage(1000, 100, searches=1)
    assert (entry.provider, entry.member, entry.research, entry.outcome) == (
        provider,
        "Ada",
        "research-1",
        "STOP",
    )
    assert entry.cost == reply.charged > 0


@pytest.mark.parametrize(
    ("provider", "recording", "words", "source", "tokens", "searches"),
    [
        (
            "claude",
            "anthropic/web_search_20260318",
            "Ruby 4.0.6, according",
            "ruby-lang.org",
            (11642, 141),
            1,
        ),
        ("gpt", "openai/responses_web_search_2026", "**Ruby 4.0.6**", "ruby-lang.org", (8614, 95), 1),
        ("gemini", "gemini/google_search_grounding", "**4.0.6**", "grounding-api-redirect", (568, 1332), 3),
        ("perplexity", "perplexity/agent_web_search", "[[7]](<https://www.", "typescriptlang", (3007, 36), 1),
        ("glm", "glm/chat_reasoning", "2 + 2 = 4", None, (20, 125), 0),
    ],
)
def test_a_recorded_reply_gives_its_text_sources_and_usage(
    provider, recording, words, source, tokens, searches, ask, replay
):
    replay(recording)

    reply = ask(provider)

    assert words in reply.text and reply.finish == "STOP"
    assert source in reply.sources[0].url if source else reply.sources == []
    assert (reply.usage.input_tokens, reply.usage.output_tokens, reply.usage.searches) == (*tokens, searches)
    assert reply.charged == 0.00119 or provider != "perplexity"


@pytest.mark.parametrize(
    ("provider", "recording"),
    [("claude", "anthropic/web_search"), ("gpt", "openai/responses_web_search_citations")],
)
def test_an_older_recorded_reply_still_gives_sources_and_searches(provider, recording, ask, replay):
    replay(recording)

    reply = ask(provider)

    assert reply.text and reply.sources and reply.usage.searches


@pytest.mark.parametrize(
    ("provider", "recording", "said"),
    [
        ("claude", "anthropic/error_400", "does not support effort level"),
        ("gpt", "openai/error_400", "refused with status 400"),
        ("gemini", "gemini/error_400_api_key", "The key was refused"),
        ("gemini", "gemini/error_429_retry_info", "busy or down"),
        ("perplexity", "perplexity/error_401", "The key was refused"),
    ],
)
def test_a_recorded_error_says_what_is_wrong(provider, recording, said, ask, replay):
    replay(recording)

    with pytest.raises(CallError, match=said):
        ask(provider)


@pytest.mark.parametrize("provider", ["claude", "gemini", "gpt", "glm"])
def test_an_outage_is_retried_and_no_error_holds_the_key(provider, ask, vendors, ledger):
    vendors.script = lambda call: call.refusal(
        503 if len(vendors.calls) == 1 else 400, f"Not for {call.key}."
    )

    with pytest.raises(CallError, match="Not for …") as raised:
        ask(provider)

    assert vendors.key not in str(raised.value)
    assert [(each.outcome, each.cost) for each in logged(ledger)] == [("HTTP_503", 0), ("HTTP_400", 0)]


@pytest.mark.parametrize("provider", ["claude", "gemini", "gpt", "glm"])
def test_what_is_no_reply_fails_the_call(provider, ask, vendors):
    vendors.script = lambda call: (200, b"<html>Sign in to the network</html>")

    with pytest.raises(CallError, match="not a reply"):
        ask(provider)


@pytest.mark.parametrize("provider", ["claude", "gemini", "gpt"])
def test_a_time_out_is_not_sent_again_and_is_unpriced(provider, ask, vendors, ledger):
    over = threading.Event()
    vendors.script = lambda call: over.wait(60) and None

    with pytest.raises(CallError, match="No reply came"):
        ask(provider, panel_timeout=0.3)
    over.set()

    assert [(each.outcome, each.cost) for each in logged(ledger)] == [("TIMEOUT", None)]


def test_a_turn_that_claude_pauses_is_sent_back_and_both_are_paid_for(ask, vendors):
    def pause_once(call):
        status, body = call.reply("First. " if len(vendors.calls) == 1 else "Second.")
        return status, body | ({"stop_reason": "pause_turn"} if len(vendors.calls) == 1 else {})

    vendors.script = pause_once
    reply = ask("claude")

    assert (reply.text, reply.usage) == ("First. Second.", Usage(2000, 200, searches=2))
    assert vendors.calls[1].body["messages"][1]["content"][0]["text"] == "First. "


def test_a_deep_research_model_runs_in_the_background_and_is_polled(ask, vendors, monkeypatch):
    monkeypatch.setattr(openai_sdk, "SECONDS_BETWEEN_POLLS", 0)
    waiting = (200, {"id": "resp_1", "status": "in_progress"})
    vendors.script = lambda call: waiting if len(vendors.calls) < 3 else call.reply("At last.")

    assert ask("o4-mini-deep-research").text == "At last."
    assert [each.body.get("background") for each in vendors.calls] == [True, None, None]


def test_a_model_without_a_price_is_unpriced_until_the_operator_gives_one(ask, ledger, write):
    prices = write("prices.toml", '["claude-in-house"]\ninput = 1\noutput = 10\nsearch = 0.5\n')

    assert ask("claude", panel_claude_models="claude-in-house").charged is None
    assert str(audit.cost_of_research(ledger, ["research-1"])["research-1"]) == "unpriced"
    assert ask("claude", panel_claude_models="claude-in-house", prices=prices).charged == pytest.approx(0.502)
    [total] = audit.totals(ledger, Grouping.MEMBER, CallFilter())
    assert (total.name, str(total.cost)) == ("Ada", "$0.5020 + unpriced")


def test_a_search_fee_is_added_or_said_to_be_unknown(ask, ledger):
    assert ask("gpt").charged > cost_of("openai", "gpt-6.2-sol", Usage(1000, 100), None)
    ask("glm")

    totals = {
        each.name: each.cost.unpriced_searches for each in audit.totals(ledger, Grouping.MODEL, CallFilter())
    }
    assert totals == {"gpt-6.2-sol": 0, "glm-5.3": 1}


def test_a_mistake_in_the_prices_is_found_before_anything_is_paid(ask, vendors, write):
    with pytest.raises(UsageError, match=r"prices.toml cannot be read. x.output"):
        ask("claude", prices=write("prices.toml", "[x]\ninput = 1\n"))

    assert vendors.calls == []


@pytest.mark.parametrize("is_restored_to", [False, True])
def test_the_first_releases_ledger_still_opens(is_restored_to, ledger):
    with closing(sqlite3.connect(ledger.home / "ledger.sqlite")) as old, old:
        old.execute(
            "CREATE TABLE calls (at, workspace, purpose, model, outcome, input_tokens, output_tokens, cost)"
        )
        old.execute(
            "INSERT INTO calls VALUES (1.0, 'default', 'extract', 'gemini-3.8-flash', 'STOP', 10, 5, 0.5)"
        )

    if is_restored_to:
        backup = Ledger(ledger.home / "backup", "default")
        backup.give_consent()
        sqlite.merge(backup.file, ledger.file)

    [entry] = logged(ledger)

    assert (entry.provider, entry.cost, entry.member) == ("gemini", 0.5, None)
