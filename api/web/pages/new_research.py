"""The forms that set research going: a new one of either kind, a draft's approval, and an enhancement."""

from itertools import zip_longest
from typing import Annotated, Any, Literal

from fastapi import Form, Request, Response
from pydantic import BaseModel

from ....core.errors import ProviderError, UsageError
from ....graph.documents.catalogue import Filters
from ....graph.documents.listing import require_stored
from ....graph.workspaces.members import Member
from ....graph.workspaces.researches import Kind
from ....research.documents.brief import Brief, Scope
from ....research.panel import planning
from ...rest.guard import EDITOR, Caller, CallersWorkspace, Shared
from ...rest.panels import WITH_CONTEXTS
from ...rest.parameters import Id
from ...worker.research import Order, submit
from ...workspace import Workspace
from ..guard import page_router
from ..links import url
from ..parameters import MaybeWords
from ..rendering import redirect, render

router = page_router()
# Past this many, a list of check boxes is no way to choose.
MOST_LISTED = 300


class PanelForm(BaseModel):
    """Each provider that is ticked has its model among `model`, as "provider id"."""

    prompt: str = ""
    original_prompt: str = ""
    provider: list[str] = []
    model: list[str] = []
    using: str = ""
    writer: str = ""  # a model's id, "none", or empty for the usual one
    label: list[str] = []
    text: list[str] = []
    use_workspace: bool = False
    action: Literal["start", "draft", "validate", "improve"] = "start"

    @property
    def models(self) -> list[str]:
        chosen = {provider: id for provider, _, id in (each.partition(" ") for each in self.model)}
        return [chosen.get(provider, provider) for provider in self.provider]

    @property
    def contexts(self) -> list[tuple[str, str]]:
        """A browser counts a line's end as one character, and sends two."""
        pairs = zip_longest(self.label, self.text, fillvalue="")
        return [(label, text.replace("\r\n", "\n")) for label, text in pairs if text.strip()]

    @property
    def synthesis_model(self) -> str | None:
        return None if self.writer in ("", "none") else self.writer

    def require_models(self) -> list[str]:
        if not self.models:
            raise UsageError("Tick at least one provider.")
        return self.models


class DocumentsForm(BaseModel):
    instruction: str = ""
    scope: Scope = Scope.MODERATE
    document: list[Id] = []
    tag: MaybeWords = None
    urls: str = ""


@router.get("/research/new", openapi_extra=EDITOR)
def new_research(
    request: Request, workspace: CallersWorkspace, caller: Caller, kind: Kind = "documents"
) -> Response:
    if kind == "documents":
        return _documents_page(request, workspace, DocumentsForm())
    keyed = [each.provider.value for each in workspace.providers(caller.id) if each.key]
    return _panel_page(request, workspace, caller, PanelForm(provider=keyed))


@router.post("/research/new/documents", openapi_extra=EDITOR)
def start_on_documents(
    request: Request,
    service: Shared,
    workspace: CallersWorkspace,
    caller: Caller,
    form: Annotated[DocumentsForm, Form()],
) -> Response:
    filters = Filters([require_stored(workspace.graph, id) for id in form.document], tag=form.tag)
    order = Order(Brief(form.instruction, form.scope), form.urls.split(), filters, keep=True, max_cost=None)
    try:
        id = submit(workspace, caller.name, order)
    except UsageError as error:
        return _documents_page(request, workspace, form, str(error))
    service.researcher.wake()
    return redirect(request, url(f"/research/{id}"))


@router.post("/research/new/panel", openapi_extra=WITH_CONTEXTS)
def start_panel(
    request: Request,
    service: Shared,
    workspace: CallersWorkspace,
    caller: Caller,
    form: Annotated[PanelForm, Form()],
) -> Response:
    try:
        if form.action == "validate":
            return _panel_page(
                request, workspace, caller, form, judged=workspace.validate_prompt(form.prompt)
            )
        if form.action == "improve":
            improved = workspace.improve_prompt(form.prompt)
            form.prompt, form.original_prompt = (
                improved.prompt,
                form.original_prompt or improved.original_prompt,
            )
            return _panel_page(request, workspace, caller, form)
        research = workspace.panel(
            form.prompt,
            models=() if form.using.strip() else form.require_models(),
            using=form.using.strip() or None,
            synthesis_model=form.synthesis_model,
            contexts=form.contexts,
            use_workspace=form.use_workspace,
            skip_synthesis=form.writer == "none",
            original_prompt=form.original_prompt or None,
            draft=form.action == "draft",
        )
    except (UsageError, ProviderError) as error:
        return _panel_page(request, workspace, caller, form, problem=str(error))
    service.panels.wake()
    return redirect(request, url(f"/research/{research.id}"))


@router.post("/research/{research_id}/approve", openapi_extra=EDITOR)
def approve_research(
    request: Request,
    service: Shared,
    workspace: CallersWorkspace,
    research_id: Id,
    form: Annotated[PanelForm, Form()],
) -> Response:
    workspace.approve_research(
        research_id,
        models=form.require_models(),
        synthesis_model=form.synthesis_model,
        skip_synthesis=form.writer == "none",
    )
    service.panels.wake()
    return redirect(request, url(f"/research/{research_id}"))


@router.get("/research/{research_id}/enhance", openapi_extra=EDITOR)
def enhancement_form(
    request: Request, workspace: CallersWorkspace, caller: Caller, research_id: Id
) -> Response:
    panel = workspace.saved_research(research_id).panel
    form = PanelForm(use_workspace=bool(panel and panel.use_workspace))
    return _panel_page(request, workspace, caller, form, earlier=research_id)


@router.post("/research/{research_id}/enhance", openapi_extra=WITH_CONTEXTS)
def enhance_research(
    request: Request,
    service: Shared,
    workspace: CallersWorkspace,
    caller: Caller,
    research_id: Id,
    form: Annotated[PanelForm, Form()],
) -> Response:
    try:
        research = workspace.enhance_research(
            research_id,
            models=form.models,
            contexts=form.contexts,
            synthesis_model=form.synthesis_model,
            use_workspace=form.use_workspace,
        )
    except UsageError as error:
        return _panel_page(request, workspace, caller, form, earlier=research_id, problem=str(error))
    service.panels.wake()
    return redirect(request, url(f"/research/{research.id}"))


def _panel_page(
    request: Request,
    workspace: Workspace,
    caller: Member,
    form: PanelForm,
    earlier: str | None = None,
    **said: Any,
) -> Response:
    research = workspace.saved_research(earlier) if earlier else None
    if research and not research.panel:
        raise UsageError("Only a panel can be enhanced.")
    template = "research/enhance.html" if research else "research/new_panel.html"
    values = {
        "form": form,
        "research": research,
        "offers": workspace.providers(caller.id),
        "limits": planning,
    }
    return render(
        request,
        template,
        422 if "problem" in said else 200,
        **{"problem": None, "judged": None} | said,
        **values,
    )


def _documents_page(
    request: Request, workspace: Workspace, form: DocumentsForm, problem: str | None = None
) -> Response:
    documents = workspace.documents()
    tags = sorted({tag for each in documents for tag in each.tags})
    values = {"form": form, "documents": documents[:MOST_LISTED], "total": len(documents), "tags": tags}
    return render(request, "research/new_documents.html", 422 if problem else 200, problem=problem, **values)
