"""Commands for research on documents, and for saved research of either kind."""

from functools import partial
from pathlib import Path
from typing import Any

from ...graph.workspaces.researches import ResearchRecord
from ...research.panel.store import PANEL
from ...research.saved.archive import Research
from ...research.saved.formats import rendered
from ...research.saved.sharing import SharedLink
from ..methods.researching import Researching
from .commands import command
from .consent import with_consent
from .displays import rows, says, shows
from .options import Json, Undo
from .out import FORMATS, Out
from .panel_progress import show_progress
from .terminal import note, show, show_json

says(Researching.delete_research, "Deleted the research {id}.", "id", deleted=True)
says(Researching.unshare_research, "The research {id} is no longer shared.", "id", is_shared=False)


@command("research")
def research(
    graph: Researching,
    instruction: str,
    sources: list[str],
    yes: bool,
    out: Out = None,
    json: Json = False,
    **options: Any,
) -> None:
    done = with_consent(partial(graph.research, instruction, *sources, **options), yes)
    deliver(done, out, json)
    note(f"{'Served from' if done.is_cached else 'Saved as'} the research {done.id}.")


@command("researches show")
def show_saved(graph: Researching, id: str, out: Out = None, json: Json = False) -> None:
    """Print a saved report, or write it to a file."""
    deliver(graph.saved_research(id), out, json)


@command("researches favourite")
def favourite(graph: Researching, id: str, undo: Undo = False, json: Json = False) -> None:
    """Add a research to the favourites."""
    graph.favourite_research(id, not undo)
    if json:
        return show_json({"id": id, "is_favourite": not undo})
    return show(f"The research {id} is {'no longer' if undo else 'now'} a favourite.")


@rows(Researching.researches, if_empty="There is no research yet.")
def _row(each: ResearchRecord) -> dict[str, Any]:
    return {
        "id": each.id,
        "made": f"{each.created:%Y-%m-%d}",
        "kind": each.kind,
        "state": each.state,
        "cost": str(each.cost),
        "title": each.title,
    }


@shows(Researching.share_research)
def _show_link(link: SharedLink) -> None:
    show(link.path)
    note("Put your server's address before the path. `evigraph researches unshare` withdraws it.")


def deliver(done: Research, out: Path | None, json: bool) -> None:
    """Print or write the report. For a panel that has none yet, show its models' progress."""
    if done.panel and done.state != "completed":
        return show_json(_flat(done)) if json else show_progress(done)
    if out:
        out.write_text(rendered(done, FORMATS[out.suffix.lower()]), encoding="utf-8")
        note(f"Wrote {out}.")
    if json:
        return show_json(_flat(done))
    return None if out else print(rendered(done, "markdown"), end="")


def _flat(done: Research) -> dict[str, Any]:
    record = {name: value for name, value in vars(done).items() if name not in ("report", "panel")}
    if done.panel:
        return record | PANEL.dump_python(done.panel, mode="json")
    return record | (vars(done.report) if done.report else {})
