"""Which models a workspace's vectors are of, and the second vector that other languages call for.

Every passage has an `embedding`. Once a workspace has a language other than English, each also gets a
`multilingual_embedding`. The first stays in use meanwhile, and afterwards for English against English.
"""

import logging
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from itertools import accumulate
from typing import TYPE_CHECKING

from ..core import progress
from ..core.documents import with_headings
from ..core.errors import DatabaseError, UsageError
from ..core.languages import foreign_language
from ..core.settings import Settings
from ..providers.cache import ModelCache, Owner
from .database import RESTORING, Graph, Row, Transaction

if TYPE_CHECKING:
    from ..providers.local.encoder import Encoder

logger = logging.getLogger(__name__)

PASSAGES_A_TRANSACTION = 200
PASSAGES_A_QUESTION = 1000


@dataclass(frozen=True)
class Embeddings:
    workspace: str
    model: str | None = None
    languages: list[str] | None = None  # those of its documents, other than English
    reindexing: str | None = None
    restoring: object = None

    @classmethod
    def of(cls, graph: Graph) -> "Embeddings":
        return cls(graph.workspace, **next(iter(graph.read("workspaces/embedding_model")), {}))

    def applied_to(self, settings: Settings) -> Settings:
        """Add the workspace's languages to the settings, and its embedding model unless one is set."""
        changes = {}
        if self.languages:
            changes["languages"] = ",".join(sorted({*self.languages, *settings.other_languages}))
        is_set = "embedding_model" in settings.model_fields_set
        if not is_set and self.model not in (None, settings.embedding_model):
            changes["embedding_model"] = self.model
        return settings.model_copy(update=changes) if changes else settings

    def require(self, model: str) -> None:
        """Refuse another embedding model. Vectors of two cannot be compared, and nothing would look wrong."""
        if self.restoring:
            raise DatabaseError(RESTORING.format(workspace=self.workspace))
        if self.reindexing:
            raise UsageError(
                f"The workspace {self.workspace} is being embedded with {self.reindexing}. "
                "If that was stopped, run `evigraph reindex` again."
            )
        if self.model not in (None, model):
            raise UsageError(
                f"The workspace {self.workspace} was embedded with {self.model}, not {model}. "
                "Run `evigraph reindex` to embed it with the new one, or unset EVIGRAPH_EMBEDDING_MODEL."
            )


def workspace_settings(graph: Graph, settings: Settings) -> Settings:
    """The settings with the workspace's own models. Raises if its vectors cannot be used with them."""
    embeddings = Embeddings.of(graph)
    own = embeddings.applied_to(settings)
    embeddings.require(own.embedding_model)
    return own


def follow_languages(graph: Graph, settings: Settings) -> Settings:
    """Record the documents' languages, and add the vectors that they call for. A stopped run resumes."""
    graph.writing(lambda transaction: transaction.run("languages/record"))
    settings = Embeddings.of(graph).applied_to(settings)
    if settings.other_languages:
        add_multilingual_vectors(graph, settings, graph.read("languages/unembedded"))
    return settings


def for_question(graph: Graph, settings: Settings, question: str) -> Settings:
    """Prepare the workspace for a question's language.

    An English workspace gets its second vectors when it is first asked in another language. Someone is
    waiting, so each question adds only so many.
    """
    is_a_sentence = question.rstrip().endswith(("?", "？", "؟", ".", "。"))  # and not a name or a title
    language = is_a_sentence and not settings.other_languages and foreign_language(question)
    if not language:
        return settings
    from ..providers.local.choice import may_switch

    settings = settings.model_copy(update={"languages": language})
    documents = graph.read("languages/unembedded") if may_switch(settings, "embedding_model") else []
    totals = accumulate(each["passages"] for each in documents)
    now = [each for each, total in zip(documents, totals, strict=True) if total <= PASSAGES_A_QUESTION]
    add_multilingual_vectors(graph, settings, now)
    if len(now) < len(documents):
        logger.warning(
            f"{len(documents) - len(now):,} documents cannot be searched by meaning in this language yet. "
            f"Run `evigraph ingest` again with EVIGRAPH_LANGUAGES={language}."
        )
    return settings


def add_multilingual_vectors(graph: Graph, settings: Settings, documents: list[Row]) -> None:
    from ..providers.local.ranking import multilingual_embedder

    if documents and (encoder := multilingual_embedder(settings)):
        with progress.task("Embedding for other languages", len(documents)) as task:
            for group in embedded_groups(graph, settings, [each["id"] for each in documents], encoder):
                graph.writing(partial(_save, rows=group))
                task.advance(len(group))


def embedded_groups(
    graph: Graph, settings: Settings, documents: list[str], encoder: "Encoder | None" = None
) -> Iterator[list[Row]]:
    """The documents with new vectors for their passages, in groups that fit a transaction."""
    group: list[Row] = []
    for id in documents:
        group += [_embedded(settings, id, row, encoder) for row in graph.read("reindex/document", id=id)]
        if sum(len(each["passages"]) for each in group) >= PASSAGES_A_TRANSACTION:
            yield group
            group = []
    if group:
        yield group


def _embedded(settings: Settings, id: str, document: Row, encoder: "Encoder | None") -> Row:
    from ..providers.local.ranking import embed_cached

    cache = ModelCache(settings.home, Owner(settings.workspace, id, document["sha256"]))
    texts = [with_headings(document["title"], each["section"], each["text"]) for each in document["passages"]]
    vectors = embed_cached(settings, cache, texts, encoder)
    passages = [
        {"id": passage["id"], "embedding": vector.tolist()}
        for passage, vector in zip(document["passages"], vectors, strict=True)
    ]
    return {"id": id, "sha256": document["sha256"], "passages": passages}


def _save(transaction: Transaction, rows: list[Row]) -> None:
    transaction.run("languages/save", rows=rows)
