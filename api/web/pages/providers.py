"""A member's own keys to the vendors, the prices, and what has been spent."""

from typing import Annotated

from fastapi import Form, Request, Response

from ....providers.llm.audit import Grouping
from ....providers.llm.catalogue import Provider
from ...rest.guard import EDITOR, READER, Caller, CallersWorkspace
from ...rest.parameters import Offset
from ..forms import blame
from ..guard import page_router
from ..links import url
from ..parameters import MaybeId
from ..rendering import redirect, render

router = page_router()


@router.get("/research/providers", openapi_extra=READER)
def list_providers(request: Request, workspace: CallersWorkspace, caller: Caller) -> Response:
    offers, prices = workspace.providers(caller.id), workspace.pricing()
    return render(request, "research/providers.html", offers=offers, prices=prices)


@router.post("/research/providers/key", openapi_extra=EDITOR)
def set_provider_key(
    request: Request,
    workspace: CallersWorkspace,
    caller: Caller,
    provider: Annotated[Provider, Form()],
    key: Annotated[str, Form()],
) -> Response:
    with blame("key"):
        workspace.set_provider_key(caller.id, provider, key)
    return redirect(request, url("/research/providers"), f"Your key for {provider.label} is stored.")


@router.post("/research/providers/remove-key", openapi_extra=EDITOR)
def remove_provider_key(
    request: Request, workspace: CallersWorkspace, caller: Caller, provider: Annotated[Provider, Form()]
) -> Response:
    workspace.set_provider_key(caller.id, provider, None)
    return redirect(request, url("/research/providers"), f"Your key for {provider.label} is removed.")


@router.get("/research/costs", openapi_extra=READER)
def show_costs(
    request: Request,
    workspace: CallersWorkspace,
    research: MaybeId = None,
    offset: Offset = 0,
) -> Response:
    return render(
        request,
        "research/costs.html",
        by_model=workspace.cost_totals(Grouping.MODEL),
        by_member=workspace.cost_totals(Grouping.MEMBER),
        calls=workspace.provider_calls(research=research, offset=offset),
        research=research,
    )
