"""A model writes the answer, and may first ask for more evidence."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from pydantic import Field, ValidationError

from ...providers.cache import ModelCache, Owner
from ...providers.llm.client import Client
from ...providers.llm.failures import PromptCutError
from ...providers.llm.messages import OnText, Request
from ...providers.llm.structured import ask_for, json_in
from ..retrieval.index import Index
from ..retrieval.seeds import Question, fused
from ..retrieval.units import units_of
from .conversation import Turn, topic_of
from .evidence import CHARACTERS_A_WORD, Evidence, every_passage, gather, in_parts
from .quotes import quote_of
from .results import Answer, Quote
from .verifying import Prose, Sentence, WrittenAnswer, WrittenSentence, verified, verified_prose

# Someone is waiting, and there is a local answer to give instead.
SECONDS_OF_PATIENCE = 65
MOST_SEARCHES = 3
MOST_PARTS = 8
# What is left for the evidence, of all that a short context has read.
SHARE_OF_A_SHORT_CONTEXT = 0.5

OnSentences = Callable[[list[Sentence]], None]


class Draft(WrittenAnswer):
    searches: list[str] = Field(default=[])
    needs_every_document: bool = False


@dataclass(frozen=True)
class Written:
    prose: Prose | None  # None if the evidence does not answer the question
    evidence: Evidence


@dataclass(frozen=True)
class Writer:
    """Has the model write an answer.

    `on_sentences` is given the verified sentences so far, each time that more of the reply has come.
    """

    question: Question
    history: Sequence[Turn]
    settled: Answer | None
    on_sentences: OnSentences | None

    def write(self) -> Written:
        """Write the answer, with less evidence if the prompt is cut. Raises a ProviderError on failure."""
        words = self.question.index.settings.evidence_words
        try:
            return self._within(words)
        except PromptCutError as error:
            return self._within(round(words * error.share_read * SHARE_OF_A_SHORT_CONTEXT))

    def _within(self, words: int) -> Written:
        index, topic = self.question.index, topic_of(self.history)
        evidence = gather([self.question], topic, self.settled, words)
        if not evidence.ids:
            return Written(None, evidence)
        draft, notes = self._draft(evidence, may_ask=not evidence.is_whole), ()
        if draft.needs_every_document and not evidence.is_whole:
            evidence, notes = self._from_every_document(words)
            draft = self._draft(evidence) if evidence.ids else Draft(sentences=[], short_answer=None)
        elif (
            searches := [each for each in draft.searches[:MOST_SEARCHES] if each.strip()]
        ) and not evidence.is_whole:
            evidence = gather(
                [self.question, *(Question(index, each[:500]) for each in searches)],
                topic,
                self.settled,
                words,
            )
            draft = self._draft(evidence)
        prose = verified_prose(draft, evidence, index.settings) if draft.sentences else None
        return Written(prose and replace(prose, warnings=(*prose.warnings, *notes)), evidence)

    def _from_every_document(self, words: int) -> tuple[Evidence, tuple[str, ...]]:
        """Have all the documents read in parts, side by side."""
        # The quotes that the parts cite are the evidence.
        question, index, budget = self.question, self.question.index, words * CHARACTERS_A_WORD
        passages = every_passage(question, index.documents, budget * (MOST_PARTS - 1))
        note = (
            ()
            if passages
            else (
                f"The documents are too long for {MOST_PARTS} requests, so only the likeliest parts were "
                "read.",
            )
        )
        passages = passages or [
            each for each in index.passages(fused(index, question.text)) if not question.is_outdated(each)
        ]
        parts = [
            Evidence.of(index, (quote_of(unit) for passage in part for unit in units_of(passage)))
            for part in in_parts(passages, budget)
        ][:MOST_PARTS]
        with self._client() as client:
            drafts = client.side_by_side(lambda part: self._asked(client, "notes", part, {}), parts)
        cited = [
            quote
            for part, draft in zip(parts, drafts, strict=True)
            for quote, id in part.ids.items()
            if any(id in sentence.cites for sentence in draft.sentences)
        ]
        return Evidence.of(index, cited), note

    def _draft(self, evidence: Evidence, may_ask: bool = False) -> Draft:
        def on_text(text: str) -> None:
            found, _ = json_in(text)
            if self.on_sentences:
                self.on_sentences(
                    verified(_finished_sentences(found), evidence, self.question.index.settings)
                )

        with self._client() as client:
            return self._asked(
                client, "answer", evidence, {"may_ask_for_more": may_ask}, self.on_sentences and on_text
            )

    def _asked(
        self,
        client: Client,
        purpose: str,
        evidence: Evidence,
        more: dict[str, Any],
        on_text: OnText | None = None,
    ) -> Draft:
        conversation = {"history": [vars(turn) for turn in self.history]} if self.history else {}
        request = Request.of(
            purpose, Draft, {**evidence.as_data(), **more, **conversation, "question": self.question.text}
        )

        def generate() -> bytes:
            return ask_for(client, request, Draft, on_text).model_dump_json().encode()

        return Draft.model_validate_json(cached(self.question.index, request, evidence.ids, generate))

    def _client(self) -> Client:
        settings = self.question.index.settings
        return Client(settings, model=settings.gemini_answer_model, patience=SECONDS_OF_PATIENCE)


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


def _finished_sentences(found: Any) -> list[WrittenSentence]:
    """Take the finished sentences of a reply that is still coming. Its last may lack some citations."""
    try:
        return [WrittenSentence.model_validate(each) for each in found["sentences"][:-1]]
    except (KeyError, TypeError, ValidationError):
        return []
