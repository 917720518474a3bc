"""Where alerts go besides the inbox. A channel is one member's, or is shared by the workspace's rules."""

import base64
import datetime
import secrets
from dataclasses import dataclass
from enum import StrEnum

from ...core.choices import choose
from ...core.errors import ConflictError, NotFoundError, UsageError
from ...core.ids import workspace_id
from ...core.settings import Settings
from ...graph.database import Graph, Row
from ...graph.workspaces.members import checked_name
from ...providers import vault
from ...providers.addresses import AddressGuard, RefusedAddressError
from ...providers.channels.targets import ChannelKind, read_target

MOST_CHANNELS = 20  # of one member, or of the workspace


class Receives(StrEnum):
    ALL = "all"
    ALERTS = "alerts"
    DIGESTS = "digests"


@dataclass(frozen=True)
class Channel:
    """A place to send alerts to.

    Its address is never shown again, only a `hint`. `error` is that of its last attempt, if it failed.
    """

    id: str
    name: str
    kind: ChannelKind
    hint: str
    receives: Receives
    is_shared: bool
    created: datetime.datetime
    error: str | None


@dataclass(frozen=True)
class NewChannel(Channel):
    """A webhook's receiver checks the signature with `secret`."""

    secret: str | None


@dataclass(frozen=True)
class Address:
    """What someone has entered. It `is_guarded` unless that was the operator."""

    address: str
    kind: str | None
    is_guarded: bool


def add(
    graph: Graph, settings: Settings, member: str | None, given: Address, name: str | None, receives: str
) -> NewChannel:
    from ...providers.channels.sending import check

    target = read_target(given.address, given.kind)
    try:
        check(settings, target, AddressGuard.of(settings) if given.is_guarded else None)
    except RefusedAddressError as error:
        raise UsageError(str(error)) from None
    present = list_channels(graph, member)
    if len(present) >= MOST_CHANNELS:
        raise UsageError(f"There may be {MOST_CHANNELS} channels at most. Remove one first.")
    signing_key = secrets.token_bytes(32)
    properties = {
        "id": secrets.token_hex(16),
        "name": _free_name(name, target.kind, present),
        "member": member,
        "kind": target.kind.value,
        "hint": target.hint,
        "address": vault.encrypt(settings, target.address),
        "signing_key": vault.seal(settings, signing_key).decode(),
        "is_guarded": given.is_guarded,
        "receives": choose(Receives, receives, "choice").value,
    }
    graph.record("alerts/create_channel", properties=properties, workspace_id=workspace_id(graph.workspace))
    channel = find(graph, member, properties["id"])
    secret = f"whsec_{base64.b64encode(signing_key).decode()}"
    return NewChannel(**vars(channel), secret=secret if target.kind == ChannelKind.WEBHOOK else None)


def _free_name(name: str | None, kind: ChannelKind, present: list[Channel]) -> str:
    taken = {each.name.casefold() for each in present}
    if name is None:
        names = [kind.value, *(f"{kind} {number}" for number in range(2, MOST_CHANNELS + 2))]
        return next(each for each in names if each not in taken)
    if checked_name(name).casefold() in taken:
        raise ConflictError(f"There is a channel called {name} already.")
    return checked_name(name)


def list_channels(graph: Graph, member: str | None) -> list[Channel]:
    """The shared ones, if `member` is None."""
    return [_channel(row) for row in graph.read("alerts/channels", member=member)]


def find(graph: Graph, member: str | None, reference: str) -> Channel:
    """Find a channel by its id or name."""
    for each in list_channels(graph, member):
        if reference.casefold() in (each.id, each.name.casefold()):
            return each
    raise NotFoundError(f"There is no {'' if member else 'shared '}channel {reference}. List the channels.")


def remove(graph: Graph, channel: Channel) -> None:
    """Delete a channel, with its waiting deliveries."""
    graph.record("alerts/delete_channel", id=channel.id)


def _channel(row: Row) -> Channel:
    return Channel(**row | {"kind": ChannelKind(row["kind"]), "receives": Receives(row["receives"])})
