"""The calls of one run to one model.

They share a budget, and a failure that all would meet stops them all.
"""

import math
import threading
import time
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from typing import Self, TypeVar

from ...core.errors import ProviderError, UsageError
from ...core.ids import make_id
from ...core.settings import Settings
from ..prices import Usage, cost_of, listed_rates, overrides_in
from . import adapters
from .access import Access
from .budget import Budget
from .failures import CallError
from .ledger import Ledger
from .messages import TOKENS_A_PICTURE, OnText, Reply, Request, storable
from .pacing import Pace
from .remote import sent_by_worker
from .retries import Retries, with_retries

T = TypeVar("T")
R = TypeVar("R")

CALLS_AT_A_TIME = 8
FAILURES_THAT_STOP_A_RUN = 3
# Prose has about 4. This is for the most that a request could cost.
FEWEST_BYTES_A_TOKEN = 2


class Client:
    def __init__(
        self,
        settings: Settings,
        max_cost: float | None = None,
        model: str | Access | None = None,
        patience: float = math.inf,
        ledger: Ledger | None = None,
    ) -> None:
        """`patience` is the seconds after which a call no longer waits for a turn or a retry."""
        self.access = (
            model if isinstance(model, Access) else Access.usual(settings, model or settings.gemini_model)
        )
        self.settings, self.model = settings, self.access.model
        self._check(max_cost)
        self.stopped_by: ProviderError | None = None
        self._patience = patience
        self._budget = Budget(max_cost)
        self._ledger = ledger or Ledger(settings.home, settings.workspace)
        # One member's rate limit must not hold up another's key.
        paced = make_id(self.model, self.access.key) if self.access.is_for_a_panel else self.model
        self._pace = Pace(settings.home, paced, settings.gemini_requests_per_minute)
        self._slots = threading.Semaphore(CALLS_AT_A_TIME)
        self._stopping = threading.Event()
        self._replies = self._failures_in_a_row = 0

    def with_model(self, model: str) -> "Client":
        """Make a client for another model, which spends from the same budget."""
        other = Client(self.settings, self._budget.limit, model, self._patience, self._ledger)
        other._budget = self._budget
        return other

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        """Wakes the calls that wait, so that Ctrl-C need not sit out their delays."""
        self._stopping.set()

    def side_by_side(self, work: Callable[[T], R], jobs: Iterable[T]) -> list[R]:
        threads = ThreadPoolExecutor(CALLS_AT_A_TIME, thread_name_prefix="llm")
        try:
            return list(threads.map(work, jobs))
        finally:
            threads.shutdown(wait=False, cancel_futures=True)

    def generate(self, request: Request, on_text: OnText | None = None) -> Reply:
        """Get the model's reply, streamed if there is an `on_text`. Raises a ProviderError without one."""
        with self._slots:
            try:
                return self._with_retries(request, on_text)
            except CallError as error:
                self._failures_in_a_row += error.may_pass
                if error.is_lasting:
                    self._stop(error)
                elif self._failures_in_a_row >= FAILURES_THAT_STOP_A_RUN:
                    self._stop(ProviderError(f"{error} Run this again later: it goes on from here."))
                raise
            except ProviderError as error:
                self._stop(error)
                raise

    def price(self, usage: Usage) -> float | None:
        return cost_of(self.access.company, self.model, usage, self.settings.prices)

    @property
    def has_spent(self) -> bool:
        return self._budget.spent > 0

    def raise_if_stopped(self) -> None:
        if self.stopped_by:
            raise self.stopped_by

    def _stop(self, error: ProviderError) -> None:
        self.stopped_by = self.stopped_by or error
        self._stopping.set()

    def _with_retries(self, request: Request, on_text: OnText | None) -> Reply:
        # A panel's call may run for many minutes, and cost dollars.
        deadline, retries = (
            time.monotonic() + self._patience,
            Retries(may_pay_twice=not self.access.is_for_a_panel),
        )
        tickets, replies = [request.ticket], self._replies

        def keep(ticket: str) -> None:
            tickets.append(ticket)
            request.on_ticket(ticket)

        def attempt() -> Reply:
            return self._within_budget(
                replace(request, ticket=tickets[-1], on_ticket=keep), on_text, deadline
            )

        def delay_after(error: CallError) -> float | None:
            nonlocal replies
            if replies != self._replies:
                retries.forgive_waits()
            replies, delay = self._replies, retries.delay_after(error)
            if delay is not None and error.is_a_rate_limit:
                self._pace.pause(delay)  # so that every call waits, this one too
                return 0
            return delay if delay is not None and time.monotonic() + delay <= deadline else None

        return with_retries(attempt, delay_after, self._stopping.wait)

    def _within_budget(self, request: Request, on_text: OnText | None, deadline: float) -> Reply:
        written = len(request.text.encode()) // FEWEST_BYTES_A_TOKEN
        most = (
            self.price(Usage(written + 2 * TOKENS_A_PICTURE * request.pages, request.most_output_tokens))
            or 0.0
        )
        self._budget.set_aside(most)
        spent = 0.0
        try:
            self._wait_for_turn(deadline)
            reply = self._recorded(request, on_text)
            spent = reply.cost or 0.0
        except CallError as error:
            spent = 0.0 if error.is_free else most
            raise
        finally:
            self._budget.settle(most, spent)
        self._replies, self._failures_in_a_row = self._replies + 1, 0
        return reply

    def _recorded(self, request: Request, on_text: OnText | None) -> Reply:
        """Make one call, and record it. The ledger is written first, in case this process dies."""
        provider = self.access.provider if self.access.is_for_a_panel else None
        entry = self._ledger.begin(request.purpose, self.model, provider)
        try:
            reply = self._sent(request, on_text)
        except CallError as error:
            entry.end(error.outcome, Usage(), 0.0 if error.is_free else None)
            error.args = (storable(str(error)),)
            raise
        cost, unpriced_searches = self._priced(reply)
        entry.end(reply.finish, reply.usage, cost, unpriced_searches)
        if request.ticket and cost is not None:
            entry.settle_earlier()
        return replace(reply.cleaned(), cost=cost)

    def _sent(self, request: Request, on_text: OnText | None) -> Reply:
        # Any other call is short, and someone waits for it.
        if self.settings.broker_url and self.access.is_for_a_panel and self._ledger.research:
            return sent_by_worker(self.settings, self.access, request)
        return adapters.send(self.access, request, on_text)

    def _priced(self, reply: Reply) -> tuple[float | None, int]:
        """Price a reply, and count the searches that this leaves out because their fee is not known."""
        own, usage = overrides_in(self.settings.prices).get(self.model), reply.usage
        if reply.cost is not None and not own:
            return reply.cost, 0
        if not (usage.input_tokens or usage.output_tokens):
            return None, 0  # the reply did not say what it used
        rates = (own or listed_rates(self.access.company, self.model)) if usage.searches else None
        return self.price(usage), usage.searches if rates and rates.search is None else 0

    def _wait_for_turn(self, deadline: float) -> None:
        while not self._stopping.is_set():
            seconds = self._pace.take_turn()
            if not seconds:
                return
            if time.monotonic() + seconds > deadline:
                raise CallError(
                    f"{self.access.label}'s rate limit allows no call for another {seconds:.0f} s."
                )
            self._stopping.wait(seconds)
        raise CallError(str(self.stopped_by or "The run was stopped first."))

    def _check(self, max_cost: float | None) -> None:
        if max_cost is not None and not max_cost >= 0:
            raise UsageError(f"--max-cost is in US dollars, and cannot be {max_cost}.")
        if max_cost is not None and self.price(Usage()) is None:
            raise UsageError(
                f"The price of {self.model} is not known, so --max-cost cannot be kept. "
                "Give it in EVIGRAPH_PRICES, or leave --max-cost out."
            )
