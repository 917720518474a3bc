"""Commands for the inbox, and the run that cron makes."""

from itertools import groupby
from typing import Annotated

import typer

from ...core.errors import EvigraphError
from ...core.wording import counted
from ...insights.alerts.inbox import Alert
from ...insights.alerts.items import Item
from ...insights.schedule import AlertRun
from ..methods.alerts import Alerts
from .commands import command
from .displays import shows
from .options import ForMember, Json
from .terminal import note, show, show_error, show_json, text


@command("alerts run")
def run(
    graph: Alerts,
    every: Annotated[bool, typer.Option("--all", help="In every workspace.")] = False,
    json: Json = False,
) -> None:
    """Make and send the alerts and digests that are due. For cron: `serve` does it by itself."""
    has_failed = False
    for name in [each.name for each in graph.workspaces()] if every else [graph.settings.workspace]:
        try:
            with Alerts(name) as workspace:
                result = workspace.run_alerts()
        except EvigraphError as error:  # the other workspaces go on
            show_error(f"{name}: {error}")
            has_failed = True
        else:
            show_json(result) if json else _show_run(result)
            has_failed |= bool(result.failed)
    raise typer.Exit(has_failed)


def _show_run(run: AlertRun) -> None:
    made = f"{counted(run.alerts, 'alert')} and {counted(run.digests, 'digest')}"
    show(f"{run.workspace}: made {made}, sent {counted(run.sent, 'message')}.")
    if run.failed:
        note(
            f"{counted(run.failed, 'channel')} failed, and will be tried again. See `evigraph channels list`."
        )
    if run.is_waiting:
        note("An ingest is under way. Its documents will be told in one alert when it ends.")


@command("alerts read")
def read(
    graph: Alerts,
    ids: Annotated[list[str] | None, typer.Argument(help="Without any, all.")] = None,
    member: ForMember = None,
    json: Json = False,
) -> None:
    """Mark alerts as read."""
    marked = len([graph.mark_alert(id, member) for id in ids]) if ids else graph.mark_alerts_read(member)
    show_json({"marked": marked}) if json else show(f"Marked {counted(marked, 'alert')} as read.")


@shows(
    Alerts.alerts,
    most=10,
    if_empty="The inbox is empty. See `evigraph subscriptions add` and `evigraph alerts run`.",
)
def _show_inbox(alerts: list[Alert]) -> None:
    for alert in alerts:
        marks = [name for name in ("sent", "read", "clicked") if getattr(alert, name)]
        show(alert.title, "bold")
        show(" · ".join([f"{alert.created.astimezone():%Y-%m-%d %H:%M}", *marks, alert.id]), "dim")
        show_items(alert.items)
        show()


def show_items(items: list[Item]) -> None:
    for section, own in groupby(items, lambda item: item.section):
        show()
        show(section, "cyan", indent=2)
        for item in own:
            show(text(item.text) + text(f"  {item.label}", "yellow"), indent=4)
            for line in filter(None, [item.detail, *(f"“{q.quote}” ({q.place})" for q in item.quotes)]):
                show(line, "dim", indent=6)
