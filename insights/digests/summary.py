"""The digest's opening: counts, or Gemini's sentences where the digest's own lines bear them out."""

import logging

from pydantic import BaseModel

from ...core.errors import ProviderError
from ...core.settings import Settings
from ...core.text import stems
from ...extraction.claims.vetting import Grounds, Standing
from ...providers.cache import ModelCache, Owner
from ...providers.llm.access import may_write
from ...providers.llm.client import Client
from ...providers.llm.messages import Request
from ...providers.llm.structured import ask_for
from ..alerts.items import Item, line

logger = logging.getLogger(__name__)
MOST_SENTENCES = 4
SECONDS_OF_PATIENCE = 30


class Summary(BaseModel):
    sentences: list[str]


def written(settings: Settings, counts: list[str], items: list[Item]) -> list[str]:
    """Have the model write the summary's sentences. There are none without a key, or if it fails."""
    if not may_write(settings):
        return []
    lines = [
        {"section": each.section, "text": each.text, "note": f"{each.label} {each.detail}".strip()}
        | {"quotes": [quoted.quote for quoted in each.quotes]}
        for each in items
    ]
    try:
        summary = _ask(settings, Request.of("digest", Summary, {"counts": counts, "lines": lines}))
    except ProviderError as error:
        logger.warning("The digest has the plain summary. %s", error)
        return []
    said = [text for each in items for text in (each.section, each.text, each.label, each.detail)]
    grounds = Grounds(
        filter(None, [*counts, *said, *(quoted.quote for each in items for quoted in each.quotes)])
    )
    kept = [each for each in summary.sentences if each and grounds.vet(each, settings) is Standing.SUPPORTED]
    return [line(each, 400) for each in kept][:MOST_SENTENCES]


def sources_of(sentence: str, counts: list[str], items: list[Item]) -> list[str]:
    """The documents of the lines from which it has taken a word."""
    own = stems(sentence) - stems(" ".join([*counts, *(each.section for each in items)]))

    def is_used(item: Item) -> bool:
        return bool(
            own & stems(" ".join([item.text, item.label, item.detail, *(each.quote for each in item.quotes)]))
        )

    return sorted({id for each in filter(is_used, items) for id in each.documents})


def _ask(settings: Settings, request: Request) -> Summary:
    cache, key = ModelCache(settings.home), request.cache_key(settings.gemini_answer_model)
    if cached := cache.get([key]):
        return Summary.model_validate_json(cached[key])
    with Client(settings, model=settings.gemini_answer_model, patience=SECONDS_OF_PATIENCE) as client:
        summary = ask_for(client, request, Summary)
    cache.put_jointly([(key, summary.model_dump_json().encode(), [Owner.every(settings.workspace)])])
    return summary
