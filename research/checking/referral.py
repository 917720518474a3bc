"""A language model's opinions on a claim, in one call.

It is asked about excerpts, so it can cite nothing else.
"""

from typing import Literal

from pydantic import Field

from ...core.text import shortened
from ...extraction.claims.vetting import Grounds
from ...graph.crossref.verdicts import LEAST_CONFIDENCE, LEAST_CONFIDENCE_OTHERWISE, LONGEST_EXPLANATION
from ...providers.cache import ModelCache, Owner
from ...providers.llm.client import Client
from ...providers.llm.failures import CallError
from ...providers.llm.structured import Batch, Item
from ..retrieval.index import Index
from .results import Opinion, Stance
from .sources import Source

# Someone is waiting, and there is a local verdict to give instead.
SECONDS_OF_PATIENCE = 65


class Ruling(Item):
    # The model writes in this order, and so reasons before it decides.
    reason: str
    verdict: Literal["AGREES", "CONTRADICTS", "UNRELATED"]
    confidence: float = Field(ge=0, le=1)


def opinions_of_model(index: Index, claim: str, sources: list[Source]) -> list[Opinion]:
    """Ask the model for its opinion on each source. Raises a ProviderError if it cannot say."""
    excerpts = [source.excerpt.whole for source in sources]
    items = {
        number: {"source": each.context, "excerpt": each.text} for number, each in enumerate(excerpts, 1)
    }
    rulings = _rulings(index, Batch("check", Ruling, {"claim": claim}, items), sources)
    return [_opinion(rulings[number], Grounds([claim, *item.values()])) for number, item in items.items()]


def _rulings(index: Index, batch: Batch[Ruling], sources: list[Source]) -> dict[int, Ruling]:
    settings = index.settings
    cache = ModelCache(settings.home)
    keys = {number: batch.request([number]).cache_key(settings.gemini_model) for number in batch.items}
    cached = cache.get(keys.values())
    rulings = {
        number: Ruling.model_validate_json(cached[key]) for number, key in keys.items() if key in cached
    }
    if missing := [number for number in keys if number not in rulings]:
        with Client(settings, patience=SECONDS_OF_PATIENCE) as client:
            for number, result in batch.results(client, missing):
                if isinstance(result, str):
                    raise CallError(result)
                rulings[number] = result
    documents = {source.lines[0].passage.document_id for source in sources}
    if len(index.graph.read("documents/checksums", ids=list(documents))) == len(
        documents
    ):  # none was removed
        owners = [Owner.every(settings.workspace)]
        cache.put_jointly(
            (keys[number], rulings[number].model_dump_json().encode(), owners) for number in missing
        )
    return rulings


def _opinion(ruling: Ruling, shown: Grounds) -> Opinion:
    least = LEAST_CONFIDENCE.get(ruling.verdict, LEAST_CONFIDENCE_OTHERWISE)
    if ruling.verdict == "UNRELATED" or ruling.confidence < least:
        return Opinion(None, ruling.confidence)
    reason = shortened(ruling.reason, LONGEST_EXPLANATION) if not shown.inventions(ruling.reason) else None
    return Opinion(Stance(ruling.verdict.lower()), round(ruling.confidence, 2), reason or None)
