"""All that is kept of a panel. It is one stored file, which its jobs fill in."""

import datetime
from dataclasses import dataclass, field
from typing import Literal

from ...providers.llm.catalogue import Model, Provider
from ...providers.llm.messages import WebSource
from ..checking.results import Stance, Verdict
from .contexts import ResearchContext, SynthesisContext

WORKSPACE_LABEL = "Workspace documents"


@dataclass
class InputContext:
    label: str
    text: str


@dataclass
class ModelResult:
    """One model's answer.

    `text` is a model's output, and no evidence. `cost` is in US dollars, and null if it is unpriced.
    """

    provider: Provider
    model: str
    status: Literal["pending", "processing", "completed", "failed"] = "pending"
    text: str = ""
    sources: list[WebSource] = field(default_factory=list)
    error: str | None = None
    is_cut_off: bool = False
    started: datetime.datetime | None = None
    finished: datetime.datetime | None = None
    input_tokens: int = 0
    output_tokens: int = 0
    searches: int = 0
    cost: float | None = None
    is_reused: bool = False  # from the research that this one enhances, which paid for it
    attempts: int = 0
    ticket: str | None = None  # of a reply that the vendor is writing in the background
    search_suggestions: str = ""  # HTML of Google's, which its terms require beside the answer

    @property
    def asked(self) -> Model:
        return Model(self.provider, self.model)

    @property
    def is_open(self) -> bool:
        return self.status in ("pending", "processing")

    @property
    def seconds(self) -> float | None:
        return (self.finished - self.started).total_seconds() if self.started and self.finished else None


@dataclass
class PanelSection:
    """A section of the synthesis.

    `text` is Markdown, by the synthesis model. `models` and `contexts` are those behind it.
    """

    heading: str
    text: str
    models: list[str]
    contexts: list[str]


@dataclass
class ModelQuote:
    """A sentence of a model's result."""

    model: str
    text: str
    explanation: str | None = None  # the values that were compared


@dataclass
class DocumentQuote:
    document: str
    document_id: str
    page: int | None
    quote: str
    passage: str
    start: int
    end: int
    stance: Stance
    explanation: str | None


@dataclass
class PanelClaim:
    """What a model said, which others say the same or otherwise, and the verdict of the documents."""

    model: str
    text: str
    agreeing: list[ModelQuote] = field(default_factory=list)
    differing: list[ModelQuote] = field(default_factory=list)
    verdict: Verdict = "unknown"
    evidence: list[DocumentQuote] = field(default_factory=list)


@dataclass(kw_only=True)
class Panel:
    """A panel's whole record. `notes` say what was left out or changed, and why a draft was not started."""

    prompt: str
    original_prompt: str | None = None  # as it was before a model improved it
    title: str
    results: list[ModelResult]
    synthesis_model: str | None
    skip_synthesis: bool = False
    contexts: list[InputContext] = field(default_factory=list)
    use_workspace: bool = False
    passages: list[str] = field(default_factory=list)  # the ids of those that the models are given
    enhances: str | None = None  # the id of an earlier research
    reused_cost: float | None = 0.0  # of the reused results, which is no part of this research's cost
    research_context: ResearchContext | None = None
    synthesis_context: SynthesisContext | None = None
    sections: list[PanelSection] = field(default_factory=list)
    attribution: Literal["complete", "repaired", "incomplete"] | None = None
    claims: list[PanelClaim] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    steps_done: list[str] = field(default_factory=list)
    failed_steps: dict[str, str] = field(default_factory=dict)  # with the cause of each
    synthesis_attempts: int = 0

    @property
    def completed(self) -> list[ModelResult]:
        return [each for each in self.results if each.status == "completed"]

    def result_of(self, provider: str) -> ModelResult | None:
        return next((each for each in self.results if each.provider == provider), None)

    def name_of(self, model: str) -> str:
        """Give the name of a model's provider, of which a panel has only one model."""
        return next((each.provider.label for each in self.results if each.model == model), model)
