"""The list of research, and the page of one: its progress, its decisions and its report."""

from typing import Annotated, Any

from fastapi import Form, Request, Response

from ....graph.workspaces.members import Member
from ....graph.workspaces.researches import UNDER_WAY, Kind, Viewer
from ....research.documents import outline as documents_outline
from ....research.documents.phases import PHASES
from ....research.panel import outline as panel_outline
from ....research.panel.lifecycle import Decision
from ....research.rendering.html import host_of, prose
from ....research.saved.archive import Research
from ....research.saved.formats import ReportFormat
from ....research.saved.sharing import link_of
from ...rest.downloads import MEDIA_TYPES, attachment
from ...rest.guard import EDITOR, READER, Caller, CallersWorkspace, Shared
from ...rest.parameters import Id, Offset
from ..guard import page_router
from ..links import own_address, url
from ..rendering import redirect, render, server_address

router = page_router()
ENDINGS = {ReportFormat.MARKDOWN: "md", ReportFormat.HTML: "html", ReportFormat.JSON: "json"}


@router.get("/research", openapi_extra=READER)
def list_research(
    request: Request,
    workspace: CallersWorkspace,
    kind: Kind | None = None,
    favourites: bool = False,
    offset: Offset = 0,
) -> Response:
    found = workspace.researches(kind=kind, favourites=favourites, offset=offset)
    is_busy = any(each.state in UNDER_WAY for each in found)
    return render(
        request, "research/list.html", found=found, kind=kind, favourites=favourites, is_busy=is_busy
    )


@router.get("/research/{research_id}", openapi_extra=READER)
def show_research(request: Request, workspace: CallersWorkspace, caller: Caller, research_id: Id) -> Response:
    research = workspace.saved_research(research_id)
    link = link_of(workspace.graph, workspace.settings, research.id)
    return render(
        request,
        "research/research.html",
        research=research,
        is_busy=research.state in UNDER_WAY,
        is_ours=_is_ours(research, caller),
        address=link and server_address(request) + link.path,
        offers=workspace.providers(caller.id),
        **_for_its_kind(research),
    )


@router.get("/research/{research_id}/download", openapi_extra=READER)
def download_research(workspace: CallersWorkspace, research_id: Id, format: ReportFormat) -> Response:
    headers = attachment(workspace.saved_research(research_id).title, ENDINGS[format])
    return Response(
        workspace.render_research(research_id, format), headers=headers, media_type=MEDIA_TYPES[format]
    )


@router.post("/research/{research_id}/confirm", openapi_extra=EDITOR)
def confirm_research(
    request: Request,
    service: Shared,
    workspace: CallersWorkspace,
    research_id: Id,
    decision: Annotated[Decision, Form()],
) -> Response:
    workspace.confirm_research(research_id, decision)
    service.panels.wake()
    return redirect(request, url(f"/research/{research_id}"))


@router.post("/research/{research_id}/retry", openapi_extra=EDITOR)
def retry_research(
    request: Request, service: Shared, workspace: CallersWorkspace, research_id: Id
) -> Response:
    workspace.retry_research(research_id)
    service.panels.wake()
    return redirect(request, url(f"/research/{research_id}"))


@router.post("/research/{research_id}/favourite", openapi_extra=EDITOR)
def favourite_research(
    request: Request,
    workspace: CallersWorkspace,
    research_id: Id,
    favourite: Annotated[bool, Form()],
    next: Annotated[str | None, Form()] = None,
) -> Response:
    workspace.favourite_research(research_id, favourite)
    return redirect(request, own_address(next, f"/research/{research_id}"))


@router.post("/research/{research_id}/share", openapi_extra=EDITOR)
def share_research(request: Request, workspace: CallersWorkspace, research_id: Id) -> Response:
    workspace.share_research(research_id)
    return redirect(request, url(f"/research/{research_id}"), "Anyone with the link can now read it.")


@router.post("/research/{research_id}/unshare", openapi_extra=EDITOR)
def unshare_research(
    request: Request,
    workspace: CallersWorkspace,
    caller: Caller,
    research_id: Id,
    next: Annotated[str | None, Form()] = None,
) -> Response:
    # Another member's panel can be seen only while it is shared.
    stays = _is_ours(workspace.saved_research(research_id), caller)
    workspace.unshare_research(research_id)
    address = own_address(next, f"/research/{research_id}" if stays else "/research")
    return redirect(request, address, "The link no longer works.")


@router.post("/research/{research_id}/delete", openapi_extra=EDITOR)
def delete_research(request: Request, workspace: CallersWorkspace, research_id: Id) -> Response:
    workspace.delete_research(research_id)
    return redirect(request, url("/research"), "The research was deleted.")


def _is_ours(research: Research, caller: Member) -> bool:
    return research.kind == "documents" or Viewer(caller.name).owns(research)


def _for_its_kind(research: Research) -> dict[str, Any]:
    if research.panel:
        return {"outline": panel_outline, "prose": prose, "host_of": host_of}
    return {"outline": documents_outline, "phases": PHASES}
