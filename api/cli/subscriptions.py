"""Commands that say who is told what."""

from typing import TYPE_CHECKING, Annotated

import typer

from .options import ForMember, Json, Parameters, Workspace, open_workspace, parse_parameters
from .terminal import note, show, show_json, show_rows

if TYPE_CHECKING:
    from ...insights.alerts.rules import Rule

app = typer.Typer()
subscriptions_app = typer.Typer(help="What one person is told of.", no_args_is_help=True)
rules_app = typer.Typer(help="The workspace's rules: conditions and actions.", no_args_is_help=True)
app.add_typer(subscriptions_app, name="subscriptions")
app.add_typer(rules_app, name="rules")

EVENTS = (
    "document_added, document_changed, entity_mentioned, entity_changed, contradiction, deadline, "
    "quality_dropped, research_finished or report_rows. Repeatable."
)
Events = Annotated[list[str] | None, typer.Option("--event", help=EVENTS)]
Entities = Annotated[list[str] | None, typer.Option("--entity", help="A name or id. Repeatable.")]
Kinds = Annotated[list[str] | None, typer.Option("--kind", help="Of document. Repeatable.")]
Tags = Annotated[list[str] | None, typer.Option("--tag", help="Of a document. Repeatable.")]
Words = Annotated[str | None, typer.Option(help="They must stand in the alert's line or its quotes.")]
Report = Annotated[str | None, typer.Option(help="Tell of new rows in this saved report.")]
Days = Annotated[int, typer.Option(help="How long before a deadline.")]
Relevance = Annotated[int, typer.Option(help="From 0 to 100.")]
Id = Annotated[str, typer.Argument(help="From the list.")]


@subscriptions_app.command("add")
def subscribe(
    events: Events = None,
    entities: Entities = None,
    kinds: Kinds = None,
    tags: Tags = None,
    words: Words = None,
    report: Report = None,
    parameters: Parameters = None,
    days: Days = 14,
    least_relevance: Relevance = 0,
    member: ForMember = None,
    workspace: Workspace = None,
    json: Json = False,
) -> None:
    """Subscribe to entities, kinds, tags or a report. Without any, to the whole workspace."""
    with open_workspace(workspace) as graph:
        rule = graph.subscribe(
            member,
            events=events or (),
            entities=entities or (),
            kinds=kinds or (),
            tags=tags or (),
            words=words,
            report=report,
            parameters=parse_parameters(parameters),
            days=days,
            least_relevance=least_relevance,
        )
    _show([rule], json)
    if not json:
        note("Alerts are made while `evigraph serve` runs, or by `evigraph alerts run`.")


@subscriptions_app.command("list")
def list_subscriptions(member: ForMember = None, workspace: Workspace = None, json: Json = False) -> None:
    """List the subscriptions."""
    with open_workspace(workspace) as graph:
        _show(graph.subscriptions(member), json)


@subscriptions_app.command("remove")
def unsubscribe(id: Id, member: ForMember = None, workspace: Workspace = None) -> None:
    """End a subscription."""
    with open_workspace(workspace) as graph:
        graph.unsubscribe(id, member)
    show("Removed the subscription.")


@rules_app.command("add")
def add_rule(
    name: str,
    notify: Annotated[
        list[str] | None, typer.Option(help="A member, `everyone` or `operator`. Repeatable.")
    ] = None,
    channels: Annotated[list[str] | None, typer.Option("--channel", help="A shared one. Repeatable.")] = None,
    add_tags: Annotated[list[str] | None, typer.Option("--add-tag", help="To the documents.")] = None,
    events: Events = None,
    entities: Entities = None,
    kinds: Kinds = None,
    tags: Tags = None,
    words: Words = None,
    report: Report = None,
    parameters: Parameters = None,
    days: Days = 14,
    least_relevance: Relevance = 0,
    workspace: Workspace = None,
    json: Json = False,
) -> None:
    """Add a rule. Its actions are --notify, --channel and --add-tag, and the rest are its conditions."""
    with open_workspace(workspace) as graph:
        rule = graph.add_rule(
            name,
            notify=notify or (),
            channels=channels or (),
            add_tags=add_tags or (),
            events=events or (),
            entities=entities or (),
            kinds=kinds or (),
            tags=tags or (),
            words=words,
            report=report,
            parameters=parse_parameters(parameters),
            days=days,
            least_relevance=least_relevance,
        )
        _show([rule], json, {each.id: each.name for each in [*graph.members(), *graph.channels(shared=True)]})


@rules_app.command("list")
def list_rules(workspace: Workspace = None, json: Json = False) -> None:
    """List the rules."""
    with open_workspace(workspace) as graph:
        names = {each.id: each.name for each in [*graph.members(), *graph.channels(shared=True)]}
        _show(graph.rules(), json, names)


@rules_app.command("remove")
def remove_rule(id: Id, workspace: Workspace = None) -> None:
    """Delete a rule."""
    with open_workspace(workspace) as graph:
        graph.remove_rule(id)
    show("Removed the rule.")


def _show(rules: "list[Rule]", json: bool, names: dict[str, str] | None = None) -> None:
    """`names` is given for the workspace's rules, which have actions to show."""
    from ...insights.alerts.wording import actions_of, events_of, scope_of

    if json:
        for rule in rules:
            show_json(rule)
        return
    rows = [
        {"id": rule.id, "of": scope_of(rule), "tells": events_of(rule), "problem": rule.problem}
        | ({} if names is None else {"name": rule.name, "then": actions_of(rule, names)})
        for rule in rules
    ]
    show_rows(rows, "There are none.")
