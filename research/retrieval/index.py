"""The graph, as the search for one question sees it. What it has looked up once, it remembers."""

import copy
import datetime
import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, cached_property

import numpy as np

from ...core.documents import in_context
from ...core.extraction import Passage
from ...core.ids import workspace_id
from ...core.keywords import query_terms
from ...core.languages import ENGLISH, likely_language
from ...core.names import name_key
from ...core.settings import Settings
from ...core.text import STOP_WORDS, stems
from ...graph.database import Graph
from ...graph.documents.passages import PassageText
from ...graph.embeddings import Embeddings
from ...graph.resolution.spellings import lookup_id
from ...providers.local.ranking import embedder, multilingual_embedder, rerank, vectors_by

LONGEST_NAME = 10  # words
WORDS_SEARCHED_FOR_NAMES = 400
HUB_DEGREE = 300
PASSAGES_OF_A_WORD = 200
_TOKEN = re.compile(r"&|\w[\w+#]*(?:[.'’]\w+)*")


@dataclass(frozen=True, eq=False)
class StoredPassage(PassageText):
    embedding: list[float]
    document_id: str
    document: str
    key: str
    title: str
    subjects: list[str]
    superseded_by: list[str]
    date: datetime.date | None = None  # of its document
    kind: str = ""
    replaced_on: datetime.date | None = None  # when a later version took its document's place, if known
    language: str = ENGLISH
    multilingual_embedding: list[float] | None = None

    @cached_property
    def in_context(self) -> str:
        return in_context(self.title, Passage(self.text, self.page, self.section))

    @cached_property
    def stems(self) -> set[str]:
        return stems(self.in_context)

    @cached_property
    def vector(self) -> np.ndarray:
        return np.array(self.embedding, np.float32)

    def cosine(self, other: "StoredPassage") -> float:
        is_english = self.language == other.language == ENGLISH
        if is_english or not (self.multilingual_embedding and other.multilingual_embedding):
            return float(self.vector @ other.vector)
        return float(np.dot(self.multilingual_embedding, other.multilingual_embedding))


@dataclass(frozen=True)
class KnownName:
    """A stretch of some text that is the name of an entity or a document, or of several."""

    start: int
    end: int
    key: str
    ids: list[str]
    passages_about: list[str]


@dataclass(frozen=True)
class SharedEntity:
    """An entity of one passage, and the other passages that have it."""

    name: str
    aliases: list[str]
    degree: int
    is_subject: bool
    mentioning: list[str]
    about: list[str]


@dataclass(frozen=True)
class MentionedEntity:
    name: str
    type: str
    aliases: list[str]


class Index:
    def __init__(
        self,
        graph: Graph,
        settings: Settings,
        documents: list[str] | None,
        depth: int = 50,
        as_of: datetime.date | None = None,
    ) -> None:
        """`documents` narrows every look-up. `depth` is how many hits the vector index is asked for.

        With `as_of`, a document counts as replaced only if it had been by then.
        """
        self.graph, self._depth, self.as_of = graph, depth, as_of
        self.embeddings = Embeddings.of(graph)
        self.settings = self.embeddings.applied_to(settings)
        self._passages: dict[str, StoredPassage] = {}
        self._logits: dict[tuple[str, str], float] = {}
        self._languages: dict[str, str] = {}
        self.vector = cache(self._vector)
        self.multilingual_vector = cache(self._multilingual_vector)
        self._narrow(documents)

    def within(self, documents: list[str]) -> "Index":
        """The same index over fewer documents. The two share their passages and their models' output."""
        narrower = copy.copy(self)
        narrower._narrow(documents)
        return narrower

    def _narrow(self, documents: list[str] | None) -> None:
        self.documents = documents
        self.by_keyword = cache(self._by_keyword)
        self.by_meaning = cache(self._by_meaning)
        self.names_in = cache(self._names_in)

    def passages(self, ids: Iterable[str]) -> list[StoredPassage]:
        """Read passages in order, without any that were removed in the meantime."""
        wanted = list(dict.fromkeys(ids))
        if missing := [id for id in wanted if id not in self._passages]:
            rows = self.graph.read("search/passages", ids=missing, as_of=self.as_of)
            if any(row["text"] is None for row in rows):
                raise LookupError("A passage was deleted while it was read.")  # and so it is read again
            self._passages |= {row["id"]: StoredPassage(**row) for row in rows}
        return [self._passages[id] for id in wanted if id in self._passages]

    def entities(self, passages: list[str]) -> dict[str, list[MentionedEntity]]:
        """List the entities that each passage mentions."""
        found: dict[str, list[MentionedEntity]] = {id: [] for id in passages}
        for row in self.graph.read("search/entities", passages=passages):
            found[row["passage"]].append(MentionedEntity(row["name"], row["type"], row["aliases"]))
        return found

    def relevance(self, question: str, texts: list[str]) -> list[float]:
        """The reranker's logits."""
        missing = [text for text in dict.fromkeys(texts) if (question, text) not in self._logits]
        for text, logit in zip(missing, rerank(self.settings, question, missing), strict=True):
            self._logits[question, text] = logit
        return [self._logits[question, text] for text in texts]

    def language_of(self, text: str) -> str:
        return likely_language(text) if self.settings.other_languages else ENGLISH

    def languages(self, passages: Iterable[str]) -> dict[str, str]:
        """Look up each passage's language, without reading its text."""
        wanted = list(passages)
        if self.embeddings.languages and (missing := [id for id in wanted if id not in self._languages]):
            rows = self.graph.read("languages/of_passages", ids=missing)
            self._languages |= {row["id"]: row["language"] for row in rows}
        return {id: self._languages.get(id, ENGLISH) for id in wanted}

    def cosine(self, text: str, passage: StoredPassage) -> float:
        """Compare a text with a passage, by the embedder that knows the languages of both."""
        is_english = passage.language == self.language_of(text) == ENGLISH
        vector = None if is_english else self.multilingual_vector(text)
        if vector is None or passage.multilingual_embedding is None:
            return float(passage.vector @ self.vector(text))
        return float(vector @ passage.multilingual_embedding)

    def shared_entities(self, passage: StoredPassage) -> list[SharedEntity]:
        """Find the entities that a passage shares. Its names are looked up too, in case it missed one."""
        names = [name for name in self.names_in(passage.text) if name.passages_about or " " in name.key]
        rows = self.graph.read(
            "search/hop",
            passage=passage.id,
            named=[id for name in names for id in name.ids],
            hub_degree=HUB_DEGREE,
            documents=self.documents,
        )
        return [SharedEntity(**row) for row in rows]

    def spread(self, terms: Iterable[str]) -> dict[str, list[str]]:
        """Find, for each word, the documents of the best passages that have it: all, if it is rare."""
        queries = [{"word": word, "query": self.lucene(word)} for word in terms]
        rows = self.graph.read("search/spread", queries=queries, limit=PASSAGES_OF_A_WORD)
        return {row["word"]: row["documents"] for row in rows}

    def lucene(self, terms: str) -> str:
        return f"+workspace_id:{workspace_id(self.graph.workspace)}^0 +indexed:({terms})"

    def _vector(self, text: str) -> np.ndarray:
        return vectors_by(embedder(self.settings), [text])[0]

    def _multilingual_vector(self, text: str) -> np.ndarray | None:
        encoder = multilingual_embedder(self.settings)
        return vectors_by(encoder, [text])[0] if encoder else None

    def _by_keyword(self, text: str) -> dict[str, float]:
        """Scores as shares of the best. Only folded words reach Lucene, so nothing typed is syntax."""
        terms = query_terms(text, self.embeddings.languages or ())
        if not terms:
            return {}
        query, limit = self.lucene(terms), 2 * self._depth
        scanned = limit if self.documents is None else 1_000_000
        rows = self.graph.read(
            "search/keyword", query=query, limit=limit, scanned=scanned, documents=self.documents
        )
        return {row["id"]: row["score"] / rows[0]["score"] for row in rows if row["score"] > 0}

    def _by_meaning(self, text: str) -> dict[str, float]:
        """Cosines, the nearest first. English passages meet an English text by the English embedder."""
        form = "filtered" if self.graph.database.filters_vectors else "plain"
        usual = self._nearest(self.vector(text), f"search/vector_{form}", "search/vector_exact")
        if (vector := self.multilingual_vector(text)) is None:
            return usual
        across = self._nearest(vector, "languages/nearest", "languages/nearest_exact")
        if self.language_of(text) != ENGLISH:
            return across or usual
        languages = self.languages([*usual, *across])
        found = {id: cosine for id, cosine in usual.items() if languages[id] == ENGLISH}
        found |= {id: cosine for id, cosine in across.items() if languages[id] != ENGLISH}
        return dict(sorted(found.items(), key=lambda item: -item[1])) or usual

    def _nearest(self, vector: np.ndarray, by_index: str, exactly: str) -> dict[str, float]:
        """The last two name the queries."""
        parameters = {"vector": vector.tolist(), "limit": self._depth, "documents": self.documents}
        rows = self.graph.read(by_index, **parameters) if self.documents is None else []
        # Too few: the workspace is small, or others have crowded it out of the index.
        if len(rows) < self._depth:
            rows = self.graph.read(exactly, **parameters)
        return {row["id"]: row["cosine"] for row in rows}

    def _names_in(self, text: str) -> list[KnownName]:
        """The longest known names, from left to right."""
        candidates = _possible_names(text)
        keys = {key for _, _, key in candidates}
        names = [{"key": key, "lookup": lookup_id(self.graph.workspace, key)} for key in keys]
        known = {
            row["key"]: row for row in self.graph.read("search/names", names=names, documents=self.documents)
        }
        found: list[KnownName] = []
        for start, end, key in candidates:
            if key in known and (not found or start >= found[-1].end):
                found.append(KnownName(start, end, **known[key]))
        return found


def _possible_names(text: str) -> list[tuple[int, int, str]]:
    """The start, end and key of each run of words that begins with a capital, longer runs first."""
    tokens = list(_TOKEN.finditer(text))[:WORDS_SEARCHED_FOR_NAMES]
    is_typed_in_lower_case = text[1:].islower()
    candidates = []
    for position, first in enumerate(tokens):
        if first[0].islower() and not is_typed_in_lower_case:
            continue
        for last in reversed(tokens[position : position + LONGEST_NAME]):
            key = name_key(text[first.start() : last.end()])
            if not STOP_WORDS.issuperset(key.split()):
                candidates.append((first.start(), last.end(), key))
    return candidates
