"""An OpenAI-compatible server, such as Ollama or llama.cpp, in Gemini's place."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import httpx2
import openai
from openai.lib.streaming.chat import ChatCompletionStreamState
from openai.types.chat import ChatCompletion

from ...core.errors import ProviderError
from ...core.settings import Settings
from .failures import RateLimitedError, RequestFailedError, TimedOutError, UnavailableError
from .messages import Call, OnText, Reply, Request
from .prices import Tokens

SECONDS_AFTER_A_RATE_LIMIT = 10.0
FINISHES = {"stop": "STOP", "tool_calls": "STOP", "length": "MAX_TOKENS"}


@dataclass(frozen=True)
class Endpoint:
    client: openai.OpenAI

    @classmethod
    def open(cls, settings: Settings) -> "Endpoint":
        # Without a key of ours, the SDK would send this server the user's OPENAI_API_KEY.
        key = settings.llm_api_key.get_secret_value() if settings.llm_api_key else "none"
        options = {"base_url": settings.llm_base_url, "timeout": settings.gemini_timeout, "max_retries": 0}
        return cls(openai.OpenAI(api_key=key, **options))

    def send(self, model: str, request: Request, on_text: OnText | None = None) -> Reply:
        body = {"model": model, "messages": list(_messages(request)), **_options(request)}
        server = f"The model server at {self.client.base_url.host}"
        try:
            completions = self.client.chat.completions
            return _reply(self._streamed(body, on_text) if on_text else completions.create(**body))
        except (openai.APITimeoutError, httpx2.ReadTimeout):
            raise TimedOutError(f"{server} did not reply in time. Raise EVIGRAPH_GEMINI_TIMEOUT.") from None
        except (openai.APIConnectionError, httpx2.RequestError):
            raise UnavailableError(f"{server} could not be reached. Check EVIGRAPH_LLM_BASE_URL.") from None
        except openai.APIStatusError as error:
            raise _failure(error, server) from None
        except (openai.APIError, AssertionError, AttributeError, LookupError, TypeError, ValueError):
            raise UnavailableError(f"{server} sent no chat completion. Its URL may lack /v1.") from None

    def _streamed(self, body: dict[str, Any], on_text: OnText) -> ChatCompletion:
        state = ChatCompletionStreamState()
        options: Any = {"stream": True, "stream_options": {"include_usage": True}}
        for chunk in self.client.chat.completions.create(**body, **options):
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
    options: dict[str, Any] = {"max_tokens": request.most_output_tokens}
    if request.schema:
        shape = {"name": request.purpose, "schema": request.schema}
        options["response_format"] = {"type": "json_schema", "json_schema": shape}
    if request.functions:
        options["tools"] = [{"type": "function", "function": vars(each)} for each in request.functions]
        options["tool_choice"] = "auto" if request.may_call else "none"
    return options


def _reply(completion: ChatCompletion) -> Reply:
    choice, usage = completion.choices[0], completion.usage
    made = [each for each in choice.message.tool_calls or () if each.type == "function"]
    return Reply(
        text=choice.message.content or "",
        finish=FINISHES.get(choice.finish_reason, "OTHER"),
        tokens=Tokens(usage.prompt_tokens, usage.completion_tokens) if usage else Tokens(),
        calls=tuple(Call(each.function.name, _arguments(each.function.arguments), each.id) for each in made),
        content=choice.message.model_dump_json(include={"role", "content", "tool_calls"}, exclude_none=True),
    )


def _arguments(written: str) -> dict[str, Any]:
    """Arguments that are no JSON object count as none, and the tool then tells the model what it lacks."""
    try:
        return dict(json.loads(written))
    except (ValueError, TypeError):
        return {}


def _failure(error: openai.APIStatusError, server: str) -> ProviderError:
    if error.status_code in (401, 403):
        return ProviderError(f"{server} refused the key. Correct EVIGRAPH_LLM_API_KEY.")
    if error.status_code == 404:
        return ProviderError(f"{server} has no such model or address. Check the EVIGRAPH_LLM_ settings.")
    if error.status_code == 429:
        return RateLimitedError(SECONDS_AFTER_A_RATE_LIMIT)
    if error.status_code >= 500:
        return UnavailableError(f"{server} answered with status {error.status_code}.")
    return RequestFailedError(f"{server} refused the request: {error.message}")
