"""Routes for the providers: a member's own keys, the prices, and the record of what was spent."""

from typing import Annotated

from fastapi import Query
from pydantic import BaseModel, Field

from ...graph.paging import DEFAULT_ROWS, Page
from ...graph.workspaces.members import Member, Role
from ...graph.workspaces.provider_keys import KEY_PATTERN
from ...providers.llm.audit import CostTotal, Grouping, ProviderCall
from ...providers.llm.catalogue import Provider
from ...research.panel.offers import ModelPrice, ProviderOffer
from .guard import EDITOR, READER, Caller, CallersWorkspace, guarded_router
from .parameters import Body, Id, Limit, Offset, Since, Words

router = guarded_router("providers")


class ProviderKey(Body):
    provider: Provider
    key: str = Field(pattern=KEY_PATTERN, repr=False)


class ProviderOffers(BaseModel):
    providers: list[ProviderOffer]


class Pricing(BaseModel):
    prices: list[ModelPrice]


class CostTotals(BaseModel):
    totals: list[CostTotal]


@router.get("/providers", openapi_extra=READER)
def list_providers(workspace: CallersWorkspace, caller: Caller) -> ProviderOffers:
    """Their models, and whose key the caller's panels would use."""
    return ProviderOffers(providers=workspace.providers(caller.id))


@router.put("/providers/key", openapi_extra=EDITOR, status_code=204)
def set_provider_key(workspace: CallersWorkspace, caller: Caller, given: ProviderKey) -> None:
    """Stores the caller's own key, encrypted. No route gives it back."""
    workspace.set_provider_key(caller.id, given.provider, given.key)


@router.delete("/providers/key", openapi_extra=EDITOR, status_code=204)
def remove_provider_key(
    workspace: CallersWorkspace, caller: Caller, provider: Annotated[Provider, Query(examples=["claude"])]
) -> None:
    workspace.set_provider_key(caller.id, provider, None)


@router.get("/pricing", openapi_extra=READER)
def get_pricing(workspace: CallersWorkspace) -> Pricing:
    return Pricing(prices=workspace.pricing())


@router.get("/providers/costs", openapi_extra=READER)
def get_cost_totals(
    workspace: CallersWorkspace, caller: Caller, by: Grouping = Grouping.MODEL, since: Since = None
) -> CostTotals:
    """An admin gets the workspace's totals, and any other member their own."""
    return CostTotals(totals=workspace.cost_totals(by, member=whose_calls(caller), since=since))


@router.get("/providers/calls", openapi_extra=READER)
def list_provider_calls(
    workspace: CallersWorkspace,
    caller: Caller,
    member: Words | None = None,
    research: Id | None = None,
    model: Words | None = None,
    since: Since = None,
    offset: Offset = 0,
    limit: Limit = DEFAULT_ROWS,
) -> Page[ProviderCall]:
    """The audit log, the newest first. An admin gets every `member`'s calls, and any other their own."""
    chosen = {"member": whose_calls(caller) or member, "research": research, "model": model}
    return workspace.provider_calls(**chosen, since=since, offset=offset, limit=limit)


def whose_calls(caller: Member) -> str | None:
    return None if caller.role is Role.ADMIN else caller.name
