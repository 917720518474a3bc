"""Has Gemini read the picture of a page: a scan's text, and the values in charts."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from pydantic import BaseModel

from ...core.errors import ProviderError
from ...core.pages import Transcript
from ...providers.cache import ModelCache
from ...providers.llm.client import Client
from ...providers.llm.messages import CHARACTERS_A_TOKEN, TOKENS_A_PICTURE, Request
from ...providers.llm.structured import ask_for
from ...providers.prices import Usage
from ..readers.scan_readers import Survey
from .estimate import THINKING_A_CALL, likely_use

# Assumed, not measured on Gemini itself.
CHARACTERS_OF_A_SCAN = 2500
CHARACTERS_OF_A_CHART = 600


class ReadPage(BaseModel):
    text: str
    charts: list[str]


@dataclass(frozen=True)
class Picture:
    page: int
    is_scan: bool
    jpeg: bytes


def transcribe(picture: Picture, client: Client, cache: ModelCache) -> Transcript:
    request = replace(_request(picture.is_scan), pictures=(picture.jpeg,))
    key = request.cache_key(client.model)
    stored = cache.get([key]).get(key)
    try:
        read = ReadPage.model_validate_json(stored) if stored else ask_for(client, request, ReadPage)
    except ProviderError as error:
        return Transcript(problem=str(error))
    cache.put({key: read.model_dump_json().encode()})  # a copy of a document owns it too
    charts = tuple(chart for chart in read.charts if chart.strip())
    return Transcript(read.text.strip() if picture.is_scan else "", charts)


def likely_use_with_pages(surveys: Sequence[Survey], are_shown: bool) -> tuple[int, Usage]:
    """The calls and the tokens for the text, and for the pictures if they `are_shown`."""
    calls, tokens = likely_use([each.characters + len(each.scans) * CHARACTERS_OF_A_SCAN for each in surveys])
    if not are_shown:
        return calls, tokens
    scans, others = sum(len(each.scans) for each in surveys), sum(len(each.illustrated) for each in surveys)
    pictures = scans + others
    sent = pictures * (len(_request(True).text) // CHARACTERS_A_TOKEN + TOKENS_A_PICTURE)
    written = (scans * CHARACTERS_OF_A_SCAN + others * CHARACTERS_OF_A_CHART) // CHARACTERS_A_TOKEN
    return calls + pictures, Usage(
        tokens.input_tokens + sent, tokens.output_tokens + written + pictures * THINKING_A_CALL
    )


def _request(is_scan: bool) -> Request:
    return Request.of("page", ReadPage, {"transcribe": is_scan})
