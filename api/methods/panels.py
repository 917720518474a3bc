"""The methods of `Evigraph` for panel research."""

from collections.abc import Mapping, Sequence

from ...core.choices import choose
from ...ingest.inbox import home_id
from ...research.panel import briefing
from ...research.panel.asking import vendors_for
from ...research.panel.briefing import ImprovedPrompt, PromptQuality
from ...research.panel.driving import drive
from ...research.panel.lifecycle import Decision, Desk
from ...research.panel.planning import PanelOrder
from ...research.panel.record import InputContext
from ...research.saved.archive import Research, changeable, read_research
from .base import Methods, several

Contexts = Mapping[str, str] | Sequence[tuple[str, str]]


class Panels(Methods):
    """Each returns when the research has ended or needs a decision. A server's members get it queued."""

    def panel(
        self,
        prompt: str,
        *,
        models: Sequence[str] = (),
        using: str | None = None,
        synthesis_model: str | None = None,
        contexts: Contexts = (),
        use_workspace: bool = False,
        skip_synthesis: bool = False,
        original_prompt: str | None = None,
        draft: bool = False,
    ) -> Research:
        """`contexts` are texts by their labels. `use_workspace` sends the best passages to the vendors."""
        order = PanelOrder(
            prompt=prompt,
            models=several(models),
            using=using,
            synthesis_model=synthesis_model,
            contexts=_labelled(contexts),
            use_workspace=use_workspace,
            skip_synthesis=skip_synthesis,
            original_prompt=original_prompt,
        )
        return self.resume_research(self._desk.create(order, draft))

    def approve_research(
        self,
        id: str,
        *,
        models: Sequence[str] = (),
        synthesis_model: str | None = None,
        skip_synthesis: bool | None = None,
    ) -> Research:
        """Starts a draft. `models` replace those that it has."""
        self._desk.approve(id, several(models), synthesis_model, skip_synthesis)
        return self.resume_research(id)

    def confirm_research(self, id: str, decision: str) -> Research:
        """After some models have failed: `proceed`, `retry` or `cancel`."""
        self._desk.confirm(id, choose(Decision, decision, "decision"))
        return self.resume_research(id)

    def retry_research(self, id: str) -> Research:
        """Pays only for what failed."""
        self._desk.retry_failed(id)
        return self.resume_research(id)

    def enhance_research(
        self,
        id: str,
        *,
        models: Sequence[str] = (),
        contexts: Contexts = (),
        synthesis_model: str | None = None,
        use_workspace: bool | None = None,
    ) -> Research:
        """A new research, with what this one has and these further models and contexts.

        It keeps the workspace's passages too, unless `use_workspace` is False.
        """
        added = _labelled(contexts)
        return self.resume_research(
            self._desk.enhance(id, several(models), added, synthesis_model, use_workspace)
        )

    def resume_research(self, id: str) -> Research:
        """Goes on with a panel that was cut off."""
        if changeable(self._graph, id, self._viewer).kind == "panel" and self._is_operator:
            drive(self._graph, self.settings, id)
        return read_research(self._graph, self.settings, id, self._viewer)

    def validate_prompt(self, prompt: str) -> PromptQuality:
        return briefing.validate(prompt, vendors_for(self._graph, self.settings, self._viewer.name, None))

    def improve_prompt(self, prompt: str) -> ImprovedPrompt:
        """Give `panel` both its `prompt` and its `original_prompt`, and both are kept."""
        return briefing.improve(prompt, vendors_for(self._graph, self.settings, self._viewer.name, None))

    @property
    def _desk(self) -> Desk:
        home = None if self._is_operator else home_id(self.settings)
        return Desk(self._graph, self.settings, self._viewer, home)


def _labelled(contexts: Contexts) -> list[InputContext]:
    pairs: Sequence = list(contexts.items()) if isinstance(contexts, Mapping) else contexts
    return [InputContext(label, text) for label, text in pairs]
