"""An OpenAI-compatible server, such as Ollama, llama.cpp or vLLM, in Gemini's place."""

import json
import re
from collections.abc import Iterator
from typing import Any

import openai
from openai.lib.streaming.chat import ChatCompletionStreamState
from openai.types.chat import ChatCompletion

from ..access import Access
from ..failures import PromptCutError
from ..messages import CHARACTERS_A_TOKEN, Call, OnText, Reply, Request
from .openai import FINISHES, chat_usage, connected

# No tokeniser takes more. A count that implies more is of a prompt that was cut.
MOST_CHARACTERS_A_TOKEN = 7
# Below this, a count may be of only what the server had not cached.
SMALLEST_CONTEXT = 1000
_TOO_MUCH_OUTPUT = re.compile(
    r"(?i)context length|max_model_len|max_(?:completion_)?tokens.{0,40}(?:too large|exceed|at most)"
)
# For each server and model, the name under which it takes a limit on its output. None if it refuses ours.
_limit_names: dict[tuple[str | None, str], str | None] = {}


def send(access: Access, request: Request, on_text: OnText | None) -> Reply:
    with connected(access) as client:
        reply = _reply(_completed(client, access, request, on_text))
    read, length = reply.usage.input_tokens, len(request.text)
    if SMALLEST_CONTEXT <= read < length / MOST_CHARACTERS_A_TOKEN:
        error = PromptCutError(
            f"{access.label} read only {read:,} tokens of about {length // CHARACTERS_A_TOKEN:,}. "
            "Give its model a "
            "longer context (for Ollama, OLLAMA_CONTEXT_LENGTH=16384), or lower EVIGRAPH_EVIDENCE_WORDS.",
            "PROMPT_CUT",
        )
        error.share_read = read * CHARACTERS_A_TOKEN / length
        raise error
    return reply


def _completed(
    client: openai.OpenAI, access: Access, request: Request, on_text: OnText | None
) -> ChatCompletion:
    """Reasoning models refuse `max_tokens`, and vLLM a limit that its context has no room for."""
    server, name = (
        (access.base_url, access.model),
        _limit_names.get((access.base_url, access.model), "max_tokens"),
    )
    body = {"model": access.model, "messages": list(_messages(request)), **_options(request)}
    body |= {name: request.most_output_tokens} if name else {}
    try:
        return _streamed(client, body, on_text) if on_text else client.chat.completions.create(**body)
    except openai.BadRequestError as error:
        is_renamed = (
            name == "max_tokens" and "max_completion_tokens" in error.message and "support" in error.message
        )
        if not (is_renamed or (name and _TOO_MUCH_OUTPUT.search(error.message))):
            raise
        _limit_names[server] = "max_completion_tokens" if is_renamed else None
        return _completed(client, access, request, on_text)


def _streamed(client: openai.OpenAI, body: dict[str, Any], on_text: OnText) -> ChatCompletion:
    state = ChatCompletionStreamState()
    options: Any = {"stream": True, "stream_options": {"include_usage": True}}
    for chunk in client.chat.completions.create(**body, **options):
        state.handle_chunk(chunk)
        if chunk.choices and chunk.choices[0].delta.content:
            on_text(state.current_completion_snapshot.choices[0].message.content or "")
    return state.current_completion_snapshot


def _messages(request: Request) -> Iterator[dict[str, Any]]:
    # A server enforces the schema, but does not show it to the model.
    shape = f"\nThe schema: {json.dumps(request.schema)}" if request.schema else ""
    yield {"role": "system", "content": request.instructions + shape}
    yield {"role": "user", "content": "\n".join(request.parts)}
    for turn in request.turns:
        yield json.loads(turn.reply.content)
        for call, result in zip(turn.reply.calls, turn.results, strict=True):
            yield {"role": "tool", "tool_call_id": call.id, "content": json.dumps(result, ensure_ascii=False)}


def _options(request: Request) -> dict[str, Any]:
    options: dict[str, Any] = {}
    if request.schema:
        shape = {"name": request.purpose, "schema": request.schema}
        options["response_format"] = {"type": "json_schema", "json_schema": shape}
    if request.functions:
        options["tools"] = [{"type": "function", "function": vars(each)} for each in request.functions]
        options["tool_choice"] = "auto" if request.may_call else "none"
    return options


def _reply(completion: ChatCompletion) -> Reply:
    choice = completion.choices[0]
    made = [each for each in choice.message.tool_calls or () if each.type == "function"]
    # DeepSeek refuses a later turn from which the reasoning has been left out.
    sent_back = {"role", "content", "tool_calls", "reasoning_content"}
    return Reply(
        text=choice.message.content or "",
        finish=FINISHES.get(choice.finish_reason, "OTHER"),
        usage=chat_usage(completion.usage.model_dump() if completion.usage else {}),
        calls=tuple(Call(each.function.name, _arguments(each.function.arguments), each.id) for each in made),
        content=choice.message.model_dump_json(include=sent_back, exclude_none=True),
    )


def _arguments(written: str) -> dict[str, Any]:
    """Arguments that are no JSON object count as none, and the tool then tells the model what it lacks."""
    try:
        return dict(json.loads(written))
    except (ValueError, TypeError):
        return {}
