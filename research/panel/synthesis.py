"""The steps after the calls. Each is saved as it ends, so that a restart pays for none of them again."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from pydantic import BaseModel, Field

from ...core import progress
from ...core.errors import DatabaseError, EvigraphError, ProviderError, UsageError
from ...core.settings import Settings
from ...graph.database import Graph
from ...graph.workspaces import researches
from ...providers.llm.catalogue import model_called
from ...providers.llm.failures import CallError
from ...providers.llm.messages import storable
from ...providers.llm.vendors import Vendors
from . import store
from .asking import Shape, ask_for, contexts_of, vendors_for
from .claims import cross_checked
from .contexts import ResearchContext, SynthesisContext
from .record import InputContext, Panel, PanelSection


class Written(BaseModel):
    heading: str = Field(min_length=1)
    text: str = Field(min_length=1)
    sources: list[str] = []


class Writing(BaseModel):
    sections: list[Written] = Field(min_length=1)


class Attributed(BaseModel):
    number: int
    sources: list[str]


class Attributions(BaseModel):
    sections: list[Attributed]


def synthesise(graph: Graph, settings: Settings, id: str) -> None:
    """Check the claims and write the synthesis. Only a failure of the writing raises."""
    run = _Synthesis(graph, settings, id, store.read(settings, id))
    run.step("claims", "Checking the claims", run.check_claims)
    if run.panel.skip_synthesis:
        return
    run.step("research context", "Working out what is asked", run.infer_research_context)
    run.step("synthesis context", "Planning the synthesis", run.infer_synthesis_context)
    run.step("sections", "Writing the synthesis", run.write, is_needed=True)
    if run.panel.attribution == "incomplete":
        run.step("attribution", "Repairing the attribution", run.repair_attribution)


@dataclass
class _Synthesis:
    """One run of the synthesis. While it runs, nothing else changes the panel."""

    graph: Graph
    settings: Settings
    id: str
    panel: Panel

    def step(self, name: str, phase: str, work: Callable[[], None], is_needed: bool = False) -> None:
        if name in self.panel.steps_done or name in self.panel.failed_steps:
            return
        researches.set_phase(self.graph, self.id, phase)
        try:
            with progress.task(phase):
                work()
        except EvigraphError as error:
            if is_needed or isinstance(error, DatabaseError):
                raise
            self.panel.failed_steps[name] = str(error)
        else:
            self.panel.steps_done.append(name)
        with store.editing(self.settings, self.id) as saved:
            vars(saved).update(vars(self.panel))

    def check_claims(self) -> None:
        self.panel.claims, notes = cross_checked(self.graph, self.settings, self.panel.completed)
        self.panel.notes += notes

    def infer_research_context(self) -> None:
        context = self._ask("research_context", {"question": self.panel.prompt}, ResearchContext)
        self.panel.research_context, self.panel.title = context, _line(context.title) or self.panel.title

    def infer_synthesis_context(self) -> None:
        # Only what the models said. The documents' verdicts stay on this machine.
        disagreements = [
            [{"source": each.model, "says": each.text} for each in (claim, *claim.differing)]
            for claim in self.panel.claims
            if claim.differing
        ]
        data = self._briefed() | {"disagreements": disagreements}
        self.panel.synthesis_context = self._ask("synthesis_context", data, SynthesisContext)

    def write(self) -> None:
        written = self._ask("synthesis", self._briefed(), Writing).sections
        self.panel.sections = [
            PanelSection(_line(each.heading), storable(each.text), *self._known(each.sources))
            for each in written
        ]
        self.panel.attribution = "incomplete" if self._unattributed() else "complete"

    def repair_attribution(self) -> None:
        lacking = self._unattributed()
        sections = [{"number": number, "text": each.text} for number, each in lacking.items()]
        for each in self._ask(
            "attribution", self._material() | {"sections": sections}, Attributions
        ).sections:
            if section := lacking.get(each.number):
                section.models, section.contexts = self._known(each.sources)
        self.panel.attribution = "incomplete" if self._unattributed() else "repaired"

    def _unattributed(self) -> dict[int, PanelSection]:
        numbered = enumerate(self.panel.sections, start=1)
        return {number: each for number, each in numbered if not (each.models or each.contexts)}

    def _known(self, sources: list[str]) -> tuple[list[str], list[str]]:
        """The models and the contexts among them. One that the writer made up counts for nothing."""
        named = {each.strip().casefold() for each in sources}
        models = [
            each.model for each in self.panel.completed if named & {each.model.casefold(), each.provider}
        ]
        return models, [each.label for each in self._contexts if each.label.casefold() in named]

    def _material(self) -> dict[str, Any]:
        reports = [
            {"source": each.model, "text": each.text, "cites": [vars(page) for page in each.sources]}
            for each in self.panel.completed
        ]
        contexts = [{"source": each.label, "text": each.text} for each in self._contexts]
        return {"question": self.panel.prompt, "reports": reports, "contexts": contexts}

    def _briefed(self) -> dict[str, Any]:
        inferred = {name: getattr(self.panel, name) for name in ("research_context", "synthesis_context")}
        return self._material() | {name: each.model_dump() for name, each in inferred.items() if each}

    def _ask(self, purpose: str, data: dict[str, Any], shape: type[Shape]) -> Shape:
        """Ask the synthesis model. If it fails, another model of the panel that did reply takes over."""
        failed: set[str] = set()
        while True:
            writer = self.panel.synthesis_model or ""
            try:
                return ask_for(self._vendors, model_called(self.settings, writer), purpose, data, shape)
            except (ProviderError, UsageError) as error:  # the second, if it is no longer on offer
                failed.add(writer)
                others = (each.asked for each in self.panel.completed if each.model not in failed)
                heir = next((each for each in others if each.can_synthesise), None)
                can_go_on = purpose != "synthesis" and not isinstance(error, CallError | UsageError)
                if heir is None or can_go_on:
                    raise
                self.panel.synthesis_model = heir.id
                self.panel.notes.append(f"{heir.id} took the synthesis over from {writer}. {error}")

    @cached_property
    def _vendors(self) -> Vendors:
        return vendors_for(self.graph, self.settings, researches.read(self.graph, self.id).member, self.id)

    @cached_property
    def _contexts(self) -> list[InputContext]:
        return contexts_of(self.graph, self.panel)


def _line(text: str) -> str:
    return " ".join(storable(text).split())
