"""Entities as people pick them: by name, with enough added to tell namesakes apart."""

from collections import Counter

from ...core.errors import NotFoundError, UsageError
from ...graph.exploration.entities import entities_meant
from ...graph.exploration.names import Candidate, candidates
from ..workspace import Workspace
from .wording import label

SUGGESTIONS = 8


def suggestions(workspace: Workspace, typed: str) -> list[str]:
    return list(_labelled(candidates(workspace.graph, typed)))[:SUGGESTIONS]


def choices(workspace: Workspace, typed: str) -> dict[str, str]:
    """The id of each entity that this may mean, by its label: a whole name, a suggestion, or a part."""
    graph, typed = workspace.graph, typed.strip()
    if whole := entities_meant(graph, typed):
        return _labelled(whole)
    name = typed.rpartition(" (")[0]
    if name and (id := _labelled(candidates(graph, name)).get(typed)):
        return {typed: id}
    return _labelled(candidates(graph, typed))


def picked(workspace: Workspace, typed: str) -> str:
    """The id of the entity with this name or id, or of the one that was suggested in these words."""
    typed = typed.strip()
    found, whole = choices(workspace, typed), entities_meant(workspace.graph, typed)
    if typed in found or len(whole) == 1:
        return found.get(typed) or whole[0].entity.id
    quoted = [f"“{each}”" for each in found]
    if whole:
        raise UsageError(f"Several are called that. Pick {' or '.join(quoted)}.")
    near = " or ".join(quoted[:3])
    advice = f"Did you mean {near}?" if near else "Type a part of a name, and pick from the suggestions."
    raise NotFoundError(f"Nothing in the documents is called “{typed}”. {advice}")


def _labelled(found: list[Candidate]) -> dict[str, str]:
    bearers = Counter(each.entity.name.casefold() for each in found)
    labels, seen = {}, Counter[str]()
    for each in found:
        name = each.entity.name
        about = ", ".join([label(each.entity.type), *each.employers]).replace("(", "").replace(")", "")
        words = f"{name} ({about})" if bearers[name.casefold()] > 1 else name
        seen[words] += 1
        labels[words if seen[words] == 1 else f"{name} ({about}, {seen[words]})"] = each.entity.id
    return labels
