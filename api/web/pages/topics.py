"""The map of the workspace, and each of its topics."""

from fastapi import Request, Response

from ....graph.paging import DEFAULT_ROWS, page_of
from ....graph.topics.listing import find_topic, list_topics
from ...rest.guard import READER, CallersWorkspace
from ...rest.parameters import Id, Offset
from ..guard import page_router
from ..rendering import render

router = page_router()


@router.get("/home/topics", openapi_extra=READER)
def show_map(request: Request, workspace: CallersWorkspace) -> Response:
    """Apart from the Home page, which should not wait until the documents are clustered."""
    return render(request, "home_topics.html", topics=list_topics(workspace.graph))


@router.get("/topics/{topic_id}", openapi_extra=READER)
def show_topic(request: Request, workspace: CallersWorkspace, topic_id: Id, offset: Offset = 0) -> Response:
    topic = find_topic(workspace.graph, topic_id)
    return render(request, "topic.html", topic=topic, page=page_of(topic.documents, offset, DEFAULT_ROWS))
