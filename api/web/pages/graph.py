"""The interactive view of the graph, and what its script asks for."""

from dataclasses import asdict
from itertools import product
from typing import Annotated

from fastapi import Form, Request, Response

from ....graph.exploration import drawings
from ....graph.exploration.connections import LONGEST_PATH, EntityPath
from ....graph.exploration.drawings import Drawing
from ...rest.guard import READER, CallersWorkspace
from ...rest.parameters import Id, Words
from ...workspace import Workspace
from ..guard import page_router
from ..names import choices, suggestions
from ..parameters import MaybeWords
from ..rendering import render

router = page_router()

PATHS_DRAWN = 3
NAMESAKES_TRIED = 3
MOST_SHOWN = 900


@router.get("/graph", openapi_extra=READER)
def show_graph(
    request: Request,
    workspace: CallersWorkspace,
    start: MaybeWords = None,
    end: MaybeWords = None,
    around: Id | None = None,
) -> Response:
    """`around` is the id of an entity or a document. `start` and `end` are what people have typed."""
    typed = {field: text for field, text in (("start", start), ("end", end)) if text and not around}
    found = {field: choices(workspace, text) for field, text in typed.items()}
    ids, paths, problem = [around] if around else [], [], None
    if unknown := [typed[field] for field in found if not found[field]]:
        problem = f"Nothing in the documents is called “{unknown[0]}”."
    elif found:
        ids, paths = _joined(workspace, [list(each.values())[:NAMESAKES_TRIED] for each in found.values()])
        if ids[1:] and not paths:
            problem = f"No chain of up to {LONGEST_PATH} stated relationships joins them."
    if paths:
        drawing = drawings.of_paths(workspace.graph, paths)
    else:
        drawing = drawings.around(workspace.graph, ids[0]) if ids else drawings.overview(workspace.graph)
    namesakes = [
        {"field": field, "typed": typed[field], "choices": found[field], "chosen": id}
        for field, id in zip(found, ids, strict=False)
        if len(found[field]) > 1
    ]
    shown = {"drawing": asdict(drawing), "paths": paths, "namesakes": namesakes, "problem": problem}
    return render(request, "graph.html", start=start, end=end, **shown)


@router.post("/graph/neighbours", openapi_extra=READER)
def more_neighbours(
    workspace: CallersWorkspace,
    id: Annotated[Id, Form()],
    shown: Annotated[list[Words], Form(max_length=MOST_SHOWN, default_factory=list)],
    hidden: Annotated[list[Words], Form(max_length=50, default_factory=list)],
) -> Drawing:
    """It changes nothing. The ids of what is shown are too many for an address."""
    return drawings.around(workspace.graph, id, shown, hidden)


@router.get("/graph/evidence", openapi_extra=READER)
def show_evidence(request: Request, workspace: CallersWorkspace, start: Words, end: Words) -> Response:
    return render(request, "graph_evidence.html", ties=drawings.ties_between(workspace.graph, start, end))


@router.get("/graph/names", openapi_extra=READER)
def suggest_names(workspace: CallersWorkspace, q: Words) -> list[str]:
    return suggestions(workspace, q)


def _joined(workspace: Workspace, ends: list[list[str]]) -> tuple[list[str], list[EntityPath]]:
    """Of the entities that each end may mean, the first two that a path joins, or else the first."""
    for start, end in product(*ends) if ends[1:] else []:
        if paths := workspace.paths(start, end, depth=LONGEST_PATH, limit=PATHS_DRAWN):
            return [start, end], paths
    return [each[0] for each in ends], []
