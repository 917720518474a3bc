"""Has Gemini read a document, several passages to a call."""

from collections import defaultdict
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from ...core.extraction import Draft, Extraction, Quotable
from ...core.ids import make_id
from ...core.text import shortened
from ...providers.cache import ModelCache
from ...providers.llm.client import Client
from ...providers.llm.structured import Batch
from .estimate import calls_for
from .merging import merged
from .replies import ReadPassage

Results = dict[int, ReadPassage | str]


@dataclass(frozen=True)
class Enriched:
    extraction: Extraction
    passages_read: int
    passages_failed: int


def enrich(draft: Draft, client: Client, cache: ModelCache) -> Enriched:
    """Have Gemini read a document. A passage that it fails on keeps its local result."""
    sentences: dict[int, list[Quotable]] = defaultdict(list)
    for sentence in draft.sentences:
        sentences[sentence.citation.passage].append(sentence)
    results: Results = {}
    for more in client.side_by_side(partial(_read, client, cache), _batches(draft.extraction, sentences)):
        results |= more
    read = [(sentences[n - 1], each) for n, each in sorted(results.items()) if not isinstance(each, str)]
    failures = [each for _, each in sorted(results.items()) if isinstance(each, str)]
    extraction = merged(draft.extraction, read)
    if failures:
        warning = (
            f"Gemini did not read {len(failures)} of {len(results)} passages. They keep their local result, "
            f"and the next ingest tries them again. {' '.join(dict.fromkeys(failures))}"
        )
        extraction = replace(extraction, warnings=(*extraction.warnings, warning))
    return Enriched(extraction, len(read), len(failures))


def _batches(extraction: Extraction, sentences: dict[int, list[Quotable]]) -> list[Batch[ReadPassage]]:
    """Cut one document into even batches.

    None spans two, as a reply about one could hold the other's text.
    """
    lengths = {passage: len(extraction.passages[passage].text) for passage in sentences}
    total = sum(lengths.values())
    calls = calls_for(total)
    groups: dict[int, dict[int, dict[str, Any]]] = defaultdict(dict)
    before = 0
    for passage, length in lengths.items():
        groups[before * calls // total][passage + 1] = _item(extraction, passage, sentences[passage])
        before += length
    context = {"title": shortened(extraction.title, 200), "kind": extraction.kind, "date": extraction.date}
    return [Batch("extract", ReadPassage, context, items) for items in groups.values()]


def _item(extraction: Extraction, passage: int, sentences: list[Quotable]) -> dict[str, Any]:
    numbered = {number: each.citation.quote for number, each in enumerate(sentences, start=1)}
    section = extraction.passages[passage].section
    if section and section not in numbered.values():
        return {"section": shortened(section, 200), "sentences": numbered}
    return {"sentences": numbered}


def _read(client: Client, cache: ModelCache, batch: Batch[ReadPassage]) -> Results:
    # Keyed by the whole batch, since the reading of one passage may draw on the others.
    whole = batch.request(list(batch.items)).cache_key(client.model)
    keys = {number: make_id(whole, number) for number in batch.items}
    cached = cache.get(keys.values())
    cache.put(cached)  # a copy of a document owns them too
    results: Results = {
        n: ReadPassage.model_validate_json(cached[key]) for n, key in keys.items() if key in cached
    }
    for number, result in batch.results(client, [number for number in keys if number not in results]):
        results[number] = result
        if not isinstance(result, str):
            cache.put({keys[number]: result.model_dump_json().encode()})
    return results
