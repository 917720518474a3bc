"""A model writes the answer. Code keeps only the sentences that their cited quotes bear out."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Protocol

from pydantic import BaseModel, ValidationError

from ...extraction.grounding import Sources
from ...providers.cache import ModelCache, Owner
from ...providers.gemini.client import Gemini
from ...providers.gemini.failures import RequestFailedError
from ...providers.gemini.messages import OnText, Request
from ...providers.gemini.structured import ask_for, json_in
from ..retrieval.index import Index
from .evidence import Gathered
from .results import Quote

# Someone is waiting, and there is a local answer to give instead.
SECONDS_OF_PATIENCE = 65
_MARKER = re.compile(r"\s*\[(\d{1,9}(?:, ?\d{1,9})*)\]")

Sentence = tuple[str, list[Quote]]


class WrittenSentence(BaseModel):
    text: str
    cites: list[int]


class WrittenAnswer(BaseModel):
    sentences: list[WrittenSentence]
    short_answer: str | None


class Shown(Protocol):
    """What the model was given to write from."""

    @property
    def ids(self) -> dict[Quote, int]: ...

    def behind(self, quotes: list[Quote]) -> list[str]: ...


@dataclass(frozen=True)
class Prose:
    short: str
    sentences: list[Sentence]
    warnings: tuple[str, ...]


def write(
    index: Index, question: str, evidence: Gathered, on_sentences: Callable[[list[Sentence]], None] | None
) -> Prose | None:
    """None if the evidence does not answer the question. Raises a ProviderError if the model cannot say.

    `on_sentences` is given the verified sentences so far, each time that more of the reply has come.
    """

    def on_text(text: str) -> None:
        if on_sentences:
            on_sentences(_kept(_finished_sentences(text), question, evidence))

    written = _written(index, question, evidence, on_text if on_sentences else None) if evidence.ids else None
    return verified_prose(written, question, evidence) if written and written.sentences else None


def verified_prose(written: WrittenAnswer, question: str, evidence: Shown) -> Prose:
    kept = _kept(written.sentences, question, evidence)
    if not kept:
        raise RequestFailedError(
            "No sentence that the model wrote was borne out by the quotes that it cited."
        )
    short = " ".join((written.short_answer or "").split())
    if not (short and Sources(text for text, _ in kept).support(short)):
        short = kept[0][0]
    dropped = len(written.sentences) - len(kept)
    warning = f"Left out {dropped} of the model's sentences, for going beyond the cited quotes."
    return Prose(short, kept, (warning,) if dropped else ())


def cached(index: Index, request: Request, quotes: Iterable[Quote], generate: Callable[[], bytes]) -> bytes:
    """The reply to a request that holds these quotes, paid for once."""
    settings = index.settings
    cache, key = ModelCache(settings.home), request.cache_key(settings.gemini_answer_model)
    if found := cache.get([key]):
        return found[key]
    reply = generate()
    documents = {each.document_id for each in index.passages(quote.passage for quote in quotes)}
    are_still_there = len(index.graph.read("documents/checksums", ids=list(documents))) == len(documents)
    if are_still_there:
        # An entity's name may come from a document that is not quoted.
        cache.put_jointly([(key, reply, [Owner.every(settings.workspace)])])
    return reply


def _written(index: Index, question: str, evidence: Gathered, on_text: OnText | None) -> WrittenAnswer:
    settings = index.settings
    request = Request.of("answer", WrittenAnswer, {**evidence.as_data(), "question": question})

    def generate() -> bytes:
        with Gemini(settings, model=settings.gemini_answer_model, patience=SECONDS_OF_PATIENCE) as gemini:
            return ask_for(gemini, request, WrittenAnswer, on_text).model_dump_json().encode()

    return WrittenAnswer.model_validate_json(cached(index, request, evidence.ids, generate))


def _finished_sentences(text: str) -> list[WrittenSentence]:
    """Of a reply that is still coming. Its last sentence may lack some of its citations."""
    found, _ = json_in(text)
    try:
        return [WrittenSentence.model_validate(each) for each in found["sentences"][:-1]]
    except (KeyError, TypeError, ValidationError):
        return []


def _kept(sentences: list[WrittenSentence], question: str, evidence: Shown) -> list[Sentence]:
    return [each for sentence in sentences if (each := _verified(sentence, question, evidence))]


def _verified(sentence: WrittenSentence, question: str, evidence: Shown) -> Sentence | None:
    by_id = {id: quote for quote, id in evidence.ids.items()}
    marked = [int(id) for marker in _MARKER.findall(sentence.text) for id in marker.split(",")]
    cites = list(dict.fromkeys([*sentence.cites, *marked]))
    text = " ".join(_MARKER.sub("", sentence.text).split())
    if not (text and cites and by_id.keys() >= set(cites)):
        return None
    quotes = [by_id[id] for id in cites]
    return (text, quotes) if Sources(evidence.behind(quotes)).support(text, topic=question) else None
