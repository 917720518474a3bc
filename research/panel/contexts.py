"""What the synthesis model works out before it writes. A reply that does not fit is repaired once."""

from typing import Literal

from pydantic import BaseModel, Field


class Default(BaseModel):
    key: str
    value: str
    reason: str


class Safety(BaseModel):
    high_stakes: bool = Field(description="Whether a wrong answer could harm health, money or rights.")
    disclaimers: list[str]


class ResearchContext(BaseModel):
    """What the question is after."""

    title: str = Field(min_length=1, max_length=120)
    language: str = Field(min_length=2, max_length=35, description="Of the question, as a BCP 47 tag.")
    domain: str = Field(min_length=1)
    mode: Literal["compact", "standard", "audit"]
    intent: str = Field(min_length=1)
    assumptions: list[str]
    defaults_applied: list[Default]
    style: str
    time_scope: str
    locale_scope: str
    plan: list[str] = Field(description="The questions that a good report answers, in order.")
    output_format: str
    safety: Safety
    red_flags: list[str]


class Conflict(BaseModel):
    topic: str
    sources: list[str]
    difference: str


class SynthesisContext(BaseModel):
    """How the reports are to be merged."""

    goals: list[str] = Field(min_length=1)
    missing_sections: list[str]
    conflicts: list[Conflict]
    source_preference: str
