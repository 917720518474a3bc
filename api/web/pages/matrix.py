"""Review matrices: making one, reading it as it fills, and confirming or correcting its cells."""

from typing import Annotated, Literal

from fastapi import Depends, Form, Query, Request, Response

from ....core.errors import ConflictError
from ....core.extraction import Kind
from ....graph.documents.choices import choices
from ....graph.documents.listing import require_stored
from ....research.matrix.arranging import Arrangement, Having, arranged
from ....research.matrix.columns import load_template, template_names
from ...rest.downloads import file_reply
from ...rest.guard import EDITOR, READER, CallersWorkspace
from ...schemas import Id
from ..forms import blame
from ..guard import page_router
from ..links import own_address, url
from ..parameters import Blank, MaybeWords
from ..rendering import redirect, render

router = page_router()
# A page that is being filled asks again, and each request works out a few more rows.
SECONDS_A_REQUEST = 2

Name = Annotated[str, Query(max_length=200)]
Field = Annotated[str, Form()]


def _arrangement(
    sort: Annotated[int | None, Blank] = None,
    descending: bool = False,
    having: Annotated[Having | None, Blank] = None,
    words: MaybeWords = None,
) -> Arrangement:
    return Arrangement(sort, descending, having, words)


Arranged = Annotated[Arrangement, Depends(_arrangement)]


@router.get("/matrices", openapi_extra=READER)
def matrices(request: Request, workspace: CallersWorkspace) -> Response:
    return render(
        request,
        "matrix/list.html",
        saved=workspace.matrices(),
        templates=[(name, load_template(name).title) for name in template_names()],
        kinds=[each.value for each in Kind],
        documents=choices(workspace.graph, []).documents,
    )


@router.post("/matrices", openapi_extra=EDITOR)
def create_matrix(
    request: Request,
    workspace: CallersWorkspace,
    name: Field,
    template: Field = "",
    questions: Field = "",
    kind: Field = "",
    tag: Field = "",
    regulation: Field = "",
) -> Response:
    with blame("name"):
        if any(each.name.casefold() == name.strip().casefold() for each in workspace.matrices()):
            raise ConflictError("Another matrix has that name.")
    workspace.save_matrix(
        name,
        [line for line in questions.splitlines() if line.strip()],
        template=template or None,
        regulation=require_stored(workspace.graph, regulation) if regulation else None,
        kind=kind or None,
        tag=tag.strip() or None,
        seconds=0,
    )
    return redirect(request, url("/matrices/sheet", name=name.strip()))


@router.get("/matrices/sheet", openapi_extra=READER)
def sheet(request: Request, workspace: CallersWorkspace, name: Name, how: Arranged) -> Response:
    whole = workspace.saved_matrix(name, seconds=SECONDS_A_REQUEST)
    return render(request, "matrix/sheet.html", whole=whole, matrix=arranged(whole, how), how=how)


@router.get("/matrices/download", openapi_extra=READER)
def download_matrix(
    workspace: CallersWorkspace, name: Name, how: Arranged, format: Literal["xlsx", "csv", "html"] = "xlsx"
) -> Response:
    return file_reply(
        workspace.export_matrix(arranged(workspace.saved_matrix(name), how), format), format, name
    )


@router.get("/matrices/cell", openapi_extra=READER)
def cell(
    request: Request, workspace: CallersWorkspace, name: Name, document: Id, question: str, back: str = ""
) -> Response:
    found = workspace.saved_matrix(name, seconds=0).cell(document, question)
    back = own_address(back, "/matrices")
    return render(request, "matrix/cell.html", name=name, cell=found, back=back)


@router.post("/matrices/review", openapi_extra=EDITOR)
def review_cell(
    request: Request,
    workspace: CallersWorkspace,
    name: Field,
    document: Annotated[Id, Form()],
    question: Field,
    answer: Annotated[str | None, Form()] = None,
    undo: Annotated[bool, Form()] = False,
    next: Field = "",
) -> Response:
    stored = require_stored(workspace.graph, document)
    reviewed = workspace.review_cell(name, stored, question, answer=answer, undo=undo)
    return redirect(
        request, own_address(next, "/matrices"), f"{(reviewed.review or 'taken back').capitalize()}."
    )


@router.post("/matrices/delete", openapi_extra=EDITOR)
def delete_matrix(request: Request, workspace: CallersWorkspace, name: Field) -> Response:
    workspace.delete_matrix(name)
    return redirect(request, url("/matrices"), f"Deleted {name}.")
