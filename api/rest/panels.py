"""Routes that only a panel has. A step that its state does not allow gets 409."""

from typing import Annotated, Literal

from fastapi import Response
from pydantic import Field

from ...ingest.sources.source import MEGABYTE
from ...research.panel.briefing import ImprovedPrompt, PromptQuality
from ...research.panel.lifecycle import Decision
from ...research.panel.planning import (
    LONGEST_CONTEXT,
    LONGEST_LABEL,
    LONGEST_PROMPT,
    LONGEST_WISH,
    MOST_CONTEXTS,
)
from ...research.saved.archive import Research
from ..workspace import Workspace
from .errors import documented
from .guard import EDITOR, CallersWorkspace, Shared, guarded_router
from .parameters import Body, Id, Words
from .service import Service

router = guarded_router("research")
# Enough for the longest contexts, even where JSON spells each character as two escapes.
LARGEST_RESEARCH = 4 * MEGABYTE
WITH_CONTEXTS = EDITOR | {"x-largest-body": LARGEST_RESEARCH}
PromptText = Annotated[str, Field(min_length=1, max_length=LONGEST_PROMPT)]


class NewContext(Body):
    label: str = Field(default="", max_length=LONGEST_LABEL)
    text: str = Field(min_length=1, max_length=LONGEST_CONTEXT)


class Seating(Body):
    models: list[Words] = Field(default=[], max_length=10, description="Providers' names, or models' ids.")
    synthesis_model: Words | None = None


class Approval(Seating):
    skip_synthesis: bool | None = None


class WithContexts(Seating):
    contexts: list[NewContext] = Field(default=[], max_length=MOST_CONTEXTS)

    @property
    def labelled(self) -> list[tuple[str, str]]:
        return [(each.label, each.text) for each in self.contexts]


class Enhancement(WithContexts):
    use_workspace: bool | None = Field(default=None, description="Send passages too. By default, as before.")


class NewPanel(WithContexts):
    use_workspace: bool = Field(default=False, description="Send the best passages to the vendors too.")
    kind: Literal["panel"] = "panel"
    prompt: PromptText
    original_prompt: PromptText | None = Field(default=None, description="As it was before it was improved.")
    using: str | None = Field(
        default=None, max_length=LONGEST_WISH, description="The models, in plain words."
    )
    skip_synthesis: bool = False

    def submit(self, workspace: Workspace, draft: bool = False) -> Research:
        options = self.model_dump(exclude={"kind", "contexts"})
        return workspace.panel(**options, contexts=self.labelled, draft=draft)


class Confirmation(Body):
    decision: Decision


class RawPrompt(Body):
    prompt: PromptText


def queued(service: Service, response: Response, research: Research) -> Research:
    service.panels.wake()
    response.headers["Location"] = f"/v1/research/{research.id}"
    return research


@router.post("/research/draft", status_code=201, openapi_extra=WITH_CONTEXTS)
def draft_research(
    service: Shared, workspace: CallersWorkspace, response: Response, asked: NewPanel
) -> Research:
    """Saves a panel, which starts when it is approved."""
    return queued(service, response, asked.submit(workspace, draft=True))


@router.post("/research/validate-input", openapi_extra=EDITOR)
def validate_prompt(workspace: CallersWorkspace, asked: RawPrompt) -> PromptQuality:
    """Has a model judge whether a prompt can be researched as it stands."""
    return workspace.validate_prompt(asked.prompt)


@router.post("/research/improve-input", openapi_extra=EDITOR)
def improve_prompt(workspace: CallersWorkspace, asked: RawPrompt) -> ImprovedPrompt:
    """Has a model reword a prompt. Start the panel with both prompts, and both are kept."""
    return workspace.improve_prompt(asked.prompt)


@router.post(
    "/research/{research_id}/approve", status_code=202, openapi_extra=EDITOR, responses=documented(409)
)
def approve_research(
    service: Shared,
    workspace: CallersWorkspace,
    response: Response,
    research_id: Id,
    asked: Approval | None = None,
) -> Research:
    """Starts a draft. `models` replace those that it has."""
    options = asked.model_dump() if asked else {}
    return queued(service, response, workspace.approve_research(research_id, **options))


@router.post(
    "/research/{research_id}/confirm", status_code=202, openapi_extra=EDITOR, responses=documented(409)
)
def confirm_research(
    service: Shared, workspace: CallersWorkspace, response: Response, research_id: Id, asked: Confirmation
) -> Research:
    """Decides what happens after some models have failed."""
    return queued(service, response, workspace.confirm_research(research_id, asked.decision))


@router.post(
    "/research/{research_id}/retry-failed", status_code=202, openapi_extra=EDITOR, responses=documented(409)
)
def retry_research(
    service: Shared, workspace: CallersWorkspace, response: Response, research_id: Id
) -> Research:
    """Runs the calls that failed again, or the synthesis if that failed."""
    return queued(service, response, workspace.retry_research(research_id))


@router.post(
    "/research/{research_id}/enhance", status_code=202, openapi_extra=WITH_CONTEXTS, responses=documented(409)
)
def enhance_research(
    service: Shared, workspace: CallersWorkspace, response: Response, research_id: Id, asked: Enhancement
) -> Research:
    """A new research, with the finished results of this one and these further models and contexts."""
    options = asked.model_dump(exclude={"contexts"})
    return queued(
        service, response, workspace.enhance_research(research_id, **options, contexts=asked.labelled)
    )
