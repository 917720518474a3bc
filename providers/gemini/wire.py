"""One request and its reply. This is the only module that uses the SDK."""

from dataclasses import dataclass
from typing import Any

import httpx2
from google import genai
from google.genai import errors, types

from ...core.settings import Settings
from .failures import TimedOutError, UnavailableError, failure_of
from .messages import Reply, Request
from .prices import Tokens


@dataclass(frozen=True)
class Connection:
    client: genai.Client
    timeout: float

    @classmethod
    def open(cls, settings: Settings) -> "Connection":
        assert settings.gemini_api_key
        options = types.HttpOptions(
            base_url=settings.gemini_base_url,
            api_version="v1beta",  # the default, v1, lacks the "-latest" names of models
            timeout=round(settings.gemini_timeout * 1000),
        )
        key = settings.gemini_api_key.get_secret_value()
        return cls(genai.Client(api_key=key, vertexai=False, http_options=options), settings.gemini_timeout)

    def send(self, model: str, request: Request) -> Reply:
        parts: Any = [types.Part(text=text) for text in request.parts]
        parts += [types.Part.from_bytes(data=each, mime_type="image/jpeg") for each in request.pictures]
        try:
            response = self.client.models.generate_content(
                model=model, contents=parts, config=_config(request)
            )
        except errors.APIError as error:
            raise failure_of(error, model) from None
        except httpx2.ReadTimeout:
            raise TimedOutError(f"Gemini did not reply within {self.timeout:g} s.") from None
        except httpx2.RequestError as error:
            raise UnavailableError(f"Gemini could not be reached ({type(error).__name__}).") from None
        except ValueError:
            raise UnavailableError("What came back was not a reply of Gemini's.") from None
        return _reply(response)


def _config(request: Request) -> types.GenerateContentConfig:
    return types.GenerateContentConfig(
        system_instruction=request.instructions,
        response_mime_type="application/json",
        response_json_schema=request.schema,
        max_output_tokens=request.most_output_tokens,
        # The lowest level that every current model accepts.
        thinking_config=types.ThinkingConfig(thinking_level=types.ThinkingLevel.LOW),
        # Either would let the SDK send further requests, outside the budget and the rate limit.
        automatic_continuation=False,
        automatic_function_calling=types.AutomaticFunctionCallingConfig(disable=True),
    )


def _reply(response: types.GenerateContentResponse) -> Reply:
    """A blocked or cut-off reply comes with status 200, like any other."""
    usage = response.usage_metadata or types.GenerateContentResponseUsageMetadata()
    tokens = Tokens(
        input=(usage.prompt_token_count or 0) + (usage.tool_use_prompt_token_count or 0),
        output=(usage.candidates_token_count or 0) + (usage.thoughts_token_count or 0),
        cached=usage.cached_content_token_count or 0,
    )
    if not response.candidates:
        return Reply("", "PROMPT_BLOCKED" if response.prompt_feedback else "OTHER", tokens)
    candidate = response.candidates[0]
    parts = (candidate.content and candidate.content.parts) or []
    text = "".join(part.text or "" for part in parts if not part.thought)
    return Reply(text, candidate.finish_reason.value if candidate.finish_reason else "OTHER", tokens)
