"""Claude, through Anthropic's SDK."""

from contextlib import suppress
from functools import partial
from typing import Any

import anthropic
import anthropic.resources.messages  # which the client would otherwise import in each call's thread
from anthropic.types import Message

from ...prices import Usage
from ..access import Access
from ..failures import CallError, no_connection, refusal, timed_out
from ..messages import OnText, Reply, Request, WebSource
from ..retries import retried

SEARCH = {"type": "web_search_20260318", "name": "web_search", "allowed_callers": ["direct"], "max_uses": 10}
MOST_TURNS = 5
FINISHES = {"end_turn": "STOP", "max_tokens": "MAX_TOKENS", "model_context_window_exceeded": "MAX_TOKENS"}


def send(access: Access, request: Request, on_text: OnText | None) -> Reply:
    """Send a request to Anthropic. A long search pauses, and goes on when its turn is sent back."""
    options = {
        "api_key": access.key,
        "base_url": access.base_url,
        "timeout": access.timeout,
        "max_retries": 0,
    }
    messages: list[Any] = [{"role": "user", "content": "\n".join(request.parts)}]
    with anthropic.Anthropic(**options) as client:
        next_turn = partial(_turn, client, access, request, messages)
        turns = [next_turn()]
        # The earlier turns have been paid for, so they are kept whatever becomes of this one.
        with suppress(CallError):
            while turns[-1].stop_reason == "pause_turn" and len(turns) < MOST_TURNS:
                messages.append({"role": "assistant", "content": turns[-1].content})
                turns.append(retried(next_turn, may_pay_twice=False))
    return _reply(turns)


def _turn(client: anthropic.Anthropic, access: Access, request: Request, messages: list[Any]) -> Message:
    options: dict[str, Any] = {"tools": [SEARCH]} if request.searches else {}
    try:
        return client.messages.create(
            model=access.model,
            max_tokens=request.most_output_tokens,
            system=request.instructions,
            messages=messages,
            **options,
        )
    except anthropic.APIStatusError as error:
        raise refusal(access, error.status_code, error.body, error.response.headers) from None
    except anthropic.APITimeoutError:
        raise timed_out(access) from None
    except anthropic.APIConnectionError as error:
        raise no_connection(access, error.__cause__) from None


def _reply(turns: list[Message]) -> Reply:
    blocks = [block for turn in turns for block in turn.content]
    text, sources = "", []
    for block in blocks:
        if block.type == "text":
            text += block.text
            cited = [each for each in block.citations or () if each.type == "web_search_result_location"]
            sources += [WebSource(each.url, each.title or "") for each in cited]
        elif block.type == "server_tool_use":
            text += "\n\n"  # what it says before a search does not run into what it says after
    usage, reason = sum(map(_usage, turns), Usage()), turns[-1].stop_reason or "other"
    results = [block.content for block in blocks if block.type == "web_search_tool_result"]
    errors = [each.error_code for each in results if not isinstance(each, list)]
    if errors and len(errors) == len(results):  # it comes with status 200, and an answer from memory
        return Reply(text, "SEARCH_FAILED", usage, cause=f"Its web search failed: {errors[0]}.")
    return Reply(text, FINISHES.get(reason, reason.upper()), usage, sources=sources)


def _usage(turn: Message) -> Usage:
    usage = turn.usage
    cached, written = usage.cache_read_input_tokens or 0, usage.cache_creation_input_tokens or 0
    return Usage(
        input_tokens=usage.input_tokens + cached + written,
        output_tokens=usage.output_tokens,
        cached_tokens=cached,
        cache_write_tokens=written,
        searches=usage.server_tool_use.web_search_requests if usage.server_tool_use else 0,
    )
