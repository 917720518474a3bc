"""Commands that send the digest, and say when it comes."""

from pathlib import Path
from typing import Annotated, Any

import typer

from ..methods.digests import Digests
from .alerts import show_items
from .channels import delivery_row
from .commands import command
from .displays import says
from .options import ForMember, Json
from .terminal import show, show_json, show_rows

says(Digests.stop_digest, "No more digests will be sent.", stopped=True)


@command("digest", like=Digests.digest)
def digest(
    graph: Digests,
    days: int | None = None,
    preview: Annotated[bool, typer.Option("--preview", help="Show it, and send nothing.")] = False,
    html: Annotated[Path | None, typer.Option(dir_okay=False, help="Also write the e-mail's page.")] = None,
    member: ForMember = None,
    json: Json = False,
) -> None:
    """Send the digest now, to the inbox and the channels."""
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
        show_items(made.items)
    else:
        show(f"{made.title} is in the inbox.")
        advice = "No channel takes digests. Add one with `evigraph channels add`."
        show_rows([delivery_row(each) for each in sent], advice)
    raise typer.Exit(any(each.error for each in sent))


@command("digests schedule")
def schedule(
    graph: Digests, member: str | None = None, frequency: str | None = None, json: Json = False, **when: Any
) -> None:
    """Set when the digest comes, or without a frequency show it."""
    found = graph.schedule_digest(frequency, member, **when) if frequency else graph.digest_schedule(member)
    if json:
        show_json(found)
    elif found:
        show(f"{found.in_words()}. The next is on {found.local(found.due):%A, %Y-%m-%d}.")
    else:
        show("No digest is scheduled. Try `evigraph digests schedule weekly`.")
