"""Fills the cells of a matrix's rows. A cell is worked out once, and cached while its documents stay."""

import json
import math
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field, replace
from time import monotonic

from pydantic import TypeAdapter

from ...core import progress
from ...core.errors import ProviderError
from ...core.ids import make_id
from ...providers.cache import ModelCache, Owner
from ...providers.llm.access import may_write
from ...providers.llm.client import Client
from ..retrieval.index import Index
from .candidates import WEIGHTS, Query
from .columns import Column
from .results import Reply
from .rows import Source, Subject, Text

# Raise this when the same documents would give other cells.
VERSION = 2
SECONDS_OF_PATIENCE = 120
_REPLY = TypeAdapter(Reply)


@dataclass
class Filler:
    index: Index
    columns: Sequence[Column]
    asked_by: Sequence[Source] = ()  # the regulation whose words the questions are
    max_cost: float | None = None
    deadline: float = math.inf  # by the monotonic clock, for beginning a row
    warnings: list[str] = field(default_factory=list)

    def __post_init__(self) -> None:
        self._queries = [Query(self.index, column) for column in self.columns]
        self._begun: Subject | None = None  # the first row to be worked out, which no deadline stops
        self._cache = ModelCache(self.index.settings.home)

    def fill(self, subjects: Sequence[Subject]) -> dict[Subject, list[Reply]]:
        """The rows that are done by the deadline. Where the model fails, a row is filled without it."""
        settings = self.index.settings
        with progress.task("Filling the matrix", len(subjects)) as task:

            def counted(subject: Subject, client: Client | None = None) -> list[Reply] | None:
                row = self._row(subject, client)
                task.advance()
                return row

            if may_write(settings):
                with Client(
                    settings, self.max_cost, settings.gemini_answer_model, SECONDS_OF_PATIENCE
                ) as client:
                    rows = client.side_by_side(lambda subject: counted(subject, client), subjects)
            else:
                rows = list(map(counted, subjects))
        return {subject: row for subject, row in zip(subjects, rows, strict=True) if row is not None}

    def _row(self, subject: Subject, client: Client | None) -> list[Reply] | None:
        keys = {query: self._key(subject, query.asked, client) for query in self._queries}
        cached = self._cache.get(keys.values())
        replies = {query: _REPLY.validate_json(cached[key]) for query, key in keys.items() if key in cached}
        if missing := [query for query in self._queries if query not in replies]:
            if self._begun not in (None, subject) and monotonic() > self.deadline:
                return None
            self._begun = self._begun or subject
            try:
                replies.update(zip(missing, self._worked_out(subject, missing, client), strict=True))
            except ProviderError as error:
                if client is None:
                    raise
                self.warnings.append(f"{subject.document.name} was read without the model. {error}")
                return self._row(subject, None)
            self._keep(subject, {keys[query]: replies[query] for query in missing})
        return [replies[query] for query in self._queries]

    def _worked_out(self, subject: Subject, queries: list[Query], client: Client | None) -> list[Reply]:
        # These load the parser, which a matrix that is all cached does not need.
        from .by_model import replies_of_model
        from .local import reply_locally

        # An index of its own, so that a row's passages are let go with it.
        index = Index(self.index.graph, self.index.settings, None, as_of=self.index.as_of)
        text, *amendments = (Text(index, each.id) for each in subject.sources)
        if client:
            replies = replies_of_model(client, [text, *amendments], queries)
        else:
            replies = [reply_locally(text, amendments, query) for query in queries]
        # A later version's name would outlast its removal in the cache.
        return [
            replace(each, citations=tuple(replace(quote, superseded_by=()) for quote in each.citations))
            for each in replies
        ]

    def _keep(self, subject: Subject, replies: dict[str, Reply]) -> None:
        sources, graph = {each.id: each for each in (*subject.sources, *self.asked_by)}, self.index.graph
        held = {row["id"]: row["sha256"] for row in graph.read("documents/checksums", ids=list(sources))}
        if all(held.get(id) == each.sha256 for id, each in sources.items()):
            owners = [Owner(graph.workspace, each.id, each.sha256) for each in sources.values()]
            self._cache.put_jointly((key, _REPLY.dump_json(each), owners) for key, each in replies.items())

    def _key(self, subject: Subject, column: Column, client: Client | None) -> str:
        settings = self.index.settings
        models = (
            settings.embedding_model,
            settings.reading_model,
            settings.entailment_model,
            settings.other_languages,
            WEIGHTS,
        )
        reader = (client.model, settings.evidence_words) if client else models
        asked = column.model_dump(exclude={"name"})
        return make_id("matrix", json.dumps([VERSION, reader, asdict(subject), asked]))
