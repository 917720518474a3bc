"""The replies whose results hold a document's key, a path on the server. They give its id instead."""

import dataclasses

from pydantic import BaseModel, Field

from ...graph.exploration.evidence import Evidence
from ...research.agent import loop
from ...research.agent.loop import ToolUse
from ...research.answers import results as answers
from ...research.matrix import results as matrices
from ...research.retrieval import results as retrieval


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


class AgentAnswer(Answer):
    trace: list[ToolUse]


class MatrixCell(BaseModel):
    document: str
    path: str
    document_id: str
    question: str
    column: str
    answer: str | None = Field(description="Short, or the sentence that answers. Null if none was found.")
    value: bool | int | float | str | None
    value_type: matrices.ValueType | None
    unit: str | None
    confidence: float
    citations: list[Citation]
    method: str
    odd: str | None = Field(description="Why it stands out in its column.")
    review: str | None


class Matrix(BaseModel):
    title: str
    name: str | None
    cells: list[MatrixCell] = Field(description="Row by row.")
    warnings: list[str]
    waiting: int = Field(description="The rows that there was no time for.")


WITHOUT_PATHS = {
    matrices.Cell: MatrixCell,
    matrices.Matrix: Matrix,
    retrieval.Hit: Hit,
    answers.Answer: Answer,
    loop.AgentAnswer: AgentAnswer,
}
