"""The one policy on when a failed call is made again."""

import math
import time
from collections.abc import Callable
from typing import Any, TypeVar, cast

from tenacity import RetryCallState, Retrying, retry_if_exception_type

from .failures import CallError

T = TypeVar("T")

SECONDS_BEFORE_RETRIES = (1.0, 4.0, 15.0)
SECONDS_AFTER_A_RATE_LIMIT = 20.0  # unless the server says how many
LONGEST_DELAY = 120.0
# An oversized request is rate-limited for ever.
FRUITLESS_WAITS = 4


class Retries:
    """Counts one call's failures, and says how long to wait after each."""

    def __init__(self, may_pay_twice: bool = True) -> None:
        """Without `may_pay_twice`, a call that may have been charged for is not made again."""
        self._may_pay_twice, self._delays, self._waits = may_pay_twice, iter(SECONDS_BEFORE_RETRIES), 0

    def delay_after(self, error: CallError) -> float | None:
        """The seconds to wait, or None to give up."""
        if not error.may_pass or not (error.is_free or self._may_pay_twice):
            return None
        if error.is_a_rate_limit:
            self._waits += 1
            usual = SECONDS_AFTER_A_RATE_LIMIT if self._waits <= FRUITLESS_WAITS else None
        else:
            usual = next(self._delays, None)
        return usual if usual is None or error.delay is None else min(error.delay, LONGEST_DELAY)

    def forgive_waits(self) -> None:
        """Reset the count of waits for a rate limit, as another call has got through."""
        self._waits = 0


def retried(call: Callable[[], T], may_pay_twice: bool = True) -> T:
    """Make a call that is outside a run's pace and budget, such as an upload."""
    return with_retries(call, Retries(may_pay_twice).delay_after, time.sleep)


def with_retries(
    call: Callable[[], T], delay_after: Callable[[CallError], float | None], sleep: Callable[[float], Any]
) -> T:
    """Repeat the call after each CallError, until `delay_after` gives None."""

    def wait(state: RetryCallState) -> float:
        delay = delay_after(cast(Any, state.outcome).exception())
        return math.inf if delay is None else delay

    return Retrying(
        retry=retry_if_exception_type(CallError),
        wait=wait,
        stop=lambda state: state.upcoming_sleep == math.inf,
        sleep=sleep,
        reraise=True,
    )(call)
