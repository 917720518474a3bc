"""Has a worker make one call. Its usage comes back in the reply, and the sender's ledger records it."""

from dataclasses import replace
from functools import partial

from ...core.errors import ProviderError
from ...core.settings import Settings
from ..tasks.options import TaskOptions, WorkersLostError
from ..tasks.running import run_task, send_note
from . import adapters
from .access import Access
from .failures import CallError
from .messages import Reply, Request


def sent_by_worker(settings: Settings, access: Access, request: Request) -> Reply:
    """Have a worker make one attempt. Another would be paid for too, so the caller makes and records it."""
    work = partial(_send, access, replace(request, on_ticket=send_note))
    try:
        result = run_task(settings, work, TaskOptions(attempts=1, on_note=request.on_ticket))
    except ProviderError as error:
        is_lost = isinstance(error, WorkersLostError)
        raise CallError(str(error), "NO_WORKER", may_pass=is_lost, is_free=False) from error
    if isinstance(result, CallError):
        raise result
    return result


def _send(access: Access, request: Request, settings: Settings) -> Reply | CallError:
    """Make the call, and return its failure, so that the sender can tell that from the worker's own."""
    try:
        return adapters.send(access, request)
    except CallError as error:
        return error
