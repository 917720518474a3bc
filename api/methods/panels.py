"""The methods of `Evigraph` for panel research."""

from collections.abc import Mapping, Sequence
from typing import Annotated

from pydantic import AfterValidator, Field

from ...core.choices import choose
from ...ingest.inbox import home_id
from ...ingest.sources.source import MEGABYTE
from ...research.panel import briefing
from ...research.panel.asking import vendors_for
from ...research.panel.briefing import ImprovedPrompt, PromptQuality
from ...research.panel.driving import drive
from ...research.panel.lifecycle import Decision, PanelLifecycle
from ...research.panel.planning import (
    LONGEST_CONTEXT,
    LONGEST_LABEL,
    LONGEST_PROMPT,
    LONGEST_WISH,
    MOST_CONTEXTS,
    PanelOrder,
)
from ...research.panel.record import InputContext
from ...research.saved.archive import Research, changeable, read_research
from ..operation import EDITOR, OPERATOR, Argument, operation
from ..schemas import Body
from .base import Methods, several

# Enough for the longest contexts, even where JSON spells each character as two escapes.
LARGEST_RESEARCH = 4 * MEGABYTE


class NewContext(Body):
    label: str = Field(default="", max_length=LONGEST_LABEL)
    text: str = Field(min_length=1, max_length=LONGEST_CONTEXT)


_AS_PAIR = Annotated[NewContext, AfterValidator(lambda sent: (sent.label, sent.text))]
Contexts = Annotated[
    Sequence[tuple[str, str]] | Mapping[str, str],
    Argument("Texts by their labels.", schema=Annotated[list[_AS_PAIR], Field(max_length=MOST_CONTEXTS)]),
]
Prompt = Annotated[str, Argument(most=LONGEST_PROMPT)]
Models = Annotated[
    Sequence[str], Argument("claude, gemini, gpt, glm, perplexity, or an id.", most=10, flags="--model -m")
]
Writer = Annotated[str | None, Argument("The model that merges the results.")]


class Panels(Methods):
    """Runs panels. A method waits until one has ended or needs a decision, but for a member it is queued."""

    @operation(EDITOR, command="panel")
    def panel(
        self,
        prompt: Prompt,
        *,
        models: Models = (),
        using: Annotated[str | None, Argument("The models, in plain words.", most=LONGEST_WISH)] = None,
        synthesis_model: Writer = None,
        contexts: Contexts = (),
        use_workspace: Annotated[bool, Argument("Send the best passages to the vendors too.")] = False,
        skip_synthesis: Annotated[bool, Argument("Only compare the results.")] = False,
        original_prompt: Annotated[Prompt | None, Argument("As it was before it was improved.")] = None,
        draft: Annotated[bool, Argument("Save it for approval.", is_local=True)] = False,
    ) -> Research:
        """Have several vendors' models research a prompt. Without a choice, all that have a key."""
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
        return self.resume_research(self._panel_lifecycle.create(order, draft))

    @operation(EDITOR, "POST /research/{research_id}/approve", command="researches approve", status=202)
    def approve_research(
        self,
        id: str,
        *,
        models: Models = (),
        synthesis_model: Writer = None,
        skip_synthesis: Annotated[bool | None, Argument("Only compare the results.")] = None,
    ) -> Research:
        """Start a panel that is a draft. Any models that are given replace those that it has."""
        self._panel_lifecycle.approve(id, several(models), synthesis_model, skip_synthesis)
        return self.resume_research(id)

    @operation(EDITOR, "POST /research/{research_id}/confirm", command="researches confirm", status=202)
    def confirm_research(self, id: str, decision: Annotated[str, Argument(choices=Decision)]) -> Research:
        """Decide what happens after some of a panel's models have failed."""
        self._panel_lifecycle.confirm(id, choose(Decision, decision, "decision"))
        return self.resume_research(id)

    @operation(EDITOR, "POST /research/{research_id}/retry-failed", command="researches retry", status=202)
    def retry_research(self, id: str) -> Research:
        """Run again what failed of a panel, and pay only for that."""
        self._panel_lifecycle.retry_failed(id)
        return self.resume_research(id)

    @operation(
        EDITOR,
        "POST /research/{research_id}/enhance",
        command="researches enhance",
        status=202,
        largest_body=LARGEST_RESEARCH,
    )
    def enhance_research(
        self,
        id: str,
        *,
        models: Models = (),
        contexts: Contexts = (),
        synthesis_model: Writer = None,
        use_workspace: Annotated[bool | None, Argument("Send passages too. By default, as before.")] = None,
    ) -> Research:
        """Make a new panel from a completed one, with more models or contexts. Its results are reused."""
        added = _labelled(contexts)
        return self.resume_research(
            self._panel_lifecycle.enhance(id, several(models), added, synthesis_model, use_workspace)
        )

    @operation(OPERATOR, command="researches resume")
    def resume_research(self, id: str) -> Research:
        """Go on with a panel that was stopped. What has come back is not asked for again."""
        if changeable(self._graph, id, self._viewer).kind == "panel" and self._is_operator:
            drive(self._graph, self.settings, id)
        return read_research(self._graph, self.settings, id, self._viewer)

    @operation(EDITOR, "POST /research/validate-input", command="researches validate")
    def validate_prompt(self, prompt: Prompt) -> PromptQuality:
        """Have a model judge whether a prompt can be researched as it stands."""
        return briefing.validate(prompt, vendors_for(self._graph, self.settings, self._viewer.name, None))

    @operation(EDITOR, "POST /research/improve-input", command="researches improve")
    def improve_prompt(self, prompt: Prompt) -> ImprovedPrompt:
        """Have a model reword a prompt. Start the panel with both prompts, and both are kept."""
        return briefing.improve(prompt, vendors_for(self._graph, self.settings, self._viewer.name, None))

    @property
    def _panel_lifecycle(self) -> PanelLifecycle:
        home = None if self._is_operator else home_id(self.settings)
        return PanelLifecycle(self._graph, self.settings, self._viewer, home)


def _labelled(contexts: Contexts) -> list[InputContext]:
    pairs: Sequence = list(contexts.items()) if isinstance(contexts, Mapping) else contexts
    return [InputContext(label, text) for label, text in pairs]
