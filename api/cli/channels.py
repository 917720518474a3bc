"""Commands for the channels that alerts and digests go out on."""

from typing import TYPE_CHECKING, Annotated

import typer

from .alerts import show_deliveries
from .options import ForMember, Json, Workspace, open_workspace
from .terminal import note, show, show_json, show_rows

if TYPE_CHECKING:
    from ...insights.alerts.deliveries import Delivery

app = typer.Typer()
channels_app = typer.Typer(help="E-mail, Slack, Teams, webhooks, ntfy and WhatsApp.", no_args_is_help=True)
app.add_typer(channels_app, name="channels")

Channel = Annotated[str, typer.Argument(help="Its name or id.")]
Shared = Annotated[bool, typer.Option("--shared", help="The workspace's own, which rules post to.")]


@channels_app.command()
def add(
    address: Annotated[
        str | None, typer.Argument(help="An e-mail address or a URL. Without it, it is asked for.")
    ] = None,
    kind: Annotated[str | None, typer.Option(help="slack or ntfy, for a server of your own.")] = None,
    name: Annotated[str | None, typer.Option(help="By default, its kind.")] = None,
    receives: Annotated[str, typer.Option(help="all, alerts or digests.")] = "all",
    shared: Shared = False,
    member: ForMember = None,
    workspace: Workspace = None,
    json: Json = False,
) -> None:
    """Add a channel. Its address is stored encrypted."""
    entered: str = address or typer.prompt("Address", hide_input=True, err=True)
    with open_workspace(workspace) as graph:
        channel = graph.add_channel(entered, member, shared=shared, kind=kind, name=name, receives=receives)
    if json:
        return show_json(channel)
    show(f"Added the channel {channel.name} ({channel.hint}). Try it with `evigraph channels test`.")
    if channel.secret:
        note("Its messages are signed with this secret. Copy it now: it is not shown again.")
        show(channel.secret)
    return None


@channels_app.command("list")
def list_channels(
    shared: Shared = False, member: ForMember = None, workspace: Workspace = None, json: Json = False
) -> None:
    """List the channels, without their addresses."""
    with open_workspace(workspace) as graph:
        channels = graph.channels(member, shared=shared)
    if json:
        for channel in channels:
            show_json(channel)
        return
    rows = [
        {
            "name": each.name,
            "kind": each.kind,
            "to": each.hint,
            "receives": each.receives,
            "error": each.error,
        }
        for each in channels
    ]
    show_rows(rows, "There are no channels. Add one with `evigraph channels add`.")


@channels_app.command()
def test(
    channel: Channel,
    shared: Shared = False,
    member: ForMember = None,
    workspace: Workspace = None,
    json: Json = False,
) -> None:
    """Send a test message."""
    with open_workspace(workspace) as graph:
        delivery = graph.test_channel(channel, member, shared=shared)
    _show([delivery], json, "")
    raise typer.Exit(bool(delivery.error))


@channels_app.command()
def retry(
    channel: Channel,
    shared: Shared = False,
    member: ForMember = None,
    workspace: Workspace = None,
    json: Json = False,
) -> None:
    """Send at once what has not arrived there."""
    with open_workspace(workspace) as graph:
        tried = graph.retry_channel(channel, member, shared=shared)
    _show(tried, json, "Nothing is waiting for it.")
    raise typer.Exit(any(each.error for each in tried))


@channels_app.command()
def history(
    state: Annotated[str | None, typer.Option(help="pending, sent or failed.")] = None,
    limit: Annotated[int, typer.Option(help="The most to list.")] = 50,
    shared: Shared = False,
    member: ForMember = None,
    workspace: Workspace = None,
    json: Json = False,
) -> None:
    """List the deliveries, the newest first."""
    with open_workspace(workspace) as graph:
        page = graph.deliveries(member, shared=shared, state=state, limit=limit)
    _show(page.items, json, "There are none.")


@channels_app.command()
def remove(
    channel: Channel, shared: Shared = False, member: ForMember = None, workspace: Workspace = None
) -> None:
    """Remove a channel, with what was waiting for it."""
    with open_workspace(workspace) as graph:
        removed = graph.remove_channel(channel, member, shared=shared)
    show(f"Removed the channel {removed.name}.")


def _show(deliveries: "list[Delivery]", json: bool, if_empty: str) -> None:
    if json:
        for delivery in deliveries:
            show_json(delivery)
    else:
        show_deliveries(deliveries, if_empty)
