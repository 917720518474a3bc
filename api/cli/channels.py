"""Commands for the channels that alerts and digests go out on."""

from typing import Any

import typer

from ...insights.alerts.channels import Channel
from ...insights.alerts.deliveries import Delivery
from ..methods.channels import Channels
from .commands import command
from .displays import rows, says
from .options import Json
from .terminal import note, show, show_json

says(Channels.remove_channel, "Removed the channel {result.name}.")


@command("channels add")
def add(graph: Channels, address: str | None = None, json: Json = False, **options: Any) -> None:
    """Add a channel. Its address is stored encrypted. Without an address, it is asked for."""
    channel = graph.add_channel(address or typer.prompt("Address", hide_input=True, err=True), **options)
    if json:
        return show_json(channel)
    show(f"Added the channel {channel.name} ({channel.hint}). Try it with `evigraph channels test`.")
    if channel.secret:
        note("Its messages are signed with this secret. Copy it now: it is not shown again.")
        show(channel.secret)
    return None


@rows(Channels.channels, if_empty="There are no channels. Add one with `evigraph channels add`.")
def _channel_row(each: Channel) -> dict[str, Any]:
    return {
        "name": each.name,
        "kind": each.kind,
        "to": each.hint,
        "receives": each.receives,
        "error": each.error,
    }


@rows(Channels.deliveries, if_empty="There are none.")
@rows(Channels.test_channel, fails=lambda delivery: delivery.error)
@rows(
    Channels.retry_channel,
    if_empty="Nothing is waiting for it.",
    fails=lambda tried: any(each.error for each in tried),
)
def delivery_row(each: Delivery) -> dict[str, Any]:
    made = f"{each.created.astimezone():%Y-%m-%d %H:%M}"
    return {
        "made": made,
        "what": each.heading,
        "channel": each.channel,
        "state": each.state,
        "error": each.error,
    }
