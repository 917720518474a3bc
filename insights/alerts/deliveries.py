"""A delivery is one alert on its way to one channel. It is stored first, and tried until it arrives."""

import datetime
import logging
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from typing import Literal

from ...core.errors import NotFoundError, ProviderError, UsageError
from ...core.settings import Settings
from ...graph.database import Graph, Row
from ...graph.paging import Page, read_page
from ...graph.schema import open_database
from ...providers import vault
from ...providers.addresses import AddressGuard
from ...providers.channels.targets import ChannelKind, Target
from ...providers.tasks.options import TaskOptions
from ...providers.tasks.running import run_task
from . import inbox
from .channels import Channel
from .items import Content, Item
from .rendering import message_of

logger = logging.getLogger(__name__)
State = Literal["pending", "sent", "failed"]
Clock = Callable[[], datetime.datetime]
# Whoever takes a delivery has it for this long. If they die, it is due again.
LEASE = datetime.timedelta(minutes=5)
# The last is repeated, which makes a week in all.
MINUTES_BEFORE_RETRIES = (1, 5, 15, 60, 180, 360)
MOST_ATTEMPTS = 34
SECONDS_TO_FIND_A_WORKER = 30


@dataclass(frozen=True)
class Delivery:
    """One that is `pending` is tried again when it is `due`. `error` is that of the last attempt."""

    id: str
    alert_id: str
    kind: Literal["alert", "digest", "test"]
    heading: str
    channel: str
    channel_id: str
    state: State
    attempts: int
    error: str | None
    created: datetime.datetime
    due: datetime.datetime | None
    sent: datetime.datetime | None


def real_time() -> datetime.datetime:
    return datetime.datetime.now(datetime.UTC)


def deliver(graph: Graph, settings: Settings, id: str, now: datetime.datetime) -> bool | None:
    """Attempt a delivery, on a worker if there are any. If none takes it, it stays due."""
    if settings.broker_url is None:
        return attempt(graph, settings, id, now)
    options = TaskOptions(attempts=1, seconds_to_begin=SECONDS_TO_FIND_A_WORKER)
    try:
        return run_task(settings, partial(_attempt_on_a_worker, id, now), options)
    except ProviderError as error:
        logger.warning("A delivery has to wait. %s", error)
        return False


def _attempt_on_a_worker(id: str, now: datetime.datetime, settings: Settings) -> bool | None:
    with closing(open_database(settings)) as database:
        return attempt(Graph(database, settings.workspace), settings, id, now)


def attempt(graph: Graph, settings: Settings, id: str, now: datetime.datetime) -> bool | None:
    """Whether it has arrived. None if it is not due, or someone else has it: so it is safe to call twice."""
    now = now.astimezone(datetime.UTC)
    taken = graph.record("alerts/take_delivery", id=id, now=now, until=now + LEASE)
    if not taken:
        return None
    [row] = taken
    error = due = None
    try:
        _send(graph, settings, row)
    except (ProviderError, UsageError) as failure:
        error = str(failure)
        if row["attempts"] < MOST_ATTEMPTS and row["alert"]["kind"] != "test":
            minutes = MINUTES_BEFORE_RETRIES[min(row["attempts"], len(MINUTES_BEFORE_RETRIES)) - 1]
            due = now + datetime.timedelta(minutes=minutes)
    graph.record("alerts/settle_delivery", id=id, now=now, error=error, due=due, others_due=now + LEASE)
    return error is None


def _send(graph: Graph, settings: Settings, row: Row) -> None:
    from ...providers.channels.sending import send

    channel = row["channel"]
    target = Target(ChannelKind(channel["kind"]), vault.decrypt(settings, channel["address"]))
    message = message_of(settings, inbox.as_alert(settings, row["alert"]))
    guard = AddressGuard.of(settings) if channel["is_guarded"] else None
    send(settings, target, message, vault.unseal(settings, channel["signing_key"].encode()), guard)


def due_deliveries(graph: Graph, now: datetime.datetime) -> dict[str, list[str]]:
    """The ids for each channel, the oldest first."""
    rows = graph.read("alerts/due_deliveries", now=now.astimezone(datetime.UTC))
    return {row["channel"]: row["ids"] for row in rows}


def send_now(
    graph: Graph, settings: Settings, recipient: str, content: Content, channel: str | None = None
) -> list[Delivery]:
    row = inbox.row_of(settings, recipient, content, real_time(), channel)
    graph.recording(lambda transaction: inbox.store(transaction, [row]))
    ids = [each["id"] for each in graph.read("alerts/deliveries_of", id=row["properties"]["id"])]
    for id in ids:
        attempt(graph, settings, id, real_time())
    return [_read(graph, id) for id in ids]


def try_out(graph: Graph, settings: Settings, member: str | None, channel: Channel) -> Delivery:
    """Send a test message, which is tried once and shows in no inbox."""
    title = "A test from evigraph"
    item = Item("It works", f"The channel {channel.name} gets what the workspace {graph.workspace} sends.")
    content = Content("test", title, Item("", title), [item])
    return send_now(graph, settings, member or channel.id, content, channel.id)[0]


def list_deliveries(
    graph: Graph, member: str | None, state: str | None, offset: int, limit: int
) -> Page[Delivery]:
    """List the deliveries to a member's channels, or to the shared ones, the newest first."""
    if state not in (None, "pending", "sent", "failed"):
        raise UsageError(f"There is no state {state}. Choose from pending, sent, failed.")
    page = read_page(graph, "alerts/deliveries", offset, limit, member=member, state=state, id=None)
    return page.holding([Delivery(**row) for row in page])


def retry(graph: Graph, settings: Settings, channel: Channel) -> list[Delivery]:
    """Send now all that has not arrived at a channel, up to the first that fails again."""
    tried = []
    for row in graph.record("alerts/reopen_deliveries", channel=channel.id, now=real_time()):
        has_arrived = attempt(graph, settings, row["id"], real_time())
        tried.append(_read(graph, row["id"]))
        if not has_arrived:
            break
    return tried


def _read(graph: Graph, id: str) -> Delivery:
    for row in read_page(graph, "alerts/deliveries", 0, 1, member=None, state=None, id=id):
        return Delivery(**row)
    raise NotFoundError("The channel has just been removed.")
