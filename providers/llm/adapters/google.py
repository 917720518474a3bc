"""Gemini, with Google Search and its image model, through Google's SDK."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import lru_cache
from typing import Any

import httpx2
from google import genai
from google.genai import errors, types

from ...prices import Usage
from ..access import Access
from ..failures import CallError, no_connection, refusal, timed_out
from ..messages import Call, Excerpt, OnText, Reply, Request, WebSource

# A retrieved excerpt does not name its document, but it does carry this key of its metadata.
DOCUMENT_KEY = "document"
EXCERPTS = 12
RESOLUTIONS = {
    "low": types.MediaResolution.MEDIA_RESOLUTION_LOW,
    "high": types.MediaResolution.MEDIA_RESOLUTION_HIGH,
}
NO_GROUNDING = (
    "Google refused to search for this key, with status 429. A free key has no search "
    "grounding: turn on billing."
)


def send(access: Access, request: Request, on_text: OnText | None) -> Reply:
    call: dict[str, Any] = {"model": access.model, "contents": _contents(request), "config": _config(request)}
    try:
        with connected(access) as client:
            if on_text:
                return _joined(client.models.generate_content_stream(**call), on_text)
            return _reply(client.models.generate_content(**call))
    except CallError as error:
        # A limit by the minute names its wait. One that names none is on a feature that the key lacks.
        if request.searches and error.is_a_rate_limit and error.delay is None:
            raise CallError(NO_GROUNDING, error.outcome, is_lasting=True) from None
        raise


@contextmanager
def connected(access: Access) -> Iterator[genai.Client]:
    """The SDK's client, with its errors turned into ours."""
    try:
        yield _client(access)
    except errors.APIError as error:
        raise refusal(access, error.code, error.details, getattr(error.response, "headers", None)) from None
    except httpx2.ReadTimeout:
        raise timed_out(access) from None
    except httpx2.RequestError as error:
        raise no_connection(access, error) from None
    except (KeyError, ValueError):  # the first, from an upload whose reply lacks its address
        raise CallError(
            "What came back was not a reply of Gemini's.", "MALFORMED", may_pass=True, is_free=False
        ) from None


@lru_cache(maxsize=8)
def _client(access: Access) -> genai.Client:
    # The default version, v1, lacks the "-latest" names of models.
    options = types.HttpOptions(
        base_url=access.base_url, api_version="v1beta", timeout=round(access.timeout * 1000)
    )
    return genai.Client(api_key=access.key, vertexai=False, http_options=options)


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
    level = types.ThinkingLevel[request.thinking.upper()] if request.thinking else None
    return types.GenerateContentConfig(
        system_instruction=request.instructions,
        response_mime_type="application/json" if request.schema else None,
        response_json_schema=request.schema or None,
        max_output_tokens=request.most_output_tokens,
        thinking_config=types.ThinkingConfig(thinking_level=level) if level else None,
        response_modalities=["IMAGE"] if request.draws else None,
        image_config=types.ImageConfig(aspect_ratio="21:9") if request.draws else None,
        media_resolution=RESOLUTIONS[request.attachment.resolution] if request.attachment else None,
        # Either would let the SDK send further requests, outside the budget and the rate limit.
        automatic_continuation=False,
        automatic_function_calling=types.AutomaticFunctionCallingConfig(disable=True),
        **_tools(request),
    )


def _tools(request: Request) -> dict[str, Any]:
    if request.searches:
        return {"tools": [types.Tool(google_search=types.GoogleSearch())]}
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
    """Join a stream's chunks. The reason for finishing and the totals come with the last ones."""
    whole = Reply("", "OTHER")
    for part in map(_reply, chunks):
        finish = whole.finish if part.finish == "OTHER" else part.finish
        usage = whole.usage if part.usage == Usage() else part.usage
        whole = replace(whole, text=whole.text + part.text, finish=finish, usage=usage)
        on_text(whole.text)
    return whole


def _reply(response: types.GenerateContentResponse) -> Reply:
    """Read Google's response. A blocked or cut-off one comes with status 200, like any other."""
    if not response.candidates:
        return Reply("", "PROMPT_BLOCKED" if response.prompt_feedback else "OTHER", _usage(response, 0))
    candidate = response.candidates[0]
    parts = (candidate.content and candidate.content.parts) or []
    calls = [part.function_call for part in parts if part.function_call]
    grounding = candidate.grounding_metadata or types.GroundingMetadata()
    pages = [chunk.web for chunk in grounding.grounding_chunks or () if chunk.web]
    images = [part.inline_data.data for part in parts if part.inline_data]
    return Reply(
        text="".join(part.text or "" for part in parts if not part.thought),
        finish=candidate.finish_reason.value if candidate.finish_reason else "OTHER",
        usage=_usage(response, len(grounding.web_search_queries or ())),
        calls=tuple(Call(call.name or "", call.args or {}, call.id) for call in calls),
        excerpts=tuple(_excerpts(candidate)),
        content=candidate.content.model_dump_json(exclude_none=True) if candidate.content and calls else "",
        sources=[WebSource(page.uri or "", page.title or "") for page in pages],
        search_suggestions=(grounding.search_entry_point and grounding.search_entry_point.rendered_content)
        or "",
        image=images[-1] if images else None,
    )


def _usage(response: types.GenerateContentResponse, searches: int) -> Usage:
    """What File Search retrieves is charged as input. What a web search does is not."""
    usage = response.usage_metadata or types.GenerateContentResponseUsageMetadata()
    kinds = usage.candidates_tokens_details or []
    return Usage(
        input_tokens=(usage.prompt_token_count or 0)
        + (0 if searches else usage.tool_use_prompt_token_count or 0),
        output_tokens=(usage.candidates_token_count or 0) + (usage.thoughts_token_count or 0),
        cached_tokens=usage.cached_content_token_count or 0,
        image_tokens=sum(each.token_count or 0 for each in kinds if each.modality == "IMAGE"),
        searches=searches,
    )


def _excerpts(candidate: types.Candidate) -> Iterator[Excerpt]:
    for chunk in (candidate.grounding_metadata and candidate.grounding_metadata.grounding_chunks) or ():
        if found := chunk.retrieved_context:
            metadata = {each.key: each.string_value for each in found.custom_metadata or ()}
            yield Excerpt(metadata.get(DOCUMENT_KEY), found.text or "")
