"""The calls of one run. They share a budget, and a failure that all would meet stops them all."""

import math
import threading
import time
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property
from typing import TYPE_CHECKING, Self, TypeVar

from ...core.errors import ProviderError, UsageError
from ...core.settings import Settings
from .budget import Budget
from .failures import RateLimitedError, RequestFailedError, TimedOutError, UnavailableError
from .ledger import Ledger
from .messages import TOKENS_A_PICTURE, OnText, Reply, Request
from .pacing import Pace
from .prices import Tokens, price

if TYPE_CHECKING:
    from .endpoint import Endpoint
    from .wire import Connection

T = TypeVar("T")
R = TypeVar("R")

CALLS_AT_A_TIME = 8
SECONDS_BEFORE_RETRIES = (1.0, 4.0, 15.0)
# An oversized request is rate-limited for ever. Waits count only while no other call gets through.
FRUITLESS_WAITS = 4
FAILURES_THAT_STOP_A_RUN = 3
# Prose has about 4. This is for the most that a request could cost.
FEWEST_BYTES_A_TOKEN = 2


class Gemini:
    def __init__(
        self,
        settings: Settings,
        max_cost: float | None = None,
        model: str | None = None,
        patience: float = math.inf,
        ledger: Ledger | None = None,
    ) -> None:
        """`patience` is the seconds after which a call no longer waits for a turn or a retry."""
        self.settings, self.model = settings, model or settings.gemini_model
        _check(settings, self.model, max_cost)
        self.stopped_by: ProviderError | None = None
        self._patience = patience
        self._budget = Budget(max_cost)
        self._ledger = ledger or Ledger(settings.home, settings.workspace)
        self._pace = Pace(settings.home, self.model, settings.gemini_requests_per_minute)
        self._slots = threading.Semaphore(CALLS_AT_A_TIME)
        self._stopping = threading.Event()
        self._replies = self._failures_in_a_row = 0

    def with_model(self, model: str) -> "Gemini":
        """Another model, which spends from the same budget."""
        other = Gemini(self.settings, self._budget.limit, model, self._patience, self._ledger)
        other._budget = self._budget
        return other

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        """Wakes the calls that wait, so that Ctrl-C need not sit out their delays."""
        self._stopping.set()

    def side_by_side(self, work: Callable[[T], R], jobs: Iterable[T]) -> list[R]:
        threads = ThreadPoolExecutor(CALLS_AT_A_TIME, thread_name_prefix="gemini")
        try:
            return list(threads.map(work, jobs))
        finally:
            threads.shutdown(wait=False, cancel_futures=True)

    def generate(self, request: Request, on_text: OnText | None = None) -> Reply:
        """Raises a ProviderError if no reply can be had. With `on_text`, the reply is streamed."""
        with self._slots:
            try:
                return self._with_retries(request, on_text)
            except (UnavailableError, RateLimitedError) as error:
                self._failures_in_a_row += 1
                if self._failures_in_a_row >= FAILURES_THAT_STOP_A_RUN:
                    self._stop(ProviderError(f"{error} Run this again later: it goes on from here."))
                raise
            except RequestFailedError:
                raise
            except ProviderError as error:
                self._stop(error)
                raise

    def raise_if_stopped(self) -> None:
        if self.stopped_by:
            raise self.stopped_by

    def _stop(self, error: ProviderError) -> None:
        self.stopped_by = self.stopped_by or error
        self._stopping.set()

    def _with_retries(self, request: Request, on_text: OnText | None) -> Reply:
        deadline = time.monotonic() + self._patience
        delays = iter(SECONDS_BEFORE_RETRIES)
        waits, replies = 0, self._replies
        while True:
            try:
                return self._within_budget(request, on_text, deadline)
            except RateLimitedError as error:
                self._pace.pause(error.delay)
                waits = waits + 1 if replies == self._replies else 1
                replies = self._replies
                if waits > FRUITLESS_WAITS:
                    raise
            except UnavailableError:
                delay = next(delays, None)
                if delay is None or time.monotonic() + delay > deadline:
                    raise
                self._stopping.wait(delay)

    def _within_budget(self, request: Request, on_text: OnText | None, deadline: float) -> Reply:
        written = len(request.text.encode()) // FEWEST_BYTES_A_TOKEN
        largest = Tokens(written + 2 * TOKENS_A_PICTURE * request.pages, request.most_output_tokens)
        most, cost = price(self.model, largest, self.settings.prices) or 0.0, None
        self._budget.set_aside(most)
        try:
            connection = self._connection
            self._wait_for_turn(deadline)
            reply = connection.send(self.model, request, on_text)
            cost = price(self.model, reply.tokens, self.settings.prices)
        except TimedOutError:
            cost = most
            self._ledger.record(request.purpose, self.model, "TIMEOUT", Tokens(), None)
            raise
        finally:
            self._budget.settle(most, cost or 0.0)
        self._ledger.record(request.purpose, self.model, reply.finish, reply.tokens, cost)
        self._replies, self._failures_in_a_row = self._replies + 1, 0
        return reply

    def _wait_for_turn(self, deadline: float) -> None:
        while not self._stopping.is_set():
            seconds = self._pace.take_turn()
            if not seconds:
                return
            if time.monotonic() + seconds > deadline:
                raise RequestFailedError(f"Gemini's rate limit allows no call for another {seconds:.0f} s.")
            self._stopping.wait(seconds)
        raise RequestFailedError("The run was stopped first.")

    @cached_property
    def _connection(self) -> "Connection | Endpoint":
        if self.settings.llm_base_url:
            from .endpoint import Endpoint

            return Endpoint.open(self.settings)
        from .wire import Connection

        return Connection.open(self.settings)


def is_allowed(settings: Settings) -> bool:
    """Whether this workspace's text may be sent to be read and judged, without asking again."""
    return settings.uses_gemini and has_consent(settings)


def may_write(settings: Settings) -> bool:
    """Whether a model writes the answers. The operator's own endpoint does so with any extractor."""
    return bool(settings.llm_base_url) or is_allowed(settings)


def uses_file_search(settings: Settings) -> bool:
    return settings.file_search and not settings.llm_base_url and is_allowed(settings)


def has_consent(settings: Settings) -> bool:
    """Whoever names an endpoint has chosen where the text goes."""
    return bool(settings.llm_base_url) or Ledger(settings.home, settings.workspace).has_consent()


def _check(settings: Settings, model: str, max_cost: float | None) -> None:
    if not (settings.gemini_api_key or settings.llm_base_url):
        raise UsageError("The extractor gemini needs a key. Set GEMINI_API_KEY, or choose another extractor.")
    if max_cost is None:
        return
    if not max_cost >= 0:
        raise UsageError(f"--max-cost is in US dollars, and cannot be {max_cost}.")
    if price(model, Tokens(), settings.prices) is None:
        raise UsageError(
            f"The price of {model} is not known, so --max-cost cannot be kept. "
            "Update genai-prices, or leave it out."
        )
