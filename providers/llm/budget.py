"""The most that one run may spend."""

import threading

from ...core.errors import BudgetError


class Budget:
    """A call sets aside the most that it could cost, so calls side by side cannot overshoot together."""

    def __init__(self, limit: float | None) -> None:
        self.limit = limit
        self.spent = 0.0
        self._set_aside: list[float] = []
        self._settled = threading.Condition()

    def set_aside(self, most: float) -> None:
        with self._settled:
            while self.limit is not None and self.spent + sum(self._set_aside) + most > self.limit:
                if not self._set_aside:
                    raise BudgetError(
                        f"Stopped within the limit of ${self.limit:g}: ${self.spent:.4f} is spent, and "
                        f"the next call could cost up to ${most:.4f}. Run it again, with a higher "
                        "--max-cost if need be. It goes on from here, and pays for nothing twice."
                    )
                self._settled.wait()
            self._set_aside.append(most)

    def settle(self, most: float, cost: float) -> None:
        with self._settled:
            self._set_aside.remove(most)
            self.spent += cost
            self._settled.notify_all()
