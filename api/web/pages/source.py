"""The viewer in which a citation opens."""

import base64
from collections.abc import Iterator
from typing import Annotated

from fastapi import Query, Request, Response
from fastapi.responses import RedirectResponse

from ....core.pages import WHOLE_PAGE, boxes_between
from ....graph.documents.excerpts import Excerpt, ShownPassage, find_place, read_excerpt
from ....ingest.pictures import page_picture
from ....ingest.store import Store
from ...rest.guard import READER, CallersWorkspace
from ...rest.parameters import Id
from ...workspace import Workspace
from ..guard import page_router
from ..links import fingerprint, source_url, url
from ..marking import mark_spans
from ..rendering import render

router = page_router()
Position = Annotated[int | None, Query(ge=0, le=10**9)]


@router.get("/source", openapi_extra=READER)
def find_source(
    workspace: CallersWorkspace, document: str, quote: str | None = None, page: Position = None
) -> Response:
    place = find_place(workspace.graph, document, quote, page)
    if quote and place.start is not None:
        cited = {"passage": place.passage, "quote": quote, "start": place.start}
        return RedirectResponse(source_url(cited | {"end": place.start + len(quote)}), 303)
    return RedirectResponse(url(f"/source/{place.passage}", end=0, of=quote and fingerprint(quote)), 303)


@router.get("/source/{passage}", openapi_extra=READER)
def source(
    request: Request,
    workspace: CallersWorkspace,
    passage: Id,
    start: Position = None,
    end: Position = None,
    of: str | None = None,
) -> Response:
    """Without `start` and `end` it highlights the whole passage, and with `end=0` nothing."""
    excerpt = read_excerpt(workspace.graph, passage)
    text = excerpt.passage.text
    span = (start or 0, len(text) if end is None else end)
    is_outdated = of is not None and of != fingerprint(text[span[0] : span[1]])
    span = (0, 0) if is_outdated else span
    return render(
        request,
        "source.html",
        excerpt=excerpt,
        places=list(_with_places(excerpt.passages)),
        is_outdated=is_outdated,
        quote=text[span[0] : span[1]] if of else None,
        pieces=mark_spans(text, [span]),
        boxes=[box for box in boxes_between(excerpt.passage.boxes, *span) if box != WHOLE_PAGE],
        picture=_picture(workspace, excerpt),
    )


def _with_places(passages: list[ShownPassage]) -> Iterator[tuple[ShownPassage, str]]:
    """Each with the headings above it, less those that the text itself shows or that have been shown."""
    shown: list[str] = []
    for passage in passages:
        headings = passage.section.split(" > ") if passage.section else []
        lines = [line.strip() for line in passage.text.splitlines()]
        yield passage, " > ".join(each for each in headings if each not in shown and each not in lines)
        shown = [*headings, *lines]


def _picture(workspace: Workspace, excerpt: Excerpt) -> str | None:
    """It goes into the page itself, which can then show the text instead if there is none."""
    if not (excerpt.passage.boxes and excerpt.passage.page):
        return None
    store = Store(workspace.settings.home, workspace.settings.workspace)
    picture = page_picture(store.original(excerpt.document_id, excerpt.sha256), excerpt.passage.page)
    return f"data:image/webp;base64,{base64.b64encode(picture).decode()}" if picture else None
