"""Entities as people pick them: by name, with enough added to tell namesakes apart."""

from ...core.errors import NotFoundError, UsageError
from ...graph.exploration.entities import find_entity
from ..workspace import Workspace
from .wording import label

SUGGESTIONS = 8


def suggestions(workspace: Workspace, typed: str) -> list[str]:
    names = dict.fromkeys(each.name for each in workspace.entities(typed, limit=SUGGESTIONS))
    return list(dict.fromkeys(each for name in names for each in _choices(workspace, name)))


def picked(workspace: Workspace, typed: str) -> str:
    """The id of the entity with this name or id, or of the one that was suggested in these words."""
    typed = typed.strip()
    try:
        return find_entity(workspace.graph, typed).id
    except UsageError:
        raise UsageError(f"Several are called that. Pick {' or '.join(_quoted(workspace, typed))}.") from None
    except NotFoundError:
        if id := _choices(workspace, typed.rpartition(" (")[0]).get(typed):
            return id
    near = " or ".join(f"“{each}”" for each in suggestions(workspace, typed)[:3])
    advice = f"Did you mean {near}?" if near else "Type a part of a name, and pick from the suggestions."
    raise NotFoundError(f"Nothing in the documents is called “{typed}”. {advice}")


def _quoted(workspace: Workspace, name: str) -> list[str]:
    return [f"“{each}”" for each in _choices(workspace, name)]


def _choices(workspace: Workspace, name: str) -> dict[str, str]:
    """The id for each way to pick one of those with this name."""
    rows = workspace.graph.read("exploration/entities_by_name", name=name)
    rows = [row for row in rows if row["entity"]["name"].casefold() == name.casefold()] or rows
    if len(rows) == 1:
        return {name: rows[0]["entity"]["id"]}
    found = {}
    for number, row in enumerate(rows, start=1):
        about = ", ".join([label(row["entity"]["type"]), *row["employers"]]).replace("(", "").replace(")", "")
        words = f"{name} ({about})"
        found[f"{name} ({about}, {number})" if words in found else words] = row["entity"]["id"]
    return found
