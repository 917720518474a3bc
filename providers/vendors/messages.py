"""What goes to any vendor, and what comes back."""

from collections.abc import Callable
from dataclasses import dataclass, field

from ...core.errors import ProviderError
from ..prices import Usage

MOST_OUTPUT_TOKENS = 32_000  # thinking included
MOST_SEARCHES = 10


@dataclass(frozen=True)
class Access:
    key: str = field(repr=False)
    base_url: str | None
    timeout: float


@dataclass(frozen=True)
class Prompt:
    """A vendor that works in the background gives a ticket. With it, the reply can be fetched again."""

    purpose: str
    instructions: str
    text: str
    searches: bool = False
    draws: bool = False
    ticket: str | None = None
    on_ticket: Callable[[str], None] = lambda ticket: None


@dataclass(frozen=True)
class WebSource:
    url: str
    title: str


@dataclass(frozen=True)
class Completion:
    """Without `text` or `image`, it was paid for and is of no use. `finish` then says why."""

    text: str
    usage: Usage
    finish: str = "STOP"  # or MAX_TOKENS, or the vendor's own word
    sources: list[WebSource] = field(default_factory=list)
    charged: float | None = None  # where the vendor says what it cost
    image: bytes | None = None


class CallError(ProviderError):
    """`outcome` is for the ledger. Its message never holds a key."""

    def __init__(self, message: str, outcome: str, *, may_pass: bool = False, is_free: bool = True) -> None:
        super().__init__(message)
        self.outcome, self.may_pass, self.is_free = outcome, may_pass, is_free

    @property
    def is_of_the_key(self) -> bool:
        return self.outcome in ("NO_KEY", "HTTP_401", "HTTP_403")


def refusal(status: int, message: str, access: Access) -> CallError:
    outcome = f"HTTP_{status}"
    # What a vendor says of a bad key may quote a part of it.
    if status in (401, 403):
        return CallError("The key was refused. Enter a valid one.", outcome)
    said = " ".join(message.replace(access.key, "…").split())[:300]
    if status in (408, 429) or status >= 500:
        return CallError(f"It is busy or down, with status {status}: {said}", outcome, may_pass=True)
    return CallError(f"The request was refused with status {status}: {said}", outcome)


def timed_out(access: Access) -> CallError:
    message = f"No reply came within {access.timeout:g} s. The operator can raise EVIGRAPH_PANEL_TIMEOUT."
    return CallError(message, "TIMEOUT", is_free=False)


def no_connection(cause: BaseException | None) -> CallError:
    """Once a request is out, the vendor may charge for it, so only one that never left is sent again."""
    if type(cause).__name__ in ("ConnectError", "ConnectTimeout"):
        return CallError("It could not be reached.", "UNREACHABLE", may_pass=True)
    return CallError("The connection broke before the reply came.", "BROKEN", is_free=False)


def said_in(body: object) -> str:
    """The message in the body of an error."""
    while isinstance(body, dict) and (inner := body.get("error") or body.get("message")):
        body = inner
    return str(body or "")
