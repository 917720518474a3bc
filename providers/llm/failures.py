"""The ways in which a call fails, sorted by what can be done about each.

They are the same for every vendor.
"""

import contextlib
import datetime
import re
from collections.abc import Mapping
from email.utils import parsedate_to_datetime

from ...core.errors import ProviderError
from .access import Access
from .catalogue import Provider

LONGEST_MESSAGE = 300
_SPENT = re.compile(
    r"(?i)insufficient_quota|spend(?:ing)? (?:cap|limit)|credits? (?:are |is )?depleted|credit balance"
)
_OF_THE_KEY = re.compile(r"(?i)API_KEY_INVALID|api[ _-]?key")
_GONE = re.compile(r"(?i)\bfiles?\b")


class CallError(ProviderError):
    """A request came to nothing. `outcome` is for the ledger, and the message never holds a key."""

    def __init__(
        self,
        message: str,
        outcome: str = "FAILED",
        *,
        may_pass: bool = False,
        is_free: bool = True,
        is_lasting: bool = False,
        delay: float | None = None,
    ) -> None:
        """A fault that `is_lasting` would meet every further request too.

        `delay` is the wait that the server asks.
        """
        super().__init__(message)
        self.outcome, self.may_pass, self.is_free = outcome, may_pass, is_free
        self.is_lasting, self.delay = is_lasting, delay

    @property
    def is_of_the_key(self) -> bool:
        return self.outcome in ("NO_KEY", "HTTP_401")

    @property
    def is_a_rate_limit(self) -> bool:
        return self.outcome == "HTTP_429" and self.may_pass


class GoneError(CallError):
    """Google no longer has a file or a File Search store that the request names."""


class PromptCutError(CallError):
    """The server read only a part of the request, and said nothing of it."""

    share_read: float = 0.0


def refusal(access: Access, status: int, body: object, headers: Mapping[str, str] | None = None) -> CallError:
    """Turn a vendor's status and error body into a CallError."""
    outcome, whole = f"HTTP_{status}", str(body)
    said = " ".join(_message_in(body).replace(access.key, "…").split())[:LONGEST_MESSAGE]
    if status == 402 or (status in (400, 429) and _SPENT.search(whole)):
        return CallError(
            f"{access.label}: the account's credit is used up. {said}", "HTTP_402", is_lasting=True
        )
    if status == 401 or "API_KEY_INVALID" in whole or (status == 403 and _OF_THE_KEY.search(said)):
        # What a vendor says of a bad key may quote a part of it.
        return CallError(f"The key was refused. {_key_advice(access)}", "HTTP_401", is_lasting=True)
    if status in (403, 404) and access.provider is Provider.GEMINI and _GONE.search(said):
        return GoneError(f"Google no longer has it: {said}", outcome)
    if status in (403, 404) or "FAILED_PRECONDITION" in whole:
        message = (
            f"{access.label} does not offer the model {access.model} to this key: {said} "
            f"{_model_advice(access)}"
        )
        return CallError(message, outcome, is_lasting=True)
    if status == 429:
        return _rate_limit(access, said, whole, headers or {})
    if status == 504:  # the vendor has ended the call at the time limit that it was sent
        return timed_out(access)
    if status == 408 or status >= 500:
        message = f"{access.label} is busy or down, with status {status}: {said}"
        return CallError(message, outcome, may_pass=True, delay=_retry_after(headers or {}))
    return CallError(f"The request was refused with status {status}: {said}", outcome)


def timed_out(access: Access) -> CallError:
    setting = "EVIGRAPH_PANEL_TIMEOUT" if access.is_for_a_panel else "EVIGRAPH_GEMINI_TIMEOUT"
    message = f"No reply came within {access.timeout:g} s. The operator can raise {setting}."
    return CallError(message, "TIMEOUT", may_pass=True, is_free=False)


def no_connection(access: Access, cause: BaseException | None) -> CallError:
    """Turn a failed connection into a CallError. Once a request is out, the vendor may charge for it."""
    if type(cause).__name__ in ("ConnectError", "ConnectTimeout"):
        advice = "" if access.provider else " Check EVIGRAPH_LLM_BASE_URL."
        return CallError(f"{access.label} could not be reached.{advice}", "UNREACHABLE", may_pass=True)
    return CallError("The connection broke before the reply came.", "BROKEN", may_pass=True, is_free=False)


def _rate_limit(access: Access, said: str, whole: str, headers: Mapping[str, str]) -> CallError:
    if "PerDay" in whole:
        message = (
            f"The key's daily quota for {access.model} is used up. Run this again tomorrow: it goes "
            "on from here."
        )
        return CallError(message, "HTTP_429", is_lasting=True)
    asked = re.search(r"retryDelay'?: '(\d+(?:\.\d+)?)s", whole)
    delay = float(asked[1]) if asked else _retry_after(headers)
    return CallError(
        f"{access.label}'s rate limit was reached: {said}", "HTTP_429", may_pass=True, delay=delay
    )


def _retry_after(headers: Mapping[str, str]) -> float | None:
    """Read the Retry-After header, which is a number of seconds or a date."""
    given = headers.get("retry-after", "")
    if re.fullmatch(r"\d+(?:\.\d+)?", given):
        return float(given)
    with contextlib.suppress(ValueError, TypeError):
        return max(0.0, (parsedate_to_datetime(given) - datetime.datetime.now(datetime.UTC)).total_seconds())
    return None


def _key_advice(access: Access) -> str:
    if access.is_for_a_panel:
        return "Enter a valid one."
    return (
        "Correct GEMINI_API_KEY, or unset it to work without Gemini."
        if access.provider
        else "Correct EVIGRAPH_LLM_API_KEY."
    )


def _model_advice(access: Access) -> str:
    if access.is_for_a_panel:
        return "Choose another model."
    return (
        "Check EVIGRAPH_GEMINI_MODEL, _ANSWER_MODEL and _RESEARCH_MODEL."
        if access.provider
        else "Check the EVIGRAPH_LLM_ settings."
    )


def _message_in(body: object) -> str:
    while isinstance(body, dict) and (inner := body.get("error") or body.get("message")):
        body = inner
    return str(body or "")
