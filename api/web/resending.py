"""Makes every form safe to send twice: a repeat gets the first reply, and changes nothing."""

import asyncio
from collections import OrderedDict
from concurrent.futures import Future

from fastapi import Request, Response

from ...core.ids import make_id
from ..rest.guard import Handler

ID = "form_id"  # the hidden field that is new each time a form is rendered
REPLIES_KEPT = 200  # for each route


def once(handle: Handler) -> Handler:
    """A repeat waits for the first to end. One that was refused may be sent again."""
    replies: OrderedDict[str, Future[Response | None]] = OrderedDict()

    async def handle_once(request: Request) -> Response:
        if not (key := await _key_of(request)):
            return await handle(request)
        while earlier := replies.get(key):
            if reply := await asyncio.shield(asyncio.wrap_future(earlier)):
                return reply
        own = replies[key] = Future()
        if len(replies) > REPLIES_KEPT:
            replies.popitem(last=False)
        reply = None
        try:
            return (reply := await handle(request))
        finally:
            if reply is None:
                replies.pop(key, None)
            own.set_result(reply)

    return handle_once


async def _key_of(request: Request) -> str | None:
    """With other values it is no repeat, as after the back button. The CSRF token ties it to its session."""
    if request.method != "POST" or "x-csrf-token" in request.headers:
        return None
    form = await request.form()
    sent = [(name, each if isinstance(each, str) else each.filename) for name, each in form.multi_items()]
    return make_id(request.url.path, ascii(sent)) if ID in form else None
