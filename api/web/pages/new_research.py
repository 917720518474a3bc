"""The forms that set research going: a new one of either kind, a draft's approval, and an enhancement."""

from itertools import zip_longest
from typing import Annotated, Literal

from fastapi import Form, Request, Response
from pydantic import BaseModel

from ....core.errors import ProviderError, UsageError
from ....graph.documents.catalogue import Filters, narrow
from ....graph.documents.listing import require_stored
from ....graph.workspaces.members import Member
from ....graph.workspaces.researches import Kind
from ....ingest.sources.urls import is_url
from ....research.documents.brief import Brief, Scope
from ....research.documents.sources import MOST_DOCUMENTS
from ....research.panel import planning
from ....research.panel.briefing import PromptQuality
from ...rest.guard import EDITOR, Caller, CallersWorkspace, Shared
from ...rest.parameters import Id
from ...rest.research import WITH_CONTEXTS
from ...worker.research import Order, submit
from ...workspace import Workspace
from ..forms import FieldError, blame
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
            raise FieldError("provider", "Tick at least one provider.")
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
        return _documents_page(request, workspace)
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
    with blame("document"):
        filters = Filters([require_stored(workspace.graph, id) for id in form.document], tag=form.tag)
    _check_sources(workspace, form)
    order = Order(Brief(form.instruction, form.scope), form.urls.split(), filters, keep=True, max_cost=None)
    with blame("instruction"):
        id = submit(workspace, caller.name, order)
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
    if form.action == "validate":
        with blame("prompt"):
            return _panel_page(
                request, workspace, caller, form, judged=workspace.validate_prompt(form.prompt)
            )
    if form.action == "improve":
        with blame("prompt", UsageError, ProviderError):
            improved = workspace.improve_prompt(form.prompt)
        form.prompt, form.original_prompt = improved.prompt, form.original_prompt or improved.original_prompt
        return _panel_page(request, workspace, caller, form)
    with blame("prompt"):
        planning.checked_prompt(form.prompt)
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
    research = workspace.enhance_research(
        research_id,
        models=form.models,
        contexts=form.contexts,
        synthesis_model=form.synthesis_model,
        use_workspace=form.use_workspace,
    )
    service.panels.wake()
    return redirect(request, url(f"/research/{research.id}"))


def _panel_page(
    request: Request,
    workspace: Workspace,
    caller: Member,
    form: PanelForm,
    earlier: str | None = None,
    judged: PromptQuality | None = None,
) -> Response:
    research = workspace.saved_research(earlier) if earlier else None
    if research and not research.panel:
        raise UsageError("Only a panel can be enhanced.")
    template = "research/enhance.html" if research else "research/new_panel.html"
    return render(
        request,
        template,
        here=url(f"/research/{earlier}/enhance") if earlier else url("/research/new", kind="panel"),
        form=form,
        research=research,
        offers=workspace.providers(caller.id),
        limits=planning,
        judged=judged,
    )


def _documents_page(request: Request, workspace: Workspace) -> Response:
    documents = workspace.documents()
    tags = sorted({tag for each in documents for tag in each.tags})
    values = {"documents": documents[:MOST_LISTED], "total": len(documents), "tags": tags}
    return render(request, "research/new_documents.html", form=DocumentsForm(), **values)


def _check_sources(workspace: Workspace, form: DocumentsForm) -> None:
    """The research itself would find these faults only after the form is gone."""
    documents = workspace.documents()
    if wrong := [each for each in form.urls.split() if not is_url(each)]:
        raise FieldError("urls", f"“{wrong[0]}” is no web address. One starts with https:// or http://.")
    if not (documents or form.urls.strip()):
        raise FieldError("urls", "The workspace has no documents yet. Add some, or give a web address.")
    if len(form.document) > MOST_DOCUMENTS:
        raise FieldError("document", f"Tick {MOST_DOCUMENTS} documents at most.")
    tagged = narrow(workspace.graph, Filters(tag=form.tag))
    for each in documents:
        if each.id in form.document and tagged is not None and each.id not in tagged:
            raise FieldError("tag", f"{each.name} does not have this tag. Untick it, or choose Any.")
