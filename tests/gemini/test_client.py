import subprocess
import sys
import threading
import time

import pytest
from pydantic import BaseModel

from evigraph.api import BudgetError, ProviderError, UsageError
from evigraph.providers.llm import pacing
from evigraph.providers.llm.client import CALLS_AT_A_TIME, Client
from evigraph.providers.llm.failures import CallError
from evigraph.providers.llm.ledger import Ledger
from evigraph.providers.llm.messages import Request
from evigraph.providers.llm.structured import ask_for
from evigraph.providers.prices import Usage, cost_of


class Person(BaseModel):
    name: str
    age: int


REQUEST = Request.of("answer", Person, {"question": "Who is Zorblatt?"})
JOHN = {"name": "John", "age": 30}


def in_turn(*replies):
    waiting = iter(replies)
    return lambda call: next(waiting, None) or call.reply(JOHN)


def spending(settings):
    [total] = Ledger(settings.home, settings.workspace).totals()
    return total


def too_many(stand_in, delay):
    return stand_in.error(429, "RESOURCE_EXHAUSTED", RetryInfo={"retryDelay": delay})


def test_a_key_makes_gemini_the_default_extractor(keyed):
    assert keyed().extractor == "gemini"
    assert not keyed(extractor="fast").uses_gemini
    with pytest.raises(UsageError, match="needs a key"):
        Client(keyed(gemini_api_key=None, extractor="gemini"))


def test_a_call_is_priced_and_recorded_without_its_text(keyed, stand_in):
    settings = keyed()
    stand_in.script = in_turn()

    assert ask_for(Client(settings), REQUEST, Person) == Person(**JOHN)

    total = spending(settings)
    assert (total.purpose, total.calls, total.output_tokens) == ("answer", 1, 6)
    assert total.cost == pytest.approx(cost_of("google", total.model, Usage(total.input_tokens, 6)), abs=1e-6)
    assert total.cost > 0
    assert b"Zorblatt" not in (settings.home / "ledger.sqlite").read_bytes()


def test_a_model_without_a_price_is_unpriced_and_cannot_be_given_a_budget(keyed, stand_in):
    settings = keyed(gemini_model="unheard-of")
    stand_in.script = in_turn()
    Client(settings).generate(REQUEST)

    assert (spending(settings).cost, spending(settings).unpriced_calls) == (None, 1)
    with pytest.raises(UsageError, match="price of unheard-of is not known"):
        Client(settings, max_cost=1)


def test_an_invalid_reply_is_repaired_once_with_its_errors_shown(keyed, stand_in):
    stand_in.script = lambda call: call.reply({"name": "John", "age": "old"})

    with pytest.raises(CallError, match="not valid"):
        ask_for(Client(keyed()), REQUEST, Person)

    _, repair = stand_in.calls
    assert "age: Input should be a valid integer" in repair.parts[1]


def test_a_rate_limit_is_waited_out_for_the_delay_that_the_server_gives(keyed, stand_in):
    stand_in.script = in_turn(too_many(stand_in, "0.4s"))

    assert ask_for(Client(keyed()), REQUEST, Person).name == "John"
    assert stand_in.calls[1].at - stand_in.calls[0].at >= 0.39


def test_a_limit_of_15_requests_slows_a_run_but_does_not_fail_it(keyed, stand_in):
    served, lock, minute = [], threading.Lock(), 0.5

    def free_tier(call):
        with lock:
            if len(served) >= 15 and (left := served[-15] + minute - call.at) > 0:
                return too_many(stand_in, f"{left:.3f}s")
            served.append(call.at)
        return call.reply(JOHN)

    stand_in.script = free_tier
    client = Client(keyed())

    assert len(client.side_by_side(client.generate, [REQUEST] * 50)) == len(served) == 50
    assert served[-1] - served[0] >= 3 * minute


def test_a_rate_limit_that_no_wait_cures_fails_that_request_alone(keyed, stand_in):
    stand_in.script = lambda call: too_many(stand_in, "0.01s")
    client = Client(keyed())

    with pytest.raises(CallError, match="rate limit"):
        client.generate(REQUEST)
    assert (len(stand_in.calls), client.stopped_by) == (5, None)


def test_a_daily_quota_stops_the_run(keyed, stand_in):
    quota = {"violations": [{"quotaId": "GenerateRequestsPerDayPerProjectPerModel-FreeTier"}]}
    stand_in.script = in_turn(stand_in.error(429, "RESOURCE_EXHAUSTED", QuotaFailure=quota))
    client = Client(keyed())

    for _ in range(2):
        with pytest.raises(ProviderError):
            client.generate(REQUEST)
    assert "daily quota" in str(client.stopped_by)
    assert len(stand_in.calls) == 1


def test_the_requests_of_a_minute_are_counted_across_processes(tmp_path):
    program = (
        "import pathlib, sys; from evigraph.providers.llm.pacing import Pace; "
        "print(sum(Pace(pathlib.Path(sys.argv[1]), 'model', 15).take_turn() == 0 for _ in range(10)))"
    )
    command = [sys.executable, "-c", program, tmp_path]
    processes = [subprocess.Popen(command, stdout=subprocess.PIPE) for _ in range(3)]

    assert sum(int(process.communicate()[0]) for process in processes) == 15


def test_calls_keep_to_the_rate_that_is_set(keyed, stand_in, monkeypatch):
    monkeypatch.setattr(pacing, "MINUTE", 0.5)
    stand_in.script = in_turn()
    client, start = Client(keyed(gemini_requests_per_minute=2)), time.monotonic()

    client.side_by_side(client.generate, [REQUEST] * 5)

    assert time.monotonic() - start >= 1


def test_calls_run_side_by_side(keyed, stand_in):
    all_arrived = threading.Barrier(CALLS_AT_A_TIME, timeout=20)
    stand_in.script = lambda call: call.reply(str(all_arrived.wait()))
    client = Client(keyed())

    replies = client.side_by_side(client.generate, [REQUEST] * CALLS_AT_A_TIME)

    assert len({reply.text for reply in replies}) == CALLS_AT_A_TIME


def test_calls_side_by_side_stay_within_the_budget(keyed, stand_in):
    settings = keyed()
    limit = 3.5 * cost_of("google", settings.gemini_model, Usage(1000, 8000))
    stand_in.script = lambda call: call.reply("word" * 8000)
    client = Client(settings, max_cost=limit)

    with pytest.raises(BudgetError, match="--max-cost"):
        client.side_by_side(client.generate, [REQUEST] * 20)
    assert len(stand_in.calls) == 3
    assert spending(settings).cost <= limit


def test_faults_of_the_server_are_retried(keyed, stand_in):
    stand_in.script = in_turn(stand_in.error(503, "UNAVAILABLE"), (200, b"<html>A proxy</html>"))

    assert ask_for(Client(keyed()), REQUEST, Person).name == "John"


def test_a_time_out_is_retried_and_recorded_as_of_unknown_cost(keyed, stand_in):
    settings, retried = keyed(gemini_timeout=1), threading.Event()

    def slow_at_first(call):
        retried.wait(20) if call is stand_in.calls[0] else retried.set()
        return call.reply(JOHN)

    stand_in.script = slow_at_first

    assert ask_for(Client(settings), REQUEST, Person).name == "John"
    assert spending(settings).unpriced_calls == len(stand_in.calls) - 1 > 0


def test_a_server_that_stays_down_stops_the_run(keyed, stand_in):
    stand_in.script = lambda call: stand_in.error(500, "INTERNAL")
    client = Client(keyed())

    for _ in range(10):
        with pytest.raises(ProviderError):
            client.generate(REQUEST)
    assert "status 500" in str(client.stopped_by)
    assert len(stand_in.calls) == 9


def test_a_recorded_structured_reply_is_read(keyed, stand_in, recorded):
    stand_in.script = in_turn(recorded("structured_output"))

    assert ask_for(Client(keyed()), REQUEST, Person) == Person(**JOHN)
    assert len(stand_in.calls) == 1


def test_recorded_thoughts_are_paid_for_but_are_not_the_reply(keyed, stand_in, recorded):
    status, body = recorded("thought_parts")
    stand_in.script = in_turn((status, body))
    usage, (_, answer) = body["usageMetadata"], body["candidates"][0]["content"]["parts"]

    reply = Client(keyed()).generate(REQUEST)

    assert reply.text == answer["text"]
    assert reply.usage.output_tokens == usage["candidatesTokenCount"] + usage["thoughtsTokenCount"]


@pytest.mark.parametrize(
    ("name", "message", "stops_the_run"),
    [
        ("max_tokens_truncated", "cut off", False),
        ("max_tokens_no_parts", "cut off", False),
        ("safety_block", "SAFETY", False),
        ("prompt_blocked_vertex", "PROMPT_BLOCKED", False),
        ("candidate_without_content", "OTHER", False),
        ("error_429_retry_info", "no call for another 4[0-8] s", False),
        ("error_400_api_key", "Correct GEMINI_API_KEY", True),
        ("error_404_model", "does not offer the model", True),
    ],
)
def test_a_recorded_failure_is_told_apart(keyed, stand_in, recorded, name, message, stops_the_run):
    stand_in.script = in_turn(recorded(name))
    client = Client(keyed(), patience=30)

    with pytest.raises(ProviderError, match=message):
        ask_for(client, REQUEST, Person)
    assert (len(stand_in.calls), bool(client.stopped_by)) == (1, stops_the_run)
