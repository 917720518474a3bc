"""The interactive view of the graph, and what its script asks for."""

from dataclasses import asdict
from typing import Annotated

from fastapi import Form, Request, Response

from ....core.errors import NotFoundError, UsageError
from ....graph.exploration import drawings
from ....graph.exploration.connections import LONGEST_PATH
from ....graph.exploration.drawings import Drawing
from ...rest.guard import READER, CallersWorkspace
from ...rest.parameters import Id, Words
from ...workspace import Workspace
from ..guard import page_router
from ..names import picked, suggestions
from ..parameters import MaybeWords
from ..rendering import render

router = page_router()

PATHS_DRAWN = 3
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
    paths, problem = [], None
    typed = [each for each in (start, end) if each]
    try:
        ids = [around] if around else [_meant(workspace, each) for each in typed]
        if len(ids) == 2:
            paths = workspace.paths(*ids, depth=LONGEST_PATH, limit=PATHS_DRAWN)
            problem = None if paths else f"No chain of up to {LONGEST_PATH} stated relationships joins them."
    except NotFoundError as error:
        ids, problem = [], str(error)
    if paths:
        drawing = drawings.of_paths(workspace.graph, paths)
    else:
        drawing = drawings.around(workspace.graph, ids[0]) if ids else drawings.overview(workspace.graph)
    return render(
        request, "graph.html", drawing=asdict(drawing), paths=paths, problem=problem, start=start, end=end
    )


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


def _meant(workspace: Workspace, typed: str) -> str:
    """By a whole name, or else the most often named of those that have these words in theirs."""
    try:
        return picked(workspace, typed)
    except (NotFoundError, UsageError):
        for entity in workspace.entities(typed, limit=1):
            return entity.id
    raise NotFoundError(f"Nothing in the documents is called “{typed}”.")
