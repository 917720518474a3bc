"""Settings: a member's subscriptions, and the workspace's rules."""

from typing import Annotated, Any

from fastapi import Form, Request, Response
from pydantic import BaseModel, Field

from ....core.extraction import Kind
from ....graph.workspaces.events import EventKind
from ....graph.workspaces.members import checked_name
from ....insights.alerts import wording
from ....insights.alerts.rules import DAYS_AHEAD, OF_ENTITIES, checked_tags
from ...rest.guard import ADMIN, READER, Caller, CallersWorkspace
from ...rest.parameters import Id
from ...workspace import Workspace
from ..forms import FieldError, blame
from ..guard import page_router
from ..links import url
from ..names import picked
from ..parameters import MaybeKind, MaybeWords
from ..rendering import redirect, render

router = page_router()


class SubscriptionForm(BaseModel):
    events: list[EventKind] = Field(default=[])
    entity: MaybeWords = None
    kind: MaybeKind = None
    tag: MaybeWords = None
    words: MaybeWords = None
    report: MaybeWords = None
    days: int = Field(default=DAYS_AHEAD, ge=0, le=366)

    def conditions(self, workspace: Workspace) -> dict[str, Any]:
        if set(self.events) & set(OF_ENTITIES) and not self.entity:
            raise FieldError("entity", "The events that you have ticked need a name to watch.")
        with blame("tag"):
            checked_tags([self.tag] if self.tag else [])
        with blame("entity"):
            entity = self.entity and picked(workspace, self.entity)
        lists = {"entities": entity, "kinds": self.kind, "tags": self.tag}
        return {name: [value] for name, value in lists.items() if value} | {
            "events": [*self.events, *([EventKind.REPORT_ROWS] if self.report else [])],
            "words": self.words,
            "report": self.report,
            "days": self.days,
        }


class RuleForm(SubscriptionForm):
    name: str = ""
    notify: list[str] = Field(default=[])
    channels: list[Id] = Field(default=[])
    add_tag: MaybeWords = None


@router.get("/settings", openapi_extra=READER)
def subscriptions(
    request: Request, workspace: CallersWorkspace, caller: Caller, entity: MaybeWords = None
) -> Response:
    own = {"rules": workspace.subscriptions(caller.id), "channels": workspace.channels(caller.id)}
    return render(request, "settings/subscriptions.html", **own, **_choices(workspace, entity))


@router.post("/settings", openapi_extra=READER)
def subscribe(
    request: Request, workspace: CallersWorkspace, caller: Caller, fields: Annotated[SubscriptionForm, Form()]
) -> Response:
    workspace.subscribe(caller.id, **fields.conditions(workspace))
    return redirect(request, url("/settings"), "You are subscribed.")


@router.post("/settings/subscriptions/{id}/remove", openapi_extra=READER)
def unsubscribe(request: Request, workspace: CallersWorkspace, caller: Caller, id: Id) -> Response:
    workspace.unsubscribe(id, caller.id)
    return redirect(request, url("/settings"), "The subscription has ended.")


@router.get("/settings/rules", openapi_extra=ADMIN)
def rules(request: Request, workspace: CallersWorkspace) -> Response:
    members, channels = workspace.members(), workspace.channels(shared=True)
    return render(
        request,
        "settings/rules.html",
        rules=workspace.rules(),
        members=members,
        channels=channels,
        names={each.id: each.name for each in [*members, *channels]},
        **_choices(workspace),
    )


@router.post("/settings/rules", openapi_extra=ADMIN)
def add_rule(request: Request, workspace: CallersWorkspace, fields: Annotated[RuleForm, Form()]) -> Response:
    tags, conditions = [fields.add_tag] if fields.add_tag else [], fields.conditions(workspace)
    with blame("name"):
        checked_name(fields.name)
    if not (fields.notify or fields.channels or tags):
        raise FieldError("notify", "A rule needs an action: someone to tell, a channel to post to, or a tag.")
    workspace.add_rule(
        fields.name, notify=fields.notify, channels=fields.channels, add_tags=tags, **conditions
    )
    return redirect(request, url("/settings/rules"), "The rule is added.")


@router.post("/settings/rules/{id}/remove", openapi_extra=ADMIN)
def remove_rule(request: Request, workspace: CallersWorkspace, id: Id) -> Response:
    workspace.remove_rule(id)
    return redirect(request, url("/settings/rules"), "The rule is removed.")


def _choices(workspace: Workspace, entity: str | None = None) -> dict[str, Any]:
    reports = [
        each for each in workspace.reports() if all(given.default is not None for given in each.parameters)
    ]
    return {
        "wording": wording,
        "events": [(kind, name) for kind, name in wording.EVENTS.items() if kind != EventKind.REPORT_ROWS],
        "kinds": list(Kind),
        "entity": entity,
        "days": DAYS_AHEAD,
        "reports": sorted(((each.name, each.title) for each in reports), key=lambda each: each[1]),
    }
