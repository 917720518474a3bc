"""Routes that search and ask. A reply has a document's id in place of its key, a path on the server."""

import dataclasses
import datetime
from typing import Annotated, Any

from pydantic import BaseModel, Field

from ...core.extraction import Kind
from ...graph.documents.listing import require_stored
from ...graph.exploration.evidence import Evidence
from ...research.answers.conversation import MOST_TURNS, Turn
from ...research.retrieval.results import Mode
from ...research.retrieval.search import LONGEST_QUERY, MOST_HITS
from ..workspace import Workspace, with_ids
from .guard import READER, CallersWorkspace, guarded_router
from .parameters import Body, Id, Words

router = guarded_router("questions")
Text = Annotated[str, Field(min_length=1, max_length=LONGEST_QUERY)]


class Narrowed(Body):
    document_ids: list[Id] = Field(default=[], max_length=100)
    tag: Words | None = None
    kind: Kind | None = None
    since: datetime.date | None = None

    def filters(self, workspace: Workspace) -> dict[str, Any]:
        documents = [require_stored(workspace.graph, id) for id in self.document_ids]
        return {"documents": documents, "tag": self.tag, "kind": self.kind, "since": self.since}


class Dated(Narrowed):
    as_of: datetime.date | None = Field(
        default=None, description="Use the versions and relationships of that day."
    )

    def filters(self, workspace: Workspace) -> dict[str, Any]:
        return super().filters(workspace) | {"as_of": self.as_of}


class Search(Dated):
    query: Text
    k: int = Field(default=5, ge=1, le=MOST_HITS)
    mode: Mode = Mode.GRAPH


class Question(Dated):
    question: Text
    history: list[Turn] = Field(default=[], max_length=MOST_TURNS, description="The oldest turn first.")

    def filters(self, workspace: Workspace) -> dict[str, Any]:
        return super().filters(workspace) | {"history": self.history}


class Hit(BaseModel):
    document: str
    document_id: str
    title: str
    page: int | None
    section: str | None
    text: str
    score: float
    passage: str
    path: list[str] = Field(description="The documents and entities through which a chain reached it.")
    superseded_by: list[str]
    entities: list[str] = Field(description="The names in it, without dates and amounts.")


class Hits(BaseModel):
    hits: list[Hit]


@dataclasses.dataclass(frozen=True)
class Citation(Evidence):
    """A quote, and the names of the documents that replace its own."""

    superseded_by: list[str]


class Step(BaseModel):
    start: str
    relation: str
    end: str
    quotes: list[Citation]


class Conflict(BaseModel):
    explanation: str
    cited: Citation
    other: Citation


class StaleSource(BaseModel):
    document: str
    document_id: str
    staleness: int
    signals: list[str]
    explanation: str


class Answer(BaseModel):
    question: str
    answer: str | None = Field(description="Short, or the sentences that answer. Null if none was found.")
    text: str = Field(description="Its numbers in brackets count `citations` from 1.")
    citations: list[Citation]
    path: list[Step]
    conflicts: list[Conflict]
    method: str = Field(description="Who wrote `text`: `gemini`, `endpoint` or `local`.")
    warnings: list[str]
    stale: list[StaleSource] = Field(default=[], description="The cited documents that may be out of date.")
    confidence: float = Field(description="The chance that the likeliest answer is right.")
    closest: list[Citation] = Field(default=[], description="The nearest passages, where there is no answer.")


@router.post("/search", openapi_extra=READER)
def search(workspace: CallersWorkspace, search: Search) -> Hits:
    """Ranked passages."""
    hits = workspace.search(search.query, search.k, mode=search.mode, **search.filters(workspace))
    return Hits(hits=[with_ids(hit, workspace) for hit in hits])


@router.post("/ask", openapi_extra=READER)
def ask(workspace: CallersWorkspace, question: Question) -> Answer:
    """An answer with its quotes and its path, or the closest passages if none was found."""
    answer = workspace.ask(question.question, **question.filters(workspace))
    return Answer(**with_ids(answer, workspace))
