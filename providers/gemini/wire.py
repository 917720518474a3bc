"""One request and its reply, through Google's SDK."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Any

import httpx2
from google import genai
from google.genai import errors, types

from ...core.settings import Settings
from .failures import TimedOutError, UnavailableError, failure_of
from .messages import Call, Excerpt, OnText, Reply, Request
from .prices import Tokens

# A retrieved excerpt does not name its document, but it does carry this key of its metadata.
DOCUMENT_KEY = "document"
EXCERPTS = 12
RESOLUTIONS = {
    "low": types.MediaResolution.MEDIA_RESOLUTION_LOW,
    "high": types.MediaResolution.MEDIA_RESOLUTION_HIGH,
}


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

    def send(self, model: str, request: Request, on_text: OnText | None = None) -> Reply:
        call: dict[str, Any] = {"model": model, "contents": _contents(request), "config": _config(request)}
        with self.explained(model):
            if on_text:
                return _joined(self.client.models.generate_content_stream(**call), on_text)
            return reply_of(self.client.models.generate_content(**call))

    @contextmanager
    def explained(self, model: str) -> Iterator[None]:
        """Turn the SDK's errors into ours."""
        try:
            yield
        except errors.APIError as error:
            raise failure_of(error, model) from None
        except httpx2.ReadTimeout:
            raise TimedOutError(f"Gemini did not reply within {self.timeout:g} s.") from None
        except httpx2.RequestError as error:
            raise UnavailableError(f"Gemini could not be reached ({type(error).__name__}).") from None
        except ValueError:
            raise UnavailableError("What came back was not a reply of Gemini's.") from None


def _contents(request: Request) -> list[types.Content]:
    parts = [types.Part(text=text) for text in request.parts]
    parts += [types.Part.from_bytes(data=each, mime_type="image/jpeg") for each in request.pictures]
    if request.attachment:
        parts.append(types.Part.from_uri(file_uri=request.attachment.uri, mime_type="application/pdf"))
    contents = [types.Content(role="user", parts=parts)]
    for turn in request.turns:
        results = [
            types.Part(function_response=types.FunctionResponse(id=call.id, name=call.name, response=result))
            for call, result in zip(turn.reply.calls, turn.results, strict=True)
        ]
        # The model's turn goes back unchanged: Google refuses a call that has lost its signature.
        contents.append(types.Content.model_validate_json(turn.reply.content))
        contents.append(types.Content(role="user", parts=results))
    return contents


def _config(request: Request) -> types.GenerateContentConfig:
    return types.GenerateContentConfig(
        system_instruction=request.instructions,
        response_mime_type="application/json" if request.schema else None,
        response_json_schema=request.schema or None,
        max_output_tokens=request.most_output_tokens,
        thinking_config=types.ThinkingConfig(thinking_level=types.ThinkingLevel[request.thinking.upper()]),
        media_resolution=RESOLUTIONS[request.attachment.resolution] if request.attachment else None,
        # Either would let the SDK send further requests, outside the budget and the rate limit.
        automatic_continuation=False,
        automatic_function_calling=types.AutomaticFunctionCallingConfig(disable=True),
        **_tools(request),
    )


def _tools(request: Request) -> dict[str, Any]:
    if request.store:
        search = types.FileSearch(file_search_store_names=[request.store], top_k=EXCERPTS)
        return {"tools": [types.Tool(file_search=search)]}
    if not request.functions:
        return {}
    declared = [
        types.FunctionDeclaration(
            name=each.name, description=each.description, parameters_json_schema=each.parameters
        )
        for each in request.functions
    ]
    mode = types.FunctionCallingConfigMode.AUTO if request.may_call else types.FunctionCallingConfigMode.NONE
    return {
        "tools": [types.Tool(function_declarations=declared)],
        "tool_config": types.ToolConfig(function_calling_config=types.FunctionCallingConfig(mode=mode)),
    }


def _joined(chunks: Iterator[types.GenerateContentResponse], on_text: OnText) -> Reply:
    """Each chunk has more text. The reason for finishing and the totals come with the last ones."""
    whole = Reply("", "OTHER", Tokens())
    for part in map(reply_of, chunks):
        finish = whole.finish if part.finish == "OTHER" else part.finish
        tokens = whole.tokens if part.tokens == Tokens() else part.tokens
        whole = replace(whole, text=whole.text + part.text, finish=finish, tokens=tokens)
        on_text(whole.text)
    return whole


def reply_of(response: types.GenerateContentResponse) -> Reply:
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
    calls = [part.function_call for part in parts if part.function_call]
    return Reply(
        text="".join(part.text or "" for part in parts if not part.thought),
        finish=candidate.finish_reason.value if candidate.finish_reason else "OTHER",
        tokens=tokens,
        calls=tuple(Call(call.name or "", call.args or {}, call.id) for call in calls),
        excerpts=tuple(_excerpts(candidate)),
        content=candidate.content.model_dump_json(exclude_none=True) if candidate.content and calls else "",
    )


def _excerpts(candidate: types.Candidate) -> Iterator[Excerpt]:
    for chunk in (candidate.grounding_metadata and candidate.grounding_metadata.grounding_chunks) or ():
        if found := chunk.retrieved_context:
            metadata = {each.key: each.string_value for each in found.custom_metadata or ()}
            yield Excerpt(metadata.get(DOCUMENT_KEY), found.text or "")
