"""Gemini with Google Search, and its image model, through Google's SDK."""

import httpx2
from google import genai
from google.genai import errors, types

from ..gemini.wire import reply_of
from ..prices import Usage
from .catalogue import Model
from .messages import (
    MOST_OUTPUT_TOKENS,
    Access,
    Completion,
    Prompt,
    WebSource,
    no_connection,
    refusal,
    timed_out,
)


def send(model: Model, prompt: Prompt, access: Access) -> Completion:
    options = types.HttpOptions(
        base_url=access.base_url, api_version="v1beta", timeout=round(access.timeout * 1000)
    )
    try:
        with genai.Client(api_key=access.key, vertexai=False, http_options=options) as client:
            response = client.models.generate_content(
                model=model.id, contents=prompt.text, config=_config(prompt)
            )
    except errors.APIError as error:
        status = 401 if "API_KEY_INVALID" in str(error.details) else error.code
        raise refusal(status, error.message or "", access) from None
    except httpx2.ReadTimeout:
        raise timed_out(access) from None
    except httpx2.RequestError as error:
        raise no_connection(error) from None
    return _completion(response)


def _config(prompt: Prompt) -> types.GenerateContentConfig:
    return types.GenerateContentConfig(
        system_instruction=prompt.instructions,
        max_output_tokens=MOST_OUTPUT_TOKENS,
        tools=[types.Tool(google_search=types.GoogleSearch())] if prompt.searches else None,
        response_modalities=["IMAGE"] if prompt.draws else None,
        image_config=types.ImageConfig(aspect_ratio="21:9") if prompt.draws else None,
        # Either would let the SDK send further requests, which the ledger would not see.
        automatic_continuation=False,
        automatic_function_calling=types.AutomaticFunctionCallingConfig(disable=True),
    )


def _completion(response: types.GenerateContentResponse) -> Completion:
    reply = reply_of(response)
    grounding = response.candidates[0].grounding_metadata if response.candidates else None
    grounding = grounding or types.GroundingMetadata()
    pages = [chunk.web for chunk in grounding.grounding_chunks or () if chunk.web]
    kinds = (response.usage_metadata and response.usage_metadata.candidates_tokens_details) or []
    usage = Usage(
        input_tokens=reply.tokens.input,
        output_tokens=reply.tokens.output,
        cached_tokens=reply.tokens.cached,
        image_tokens=sum(each.token_count or 0 for each in kinds if each.modality == "IMAGE"),
        searches=len(grounding.web_search_queries or ()),
    )
    images = [part.inline_data.data for part in response.parts or () if part.inline_data]
    sources = [WebSource(page.uri or "", page.title or "") for page in pages]
    return Completion(reply.text, usage, reply.finish, sources, image=images[-1] if images else None)
