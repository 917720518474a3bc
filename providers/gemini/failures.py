"""The ways in which a request fails, sorted by what can be done about each."""

import re
from typing import TYPE_CHECKING, Any

from ...core.errors import ProviderError

if TYPE_CHECKING:
    from google.genai.errors import APIError

SECONDS_IF_NO_DELAY_IS_GIVEN = 20.0
LONGEST_DELAY = 120.0


class RequestFailedError(ProviderError):
    """This request came to nothing, but others may succeed."""


class UnavailableError(RequestFailedError):
    """A fault of the server or the network, which may pass."""


class TimedOutError(UnavailableError):
    """No reply came, although Google may have done the work and charged for it."""


class FileGoneError(RequestFailedError):
    """Google no longer has a file that the request names."""


class RateLimitedError(RequestFailedError):
    def __init__(self, delay: float) -> None:
        super().__init__("Gemini's rate limit was reached.")
        self.delay = delay


def failure_of(error: "APIError", model: str) -> ProviderError:
    """A plain ProviderError is one that every further request would meet too."""
    reasons = {detail.get("reason") for detail in _details(error, "ErrorInfo")}
    if error.code in (403, 404) and re.search(r"\b[Ff]iles?\b(?! Search)", error.message or ""):
        return FileGoneError(f"Google no longer has the file: {error.message}")
    if error.code in (401, 403) or "API_KEY_INVALID" in reasons:
        return ProviderError(
            f"Google refused the key: {error.message} "
            "Correct GEMINI_API_KEY, or unset it to work without Gemini."
        )
    if error.code == 404:
        return ProviderError(
            f"Google does not offer the model {model}. "
            "Set EVIGRAPH_GEMINI_MODEL, _ANSWER_MODEL and _RESEARCH_MODEL to ones that it does."
        )
    if error.status == "FAILED_PRECONDITION":
        return ProviderError(f"Google does not serve this account: {error.message}")
    if error.code == 429:
        return _rate_limit(error, model)
    if error.code == 408 or error.code >= 500:
        return UnavailableError(f"Gemini answered with status {error.code}.")
    return RequestFailedError(f"Gemini refused the request: {error.message}")


def _rate_limit(error: "APIError", model: str) -> ProviderError:
    violations = [each for detail in _details(error, "QuotaFailure") for each in detail.get("violations", [])]
    if any("PerDay" in violation.get("quotaId", "") for violation in violations):
        return ProviderError(
            f"The key's daily quota for {model} is used up. Run this again tomorrow: it goes on from here."
        )
    for detail in _details(error, "RetryInfo"):
        if delay := re.fullmatch(r"(\d+(?:\.\d+)?)s", str(detail.get("retryDelay"))):
            return RateLimitedError(min(float(delay[1]), LONGEST_DELAY))
    return RateLimitedError(SECONDS_IF_NO_DELAY_IS_GIVEN)


def _details(error: "APIError", type: str) -> list[dict[str, Any]]:
    body = error.details.get("error") if isinstance(error.details, dict) else None
    details = body.get("details", []) if isinstance(body, dict) else []
    return [detail for detail in details if str(detail.get("@type")).endswith(f".{type}")]
