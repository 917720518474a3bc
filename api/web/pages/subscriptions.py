"""Settings: a member's subscriptions, and the workspace's rules."""

from typing import Annotated, Any

from fastapi import Form, Request, Response
from pydantic import BaseModel, Field

from ....core.extraction import Kind
from ....graph.workspaces.events import EventKind
from ....graph.workspaces.members import Member
from ....insights.alerts import wording
from ....insights.alerts.rules import DAYS_AHEAD
from ...rest.guard import ADMIN, READER, Caller, CallersWorkspace
from ...rest.parameters import Id
from ...workspace import Workspace
from ..forms import Attempt, attempt
from ..guard import page_router
from ..links import url
from ..parameters import MaybeKind, MaybeWords
from ..rendering import redirect, render

router = page_router()
SUGGESTED_ENTITIES = 300


class SubscriptionForm(BaseModel):
    events: list[EventKind] = Field(default=[])
    entity: MaybeWords = None
    kind: MaybeKind = None
    tag: MaybeWords = None
    words: MaybeWords = None
    report: MaybeWords = None
    days: int = DAYS_AHEAD

    def conditions(self) -> dict[str, Any]:
        lists = {"entities": self.entity, "kinds": self.kind, "tags": self.tag}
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
    form = Attempt(SubscriptionForm(entity=entity).model_dump(mode="json"))
    return _subscriptions(request, workspace, caller, form)


@router.post("/settings", openapi_extra=READER)
def subscribe(
    request: Request, workspace: CallersWorkspace, caller: Caller, fields: Annotated[SubscriptionForm, Form()]
) -> Response:
    def change() -> Response:
        workspace.subscribe(caller.id, **fields.conditions())
        return redirect(request, url("/settings"), "You are subscribed.")

    return attempt(fields, change, lambda form: _subscriptions(request, workspace, caller, form))


@router.post("/settings/subscriptions/{id}/remove", openapi_extra=READER)
def unsubscribe(request: Request, workspace: CallersWorkspace, caller: Caller, id: Id) -> Response:
    workspace.unsubscribe(id, caller.id)
    return redirect(request, url("/settings"), "The subscription has ended.")


@router.get("/settings/rules", openapi_extra=ADMIN)
def rules(request: Request, workspace: CallersWorkspace) -> Response:
    return _rules(request, workspace, Attempt(RuleForm().model_dump(mode="json")))


@router.post("/settings/rules", openapi_extra=ADMIN)
def add_rule(request: Request, workspace: CallersWorkspace, fields: Annotated[RuleForm, Form()]) -> Response:
    def change() -> Response:
        tags = [fields.add_tag] if fields.add_tag else []
        workspace.add_rule(
            fields.name, notify=fields.notify, channels=fields.channels, add_tags=tags, **fields.conditions()
        )
        return redirect(request, url("/settings/rules"), "The rule is added.")

    return attempt(fields, change, lambda form: _rules(request, workspace, form))


@router.post("/settings/rules/{id}/remove", openapi_extra=ADMIN)
def remove_rule(request: Request, workspace: CallersWorkspace, id: Id) -> Response:
    workspace.remove_rule(id)
    return redirect(request, url("/settings/rules"), "The rule is removed.")


def _subscriptions(request: Request, workspace: Workspace, caller: Member, form: Attempt) -> Response:
    own = {"rules": workspace.subscriptions(caller.id), "channels": workspace.channels(caller.id)}
    return render(
        request, "settings/subscriptions.html", form.status, form=form, **own, **_choices(workspace)
    )


def _rules(request: Request, workspace: Workspace, form: Attempt) -> Response:
    members, channels = workspace.members(), workspace.channels(shared=True)
    return render(
        request,
        "settings/rules.html",
        form.status,
        form=form,
        rules=workspace.rules(),
        members=members,
        channels=channels,
        names={each.id: each.name for each in [*members, *channels]},
        **_choices(workspace),
    )


def _choices(workspace: Workspace) -> dict[str, Any]:
    entities = workspace.entities(limit=SUGGESTED_ENTITIES)
    reports = [
        each for each in workspace.reports() if all(given.default is not None for given in each.parameters)
    ]
    return {
        "wording": wording,
        "events": [(kind, name) for kind, name in wording.EVENTS.items() if kind != EventKind.REPORT_ROWS],
        "kinds": list(Kind),
        "entities": sorted({each.name for each in entities if each.type not in ("MONEY", "DATE")}),
        "reports": sorted(((each.name, each.title) for each in reports), key=lambda each: each[1]),
    }
