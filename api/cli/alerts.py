"""Commands for the inbox, the digest, and the run that cron makes."""

from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ...core.errors import EvigraphError
from .options import ForMember, Json, Workspace, open_workspace
from .terminal import counted, note, show, show_error, show_json, show_rows, text

if TYPE_CHECKING:
    from ...insights.alerts.deliveries import Delivery
    from ...insights.alerts.items import Item
    from ...insights.schedule import AlertRun

app = typer.Typer()
alerts_app = typer.Typer(help="The inbox, and the run that fills it.", no_args_is_help=True)
digests_app = typer.Typer(help="When the digest comes.", no_args_is_help=True)
app.add_typer(alerts_app, name="alerts")
app.add_typer(digests_app, name="digests")


@alerts_app.command()
def run(
    every: Annotated[bool, typer.Option("--all", help="In every workspace.")] = False,
    workspace: Workspace = None,
    json: Json = False,
) -> None:
    """Make and send the alerts and digests that are due. For cron: `serve` does it by itself."""
    has_failed = False
    with open_workspace(workspace) as graph:
        names = [each.name for each in graph.workspaces()] if every else [graph.settings.workspace]
    for name in names:
        try:
            with open_workspace(name) as graph:
                result = graph.run_alerts()
        except EvigraphError as error:  # the other workspaces go on
            show_error(f"{name}: {error}")
            has_failed = True
        else:
            show_json(result) if json else _show_run(result)
            has_failed |= bool(result.failed)
    raise typer.Exit(has_failed)


def _show_run(run: "AlertRun") -> None:
    made = f"{counted(run.alerts, 'alert')} and {counted(run.digests, 'digest')}"
    show(f"{run.workspace}: made {made}, sent {counted(run.sent, 'message')}.")
    if run.failed:
        note(
            f"{counted(run.failed, 'channel')} failed, and will be tried again. See `evigraph channels list`."
        )
    if run.is_waiting:
        note("An ingest is under way. Its documents will be told in one alert when it ends.")


@alerts_app.command("list")
def list_alerts(
    unread: Annotated[bool, typer.Option("--unread", help="Only those.")] = False,
    limit: Annotated[int, typer.Option(help="The most to list.")] = 10,
    member: ForMember = None,
    workspace: Workspace = None,
    json: Json = False,
) -> None:
    """Show the inbox, the newest first."""
    with open_workspace(workspace) as graph:
        page = graph.alerts(member, unread=unread, limit=limit)
    for alert in page:
        if json:
            show_json(alert)
            continue
        marks = [name for name in ("sent", "read", "clicked") if getattr(alert, name)]
        show(alert.title, "bold")
        show(" · ".join([f"{alert.created.astimezone():%Y-%m-%d %H:%M}", *marks, alert.id]), "dim")
        _show_items(alert.items)
        show()
    if not (json or page.total):
        show("The inbox is empty. See `evigraph subscriptions add` and `evigraph alerts run`.")


@alerts_app.command()
def read(
    ids: Annotated[list[str] | None, typer.Argument(help="Without any, all.")] = None,
    member: ForMember = None,
    workspace: Workspace = None,
    json: Json = False,
) -> None:
    """Mark alerts as read."""
    with open_workspace(workspace) as graph:
        marked = len([graph.mark_alert(id, member) for id in ids]) if ids else graph.mark_alerts_read(member)
    show_json({"marked": marked}) if json else show(f"Marked {counted(marked, 'alert')} as read.")


@app.command()
def digest(
    preview: Annotated[bool, typer.Option("--preview", help="Show it, and send nothing.")] = False,
    days: Annotated[int | None, typer.Option(help="Instead of since the last digest, or a week.")] = None,
    html: Annotated[Path | None, typer.Option(dir_okay=False, help="Also write the e-mail's page.")] = None,
    member: ForMember = None,
    workspace: Workspace = None,
    json: Json = False,
) -> None:
    """Send the digest now, to the inbox and the channels."""
    with open_workspace(workspace) as graph:
        made = graph.digest(member, days=days)
        if html:
            html.write_text(made.html(), encoding="utf-8")
        sent = [] if preview else graph.send_digest(made, member)
    if json:
        show_json(vars(made) | {"deliveries": sent})
    elif made.is_empty:
        show("There is nothing to tell, so no digest is sent.")
    elif preview:
        show(made.title, "bold")
        _show_items(made.items)
    else:
        show(f"{made.title} is in the inbox.")
        show_deliveries(sent, "No channel takes digests. Add one with `evigraph channels add`.")
    raise typer.Exit(any(each.error for each in sent))


@digests_app.command()
def schedule(
    frequency: Annotated[str | None, typer.Argument(help="daily or weekly. Without it, show.")] = None,
    day: Annotated[str, typer.Option(help="Of a weekly digest.")] = "monday",
    time: Annotated[str, typer.Option(help="On the clock of --zone.")] = "08:00",
    zone: Annotated[str, typer.Option(help="Such as Europe/Oslo.")] = "UTC",
    member: ForMember = None,
    workspace: Workspace = None,
    json: Json = False,
) -> None:
    """Set or show when the digest comes."""
    with open_workspace(workspace) as graph:
        if frequency:
            graph.schedule_digest(frequency, member, day=day, time=time, zone=zone)
        found = graph.digest_schedule(member)
    if json:
        show_json(found)
    elif found:
        show(f"{found.in_words()}. The next is on {found.local(found.due):%A, %Y-%m-%d}.")
    else:
        show("No digest is scheduled. Try `evigraph digests schedule weekly`.")


@digests_app.command()
def stop(member: ForMember = None, workspace: Workspace = None) -> None:
    """Send no more digests."""
    with open_workspace(workspace) as graph:
        graph.stop_digest(member)
    show("No more digests will be sent.")


def show_deliveries(deliveries: "list[Delivery]", if_empty: str) -> None:
    rows = [
        {
            "made": f"{each.created.astimezone():%Y-%m-%d %H:%M}",
            "what": each.heading,
            "channel": each.channel,
            "state": each.state,
            "error": each.error,
        }
        for each in deliveries
    ]
    show_rows(rows, if_empty)


def _show_items(items: "list[Item]") -> None:
    for section, own in groupby(items, lambda item: item.section):
        show()
        show(section, "cyan", indent=2)
        for item in own:
            show(text(item.text) + text(f"  {item.label}", "yellow"), indent=4)
            for line in filter(None, [item.detail, *(f"“{q.quote}” ({q.place})" for q in item.quotes)]):
                show(line, "dim", indent=6)
