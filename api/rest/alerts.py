"""Routes for the caller's inbox, subscriptions and digest, and for the workspace's rules."""

from typing import Annotated, Any

from fastapi import Query
from pydantic import BaseModel, Field

from ...core.extraction import Kind
from ...graph.paging import DEFAULT_ROWS, Page, page_of
from ...graph.workspaces.events import EventKind
from ...insights.alerts.deliveries import Delivery
from ...insights.alerts.inbox import Alert
from ...insights.alerts.rules import DAYS_AHEAD, EVERYONE, MOST_VALUES, Rule
from ...insights.digests.gathering import Digest
from ...insights.digests.schedules import DigestSchedule
from ...insights.digests.timing import Frequency, Weekday
from ...insights.schedule import AlertRun
from ..methods.digests import LONGEST_PERIOD
from .guard import ADMIN, READER, Caller, CallersWorkspace, guarded_router
from .members import Name
from .parameters import Body, Id, Limit, Offset, Words

router = guarded_router("alerts")
Ids = Annotated[list[Id], Field(max_length=MOST_VALUES)]
Tags = Annotated[list[Name], Field(max_length=MOST_VALUES)]
Days = Annotated[int | None, Query(ge=1, le=LONGEST_PERIOD, description="Instead of since the last digest.")]


class AlertChange(Body):
    read: bool = True
    clicked: bool = False


class MarkedAlerts(BaseModel):
    marked: int


class NewSubscription(Body):
    """All that are given must hold, and in a list any one will do. Without `events`, the usual ones."""

    events: list[EventKind] = Field(default=[], max_length=MOST_VALUES)
    entity_ids: Ids = Field(default=[])
    kinds: list[Kind] = Field(default=[], max_length=MOST_VALUES)
    tags: Tags = Field(default=[])
    words: Words | None = None
    report: Name | None = None
    parameters: dict[str, str | int | float | bool] = Field(default={})
    days: int = Field(default=DAYS_AHEAD, ge=0, le=366)
    least_relevance: int = Field(default=0, ge=0, le=100)

    def conditions(self) -> dict[str, Any]:
        own = NewSubscription.model_fields.keys() - {"entity_ids"}
        return self.model_dump(include=own) | {"entities": self.entity_ids}


class NewRule(NewSubscription):
    """It notifies `member_ids` or `everyone`, posts to shared channels, and tags the documents."""

    name: Name
    everyone: bool = False
    member_ids: Ids = Field(default=[])
    shared_channel_ids: Ids = Field(default=[])
    add_tags: Tags = Field(default=[])


class DigestTiming(Body):
    frequency: Frequency = Frequency.WEEKLY
    day: Weekday = Weekday.MONDAY
    time: str = Field(default="08:00", pattern=r"^([01][0-9]|2[0-3]):[0-5][0-9]$")
    zone: Name = "UTC"


class SentDigest(BaseModel):
    digest: Digest
    deliveries: list[Delivery]


@router.get("/alerts", openapi_extra=READER)
def list_alerts(
    workspace: CallersWorkspace,
    caller: Caller,
    unread: bool = False,
    offset: Offset = 0,
    limit: Limit = DEFAULT_ROWS,
) -> Page[Alert]:
    """The caller's inbox, the newest first."""
    return workspace.alerts(caller.id, unread=unread, offset=offset, limit=limit)


@router.post("/alerts/read", openapi_extra=READER)
def mark_alerts_read(workspace: CallersWorkspace, caller: Caller) -> MarkedAlerts:
    """All of the caller's."""
    return MarkedAlerts(marked=workspace.mark_alerts_read(caller.id))


@router.post("/alerts/run", openapi_extra=ADMIN)
def run_alerts(workspace: CallersWorkspace) -> AlertRun:
    """Do now what the schedule would do next."""
    return workspace.run_alerts()


@router.get("/alerts/{alert_id}", openapi_extra=READER)
def get_alert(workspace: CallersWorkspace, caller: Caller, alert_id: Id) -> Alert:
    """It is not marked as read by this."""
    return workspace.alert(alert_id, caller.id)


@router.patch("/alerts/{alert_id}", openapi_extra=READER)
def mark_alert(workspace: CallersWorkspace, caller: Caller, alert_id: Id, change: AlertChange) -> Alert:
    """One that is clicked is read, too."""
    return workspace.mark_alert(alert_id, caller.id, read=change.read, clicked=change.clicked)


@router.get("/subscriptions", openapi_extra=READER)
def list_subscriptions(
    workspace: CallersWorkspace, caller: Caller, offset: Offset = 0, limit: Limit = DEFAULT_ROWS
) -> Page[Rule]:
    """The caller's, the oldest first."""
    return page_of(workspace.subscriptions(caller.id), offset, limit)


@router.post("/subscriptions", status_code=201, openapi_extra=READER)
def subscribe(workspace: CallersWorkspace, caller: Caller, subscription: NewSubscription) -> Rule:
    """What stands in the graph today is no news to it, except for deadlines."""
    return workspace.subscribe(caller.id, **subscription.conditions())


@router.delete("/subscriptions/{subscription_id}", status_code=204, openapi_extra=READER)
def unsubscribe(workspace: CallersWorkspace, caller: Caller, subscription_id: Id) -> None:
    """The alerts that it has made stay."""
    workspace.unsubscribe(subscription_id, caller.id)


@router.get("/rules", openapi_extra=ADMIN)
def list_rules(workspace: CallersWorkspace, offset: Offset = 0, limit: Limit = DEFAULT_ROWS) -> Page[Rule]:
    """The oldest first."""
    return page_of(workspace.rules(), offset, limit)


@router.post("/rules", status_code=201, openapi_extra=ADMIN)
def add_rule(workspace: CallersWorkspace, rule: NewRule) -> Rule:
    """It has the conditions of a subscription, and at least one action."""
    return workspace.add_rule(
        rule.name,
        notify=[*rule.member_ids, *([EVERYONE] if rule.everyone else [])],
        channels=rule.shared_channel_ids,
        add_tags=rule.add_tags,
        **rule.conditions(),
    )


@router.delete("/rules/{rule_id}", status_code=204, openapi_extra=ADMIN)
def remove_rule(workspace: CallersWorkspace, rule_id: Id) -> None:
    """The alerts that it has made stay, and so do its tags."""
    workspace.remove_rule(rule_id)


@router.get("/digest", openapi_extra=READER)
def preview_digest(workspace: CallersWorkspace, caller: Caller, days: Days = None) -> Digest:
    """As it would be sent to the caller now."""
    return workspace.digest(caller.id, days=days)


@router.post("/digest", openapi_extra=READER)
def send_digest(workspace: CallersWorkspace, caller: Caller, days: Days = None) -> SentDigest:
    """To the caller's inbox and channels, unless it is empty."""
    digest = workspace.digest(caller.id, days=days)
    return SentDigest(digest=digest, deliveries=workspace.send_digest(digest, caller.id))


@router.put("/digest/schedule", openapi_extra=READER)
def schedule_digest(workspace: CallersWorkspace, caller: Caller, timing: DigestTiming) -> DigestSchedule:
    """`zone` is a name such as Europe/Oslo."""
    when = timing.model_dump(exclude={"frequency"})
    return workspace.schedule_digest(timing.frequency, caller.id, **when)


@router.get("/digest/schedule", openapi_extra=READER)
def get_digest_schedule(workspace: CallersWorkspace, caller: Caller) -> DigestSchedule | None:
    """Null if the caller gets no digest."""
    return workspace.digest_schedule(caller.id)


@router.delete("/digest/schedule", status_code=204, openapi_extra=READER)
def stop_digest(workspace: CallersWorkspace, caller: Caller) -> None:
    """It does no harm where there is none."""
    workspace.stop_digest(caller.id)
