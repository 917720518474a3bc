"""Each vendor's SDK against the stand-in, and against the replies that were recorded from the vendors."""

import json
import os
import sqlite3
import threading
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pytest

from evigraph.core.errors import UsageError
from evigraph.core.settings import load_settings
from evigraph.providers import sqlite
from evigraph.providers.llm import audit, retries
from evigraph.providers.llm.adapters import openai
from evigraph.providers.llm.audit import CallFilter, Grouping
from evigraph.providers.llm.catalogue import Provider, model_called
from evigraph.providers.llm.failures import CallError
from evigraph.providers.llm.ledger import Ledger
from evigraph.providers.llm.vendors import Vendors
from evigraph.providers.prices import Usage, cost_of
from evigraph.research.panel.asking import prompt_for


@pytest.fixture
def ledger(tmp_path):
    return Ledger(tmp_path, "default", "research-1", "Ada")


@pytest.fixture
def ask(vendors, ledger):
    def call(name, **overrides):
        settings = load_settings(home=ledger.home, **vendors.settings | overrides)
        asked = prompt_for("research", {"question": "Which Ruby is the latest?"})
        prompt = replace(asked, searches=True)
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
    assert entry.cost == reply.cost > 0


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
    assert reply.cost == 0.00119 or provider != "perplexity"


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


def test_a_paused_turn_that_meets_an_overload_is_sent_again(ask, vendors):
    def script(call):
        status, body = call.reply(f"Turn {len(vendors.calls)}. ")
        turns = {1: (status, body | {"stop_reason": "pause_turn"}), 2: call.refusal(529, "Overloaded")}
        return turns.get(len(vendors.calls), (status, body))

    vendors.script = script

    assert ask("claude").text.split() == ["Turn", "1.", "Turn", "3."]


def test_text_that_fills_claudes_context_is_kept_as_cut_off(ask, vendors):
    vendors.script = lambda call: (
        200,
        call.reply("Most of it.")[1] | {"stop_reason": "model_context_window_exceeded"},
    )

    reply = ask("claude")

    assert (reply.text, reply.finish) == ("Most of it.", "MAX_TOKENS")


def test_an_answer_from_memory_after_a_failed_search_is_no_research(ask, vendors):
    def script(call):
        status, body = call.reply("As I recall.")
        error = {"type": "web_search_tool_result_error", "error_code": "unavailable"}
        body["content"].insert(0, {"type": "web_search_tool_result", "tool_use_id": "1", "content": error})
        return status, body

    vendors.script = script
    reply = ask("claude")

    assert (reply.finish, reply.cause) == ("SEARCH_FAILED", "Its web search failed: unavailable.")


@pytest.mark.parametrize(
    "changed",
    [
        {"output": [{"type": "message", "content": [{"type": "refusal", "refusal": "Not that."}]}]},
        {"output": [], "status": "failed", "error": {"message": "Not that."}},
    ],
)
def test_a_refusal_or_a_failure_keeps_its_message(changed, ask, vendors):
    vendors.script = lambda call: (200, call.reply("")[1] | changed)

    reply = ask("gpt")

    assert reply.finish != "STOP" and reply.cause.strip() == "Not that."


@pytest.mark.parametrize(
    ("provider", "status", "message"),
    [
        ("gemini", 402, "Your prepayment credits are depleted."),
        ("gemini", 429, "Your project has exceeded its monthly spending cap."),
        ("gpt", 429, "insufficient_quota"),
        ("claude", 400, "Your credit balance is too low."),
    ],
)
def test_spent_credit_is_said_at_once(provider, status, message, ask, vendors):
    vendors.script = lambda call: call.refusal(status, message)

    with pytest.raises(CallError, match="credit is used up"):
        ask(provider)
    assert len(vendors.calls) == 1


def test_a_free_gemini_key_is_told_that_it_cannot_search(ask, vendors):
    vendors.script = lambda call: call.refusal(429, "You exceeded your current quota.")

    with pytest.raises(CallError, match="no search grounding"):
        ask("gemini")
    assert len(vendors.calls) == 1


@pytest.mark.parametrize("provider", ["claude", "gpt"])
def test_the_wait_that_a_vendor_asks_for_is_taken(provider, ask, vendors, monkeypatch):
    waits, usual = [], retries.Retries.delay_after
    monkeypatch.setattr(retries.Retries, "delay_after", lambda *given: waits.append(usual(*given)) or 0.0)
    vendors.script = lambda call: (
        (*call.refusal(429), {"Retry-After": "7"}) if len(vendors.calls) == 1 else None
    )

    assert (ask(provider).text, waits) == ("Cranes vary.", [7.0])


def test_googles_504_is_a_time_out_in_the_ledger(ask, vendors, ledger):
    vendors.script = lambda call: call.refusal(504, "Deadline expired.")

    with pytest.raises(CallError, match="No reply came"):
        ask("gemini")
    assert [(each.outcome, each.cost) for each in logged(ledger)] == [("TIMEOUT", None)]


def test_googles_search_suggestions_are_kept_and_its_search_context_is_not_priced(ask, vendors):
    def script(call):
        status, body = call.reply("Found.")
        body["usageMetadata"]["toolUsePromptTokenCount"] = 9000
        body["candidates"][0]["groundingMetadata"]["searchEntryPoint"] = {"renderedContent": "<a>cranes</a>"}
        return status, body

    vendors.script = script
    reply = ask("gemini")

    assert (reply.usage.input_tokens, reply.search_suggestions) == (1000, "<a>cranes</a>")


def test_writing_to_claudes_cache_costs_more_than_plain_input(ask, vendors):
    plain = ask("claude").cost
    usage = {"input_tokens": 0, "cache_creation_input_tokens": 1000}
    vendors.script = lambda call: (
        200,
        (body := call.reply("Cranes vary.")[1]) | {"usage": body["usage"] | usage},
    )

    assert ask("claude").cost > plain


def test_a_deep_research_model_runs_in_the_background_and_is_polled(ask, vendors, monkeypatch):
    monkeypatch.setattr(openai, "SECONDS_BETWEEN_POLLS", 0)
    waiting = (200, {"id": "resp_1", "status": "in_progress"})
    vendors.script = lambda call: waiting if len(vendors.calls) < 3 else call.reply("At last.")

    assert ask("o3-deep-research").text == "At last."
    assert [each.body.get("background") for each in vendors.calls] == [True, None, None]


def test_a_model_without_a_price_is_unpriced_until_the_operator_gives_one(ask, ledger, write):
    prices = write("prices.toml", '["claude-in-house"]\ninput = 1\noutput = 10\nsearch = 0.5\n')

    assert ask("claude", panel_claude_models="claude-in-house").cost is None
    assert str(audit.cost_of_research(ledger, ["research-1"])["research-1"]) == "unpriced"
    assert ask("claude", panel_claude_models="claude-in-house", prices=prices).cost == pytest.approx(0.502)
    [total] = audit.totals(ledger, Grouping.MEMBER, CallFilter())
    assert (total.name, str(total.cost)) == ("Ada", "$0.5020 + unpriced")


def test_a_search_fee_is_added_or_said_to_be_unknown(ask, ledger):
    assert ask("gpt").cost > cost_of("openai", "gpt-6.2-sol", Usage(1000, 100), None)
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
