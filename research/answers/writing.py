"""Gemini writes the answer. Code keeps only the sentences that their cited quotes bear out."""

import re
from dataclasses import dataclass

from pydantic import BaseModel

from ...extraction.grounding import Sources
from ...providers.cache import ModelCache, Owner
from ...providers.gemini.client import Gemini
from ...providers.gemini.failures import RequestFailedError
from ...providers.gemini.messages import Request
from ...providers.gemini.structured import ask_for
from ..retrieval.index import Index
from .evidence import Gathered
from .results import Quote

# Someone is waiting, and there is a local answer to give instead.
SECONDS_OF_PATIENCE = 65
_MARKER = re.compile(r"\s*\[(\d{1,9}(?:, ?\d{1,9})*)\]")


class WrittenSentence(BaseModel):
    text: str
    cites: list[int]


class WrittenAnswer(BaseModel):
    sentences: list[WrittenSentence]
    short_answer: str | None


@dataclass(frozen=True)
class Prose:
    short: str
    sentences: list[tuple[str, list[Quote]]]
    warnings: tuple[str, ...]


def write(index: Index, question: str, evidence: Gathered) -> Prose | None:
    """None if the evidence does not answer the question. Raises a ProviderError if Gemini cannot say."""
    written = _written(index, question, evidence) if evidence.ids else None
    if not (written and written.sentences):
        return None
    kept = [each for sentence in written.sentences if (each := _verified(sentence, question, evidence))]
    if not kept:
        raise RequestFailedError("No sentence that Gemini wrote was borne out by the quotes that it cited.")
    short = " ".join((written.short_answer or "").split())
    if not (short and Sources(text for text, _ in kept).support(short)):
        short = kept[0][0]
    dropped = len(written.sentences) - len(kept)
    warning = f"Left out {dropped} of Gemini's sentences, for going beyond the cited quotes."
    return Prose(short, kept, (warning,) if dropped else ())


def _written(index: Index, question: str, evidence: Gathered) -> WrittenAnswer:
    settings = index.settings
    request = Request.of("answer", WrittenAnswer, {**evidence.as_data(), "question": question})
    cache, key = ModelCache(settings.home), request.cache_key(settings.gemini_answer_model)
    if cached := cache.get([key]):
        written = WrittenAnswer.model_validate_json(cached[key])
    else:
        with Gemini(settings, model=settings.gemini_answer_model, patience=SECONDS_OF_PATIENCE) as gemini:
            written = ask_for(gemini, request, WrittenAnswer)
    documents = {each.document_id for each in index.passages(quote.passage for quote in evidence.ids)}
    are_still_there = len(index.graph.read("documents/checksums", ids=list(documents))) == len(documents)
    if are_still_there:
        # An entity's name may come from a document that is not quoted.
        cache.put_jointly([(key, written.model_dump_json().encode(), [Owner.every(settings.workspace)])])
    return written


def _verified(sentence: WrittenSentence, question: str, evidence: Gathered) -> tuple[str, list[Quote]] | None:
    by_id = {id: quote for quote, id in evidence.ids.items()}
    marked = [int(id) for marker in _MARKER.findall(sentence.text) for id in marker.split(",")]
    cites = list(dict.fromkeys([*sentence.cites, *marked]))
    text = " ".join(_MARKER.sub("", sentence.text).split())
    if not (text and cites and by_id.keys() >= set(cites)):
        return None
    quotes = [by_id[id] for id in cites]
    return (text, quotes) if Sources(evidence.behind(quotes)).support(text, topic=question) else None
