"""Claude, through Anthropic's SDK."""

from typing import Any

import anthropic
import anthropic.resources.messages  # which the client would otherwise import in each call's thread
from anthropic.types import Message

from ..prices import Usage
from .catalogue import Model
from .messages import (
    MOST_OUTPUT_TOKENS,
    MOST_SEARCHES,
    Access,
    Completion,
    Prompt,
    WebSource,
    no_connection,
    refusal,
    said_in,
    timed_out,
)

SEARCH = {
    "type": "web_search_20260318",
    "name": "web_search",
    "allowed_callers": ["direct"],
    "max_uses": MOST_SEARCHES,
}
MOST_TURNS = 5
FINISHES = {"end_turn": "STOP", "max_tokens": "MAX_TOKENS"}


def send(model: Model, prompt: Prompt, access: Access) -> Completion:
    try:
        with anthropic.Anthropic(
            api_key=access.key, base_url=access.base_url, timeout=access.timeout, max_retries=0
        ) as client:
            return _completion(_turns(client, model, prompt))
    except anthropic.APIStatusError as error:
        raise refusal(error.status_code, said_in(error.body), access) from None
    except anthropic.APITimeoutError:
        raise timed_out(access) from None
    except anthropic.APIConnectionError as error:
        raise no_connection(error.__cause__) from None


def _turns(client: anthropic.Anthropic, model: Model, prompt: Prompt) -> list[Message]:
    """A long search pauses, and goes on when its turn is sent back."""
    messages: list[Any] = [{"role": "user", "content": prompt.text}]
    options: dict[str, Any] = {"tools": [SEARCH]} if prompt.searches else {}
    turns: list[Message] = []
    for _ in range(MOST_TURNS):
        try:
            turn = client.messages.create(
                model=model.id,
                max_tokens=MOST_OUTPUT_TOKENS,
                system=prompt.instructions,
                messages=messages,
                **options,
            )
        except anthropic.APIError:
            if not turns:
                raise
            break  # the earlier turns have been paid for, and must reach the ledger
        turns.append(turn)
        if turn.stop_reason != "pause_turn":
            break
        messages.append({"role": "assistant", "content": turn.content})
    return turns


def _completion(turns: list[Message]) -> Completion:
    text, sources = "", []
    for block in (block for turn in turns for block in turn.content):
        if block.type == "text":
            text += block.text
            cited = [each for each in block.citations or () if each.type == "web_search_result_location"]
            sources += [WebSource(each.url, each.title or "") for each in cited]
        elif block.type == "server_tool_use":
            text += "\n\n"  # what it says before a search does not run into what it says after
    reason = turns[-1].stop_reason or "other"
    usage = sum(map(_usage, turns), Usage())
    return Completion(text, usage, FINISHES.get(reason, reason.upper()), sources)


def _usage(turn: Message) -> Usage:
    usage, cached = turn.usage, turn.usage.cache_read_input_tokens or 0
    return Usage(
        input_tokens=usage.input_tokens + cached + (usage.cache_creation_input_tokens or 0),
        output_tokens=usage.output_tokens,
        cached_tokens=cached,
        searches=usage.server_tool_use.web_search_requests if usage.server_tool_use else 0,
    )
