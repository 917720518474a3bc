"""Commands that serve the web pages and the REST API, and say who may use them."""

import os
import sys
import threading
import webbrowser
from typing import TYPE_CHECKING, Annotated

import typer

from .options import Json, Workspace, open_workspace
from .terminal import note, server_log, show, show_json, show_rows

if TYPE_CHECKING:
    from ..rest.server import Address

app = typer.Typer()
members_app = typer.Typer(help="Who may use a workspace over REST.", no_args_is_help=True)
keys_app = typer.Typer(help="The members' bearer keys.", no_args_is_help=True)
app.add_typer(members_app, name="members")
app.add_typer(keys_app, name="keys")

Member = Annotated[str, typer.Argument(help="Their name or id.")]
ROLES = "reader, editor or admin."


@app.command()
def serve(
    host: Annotated[str, typer.Option(help="0.0.0.0 lets other machines in.")] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes any free one.")] = 8000,
    open: Annotated[bool, typer.Option(help="In a terminal on a desktop, open your web browser.")] = True,
    workspace: Workspace = None,
    json: Json = False,
) -> None:
    """Serve the web pages and the REST API. Someone who works alone is given a link that signs them in."""

    def announce(address: "Address") -> None:
        _show_address(address)
        if open and address.key and _has_desktop():
            # In a thread, as some browsers' commands return only when their window is closed.
            threading.Thread(target=webbrowser.open, args=[address.web], daemon=True).start()

    with open_workspace(workspace) as graph, server_log(graph.settings.log_format):
        graph.serve(host, port, on_ready=show_json if json else announce)


def _has_desktop() -> bool:
    """Without one, `webbrowser` would start a text browser in this terminal."""
    has_display = sys.platform != "linux" or bool(os.getenv("DISPLAY") or os.getenv("WAYLAND_DISPLAY"))
    return has_display and sys.stdout.isatty()


def _show_address(address: "Address") -> None:
    show(f"Serving at {address.url}. Ctrl-C stops it.", "bold")
    show(f"Open {address.web}")
    show(f"The REST API: {address.link}")
    if address.key:
        show(f"Your key to the workspace {address.workspace}, until the next start: {address.key}")
    else:
        show("Each request needs a key: see `evigraph members add` and `evigraph keys create`.")


@members_app.command("list")
def list_members(workspace: Workspace = None, json: Json = False) -> None:
    """List the members."""
    with open_workspace(workspace) as graph:
        members = graph.members()
    if json:
        for member in members:
            show_json(member)
    else:
        rows = [{"name": each.name, "role": each.role, "since": each.created.date()} for each in members]
        show_rows(rows, "There are no members. Add one with `evigraph members add`.")


@members_app.command()
def add(
    name: str,
    role: Annotated[str, typer.Option(help=ROLES)] = "reader",
    workspace: Workspace = None,
    json: Json = False,
) -> None:
    """Add a member. Then give them a key with `evigraph keys create`."""
    with open_workspace(workspace) as graph:
        member = graph.add_member(name, role)
    if json:
        show_json(member)
    else:
        show(f"Added {member.name} to {member.workspace}, as {member.role}.")


@members_app.command("set-role")
def set_role(
    member: Member,
    role: Annotated[str, typer.Argument(help=ROLES)],
    workspace: Workspace = None,
    json: Json = False,
) -> None:
    """Change a member's role, for all their keys."""
    with open_workspace(workspace) as graph:
        changed = graph.set_role(member, role)
    if json:
        show_json(changed)
    else:
        show(f"{changed.name} is now {changed.role}.")


@members_app.command()
def remove(member: Member, workspace: Workspace = None, json: Json = False) -> None:
    """Remove a member, with their keys."""
    with open_workspace(workspace) as graph:
        removed = graph.remove_member(member)
    if json:
        show_json(removed)
    else:
        show(f"Removed {removed.name}, with their keys.")


@keys_app.command("list")
def list_keys(
    member: Annotated[str | None, typer.Argument(help="Only this member's.")] = None,
    workspace: Workspace = None,
    json: Json = False,
) -> None:
    """List the keys, without their secrets."""
    with open_workspace(workspace) as graph:
        keys = graph.keys(member)
    if json:
        for key in keys:
            show_json(key)
        return
    rows = [
        {
            "id": key.id,
            "member": key.member,
            "name": key.name,
            "ends in": key.hint,
            "revoked": key.revoked and key.revoked.date(),
        }
        for key in keys
    ]
    show_rows(rows, "There are no keys. Make one with `evigraph keys create`.")


@keys_app.command()
def create(
    member: Member,
    name: Annotated[str, typer.Option(help="What it is for.")] = "key",
    workspace: Workspace = None,
    json: Json = False,
) -> None:
    """Make a key, and print it this once."""
    with open_workspace(workspace) as graph:
        key = graph.create_key(member, name)
    if json:
        show_json(key)
    else:
        note(f"A key for {key.member}. Copy it now: it cannot be shown again.")
        show(key.secret)


@keys_app.command()
def revoke(
    id: Annotated[str, typer.Argument(help="From `evigraph keys list`.")],
    workspace: Workspace = None,
    json: Json = False,
) -> None:
    """Revoke a key. It is refused from the next request on."""
    with open_workspace(workspace) as graph:
        key = graph.revoke_key(id)
    if json:
        show_json(key)
    else:
        show(
            f"Revoked the key of {key.member} "
            + (f"that ends in {key.hint}." if key.hint else f"for {key.name}.")
        )
