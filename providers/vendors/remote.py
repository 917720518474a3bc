"""Has a worker make one call. Its usage comes back in the reply, and the sender's ledger records it."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

from ...core.errors import ProviderError
from ...core.settings import Settings
from ..errands import Terms, WorkersLostError, run_errand, send_note
from .messages import CallError, Completion, Prompt


@dataclass(frozen=True)
class _Failed:
    """A CallError, which would not survive pickling."""

    message: str
    outcome: str
    may_pass: bool
    is_free: bool


def sent_by_worker(settings: Settings, send: Callable[[Prompt], Completion], prompt: Prompt) -> Completion:
    """One attempt. Another would be paid for too, so it is the caller's to make, and to record."""
    work = partial(_send, send, replace(prompt, on_ticket=send_note))
    try:
        result = run_errand(settings, work, Terms(attempts=1, on_note=prompt.on_ticket))
    except ProviderError as error:
        is_lost = isinstance(error, WorkersLostError)
        raise CallError(str(error), "NO_WORKER", may_pass=is_lost, is_free=False) from error
    if isinstance(result, _Failed):
        raise CallError(result.message, result.outcome, may_pass=result.may_pass, is_free=result.is_free)
    return result


def _send(send: Callable[[Prompt], Completion], prompt: Prompt, settings: Settings) -> Completion | _Failed:
    try:
        return send(prompt)
    except CallError as error:
        return _Failed(str(error), error.outcome, error.may_pass, error.is_free)
