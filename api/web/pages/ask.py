"""Answers, passages and the check of a claim, under one search box."""

from typing import Annotated, Any

from fastapi import Depends, Query, Request, Response
from pydantic import BaseModel, Field

from ....core.extraction import Kind
from ....graph.documents.choices import choices
from ....graph.documents.listing import require_stored
from ....graph.exploration.named import named_in_passages
from ....research.retrieval.results import Mode
from ....research.retrieval.search import LONGEST_QUERY
from ...rest.guard import READER, CallersWorkspace
from ..charts import bar_charts
from ..examples import example_questions
from ..guard import is_from_elsewhere, page_router
from ..marking import mark_terms
from ..parameters import MaybeDate, MaybeId, MaybeKind, MaybeWords
from ..paths import chains_of
from ..rendering import render
from ..wording import heading_and_lines

router = page_router()
HITS = 10
MOST_HITS = 50
ENTITIES_A_HIT = 10


class Asked(BaseModel):
    q: str = Field(default="", max_length=LONGEST_QUERY)
    document: MaybeId = None
    tag: MaybeWords = None
    kind: MaybeKind = None
    since: MaybeDate = None
    mode: Mode = Mode.GRAPH
    k: int = Field(default=HITS, ge=1, le=MOST_HITS)


class Asking:
    def __init__(
        self, request: Request, workspace: CallersWorkspace, asked: Annotated[Asked, Query()]
    ) -> None:
        self._request, self.workspace, self.asked = request, workspace, asked
        # An answer may cost money, so another site's link only fills in the box.
        self.text = "" if is_from_elsewhere(request) else asked.q.strip()

    def filters(self) -> dict[str, Any]:
        asked = self.asked
        documents = [require_stored(self.workspace.graph, asked.document)] if asked.document else []
        return {"documents": documents, "tag": asked.tag, "kind": asked.kind, "since": asked.since}

    def page(self, template: str, **found: Any) -> Response:
        return render(
            self._request,
            template,
            asked=self.asked,
            narrowing=self.asked.model_dump(include={"document", "tag", "kind", "since"}, exclude_none=True),
            choices=choices(self.workspace.graph, [self.asked.document]),
            kinds=list(Kind),
            longest=LONGEST_QUERY,
            **found,
        )


Question = Annotated[Asking, Depends()]


@router.get("/ask", openapi_extra=READER)
def ask(question: Question) -> Response:
    workspace = question.workspace
    if not question.text:
        return question.page("ask/answer.html", answer=None, suggestions=example_questions(workspace))
    answer = workspace.ask(question.text, **question.filters())
    heading, lines = heading_and_lines(answer.answer or "", answer.text)
    return question.page(
        "ask/answer.html",
        answer=answer,
        heading=heading,
        lines=lines,
        charts=bar_charts(answer.path),
        chains=chains_of([step for step in answer.path if step.value is None]),
    )


@router.get("/ask/passages", openapi_extra=READER)
def search(question: Question) -> Response:
    workspace, asked, text = question.workspace, question.asked, question.text
    hits = workspace.search(text, asked.k, mode=asked.mode, **question.filters()) if text else None
    return question.page(
        "ask/passages.html",
        hits=hits,
        entities=named_in_passages(workspace.graph, [hit.passage for hit in hits or []], ENTITIES_A_HIT),
        marked=lambda passage: mark_terms(passage, text),
        modes=list(Mode),
        more=MOST_HITS if len(hits or []) == asked.k < MOST_HITS else None,
    )


@router.get("/ask/check", openapi_extra=READER)
def check(question: Question) -> Response:
    checked = question.workspace.check(question.text, **question.filters()) if question.text else None
    return question.page("ask/check.html", checked=checked)
