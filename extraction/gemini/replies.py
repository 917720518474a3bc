"""The shape of Gemini's reading of one passage. Sentences count from 1 within it."""

from typing import Annotated, Literal

from pydantic import BaseModel, Field

from ...core.extraction import EntityType, Relation
from ...providers.llm.structured import Item

Confidence = Annotated[float, Field(ge=0, le=1)]


class ReadEntity(BaseModel):
    sentence: int
    name: str
    type: EntityType
    confidence: Confidence


class ReadRelation(BaseModel):
    sentence: int
    head: str | None
    # The others come from headers and lists, which code reads.
    type: Literal[
        Relation.AUTHORED,
        Relation.SIGNED,
        Relation.REFERENCES,
        Relation.SUPERSEDES,
        Relation.WORKS_AT,
        Relation.REPORTS_TO,
        Relation.BUDGET,
        Relation.DEADLINE,
        Relation.PART_OF,
        Relation.LOCATED_IN,
        Relation.RELATED_TO,
    ]
    tail: str | None
    label: str | None = None
    confidence: Confidence


class ReadFinding(BaseModel):
    sentence: int
    claim: str | None = None
    subject: str | None = None
    measure: str
    tier: Literal["CONFIRMED", "STRONG_INDICATOR", "INFERENCE", "SPECULATION"]
    confidence: Confidence


class ReadPassage(Item):
    entities: list[ReadEntity]
    relations: list[ReadRelation]
    findings: list[ReadFinding]
