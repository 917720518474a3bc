"""Keeps all the processes of one home within the requests that a model allows in a minute."""

import time
from dataclasses import dataclass
from pathlib import Path

from .ledger import transaction

MINUTE = 60.0


@dataclass(frozen=True)
class Pace:
    home: Path
    model: str
    requests_per_minute: int

    def take_turn(self) -> float:
        """0 if a request may go now. Otherwise the seconds until a turn is free, and none is taken."""
        with transaction(self.home) as database:
            now = time.time()
            database.execute("DELETE FROM turns WHERE at <= ?", (now - MINUTE,))
            turns = database.execute(
                "SELECT at FROM turns WHERE model = ? ORDER BY at", (self.model,)
            ).fetchall()
            pause = database.execute("SELECT until FROM pauses WHERE model = ?", (self.model,)).fetchone()
            free_at = pause[0] if pause else now
            if len(turns) >= self.requests_per_minute:
                free_at = max(free_at, turns[-self.requests_per_minute][0] + MINUTE)
            if free_at > now:
                return free_at - now
            database.execute("INSERT INTO turns VALUES (?, ?)", (self.model, now))
            return 0

    def pause(self, seconds: float) -> None:
        """The delay that the server asks of one request holds for all."""
        with transaction(self.home) as database:
            database.execute(
                "INSERT INTO pauses VALUES (?, ?) "
                "ON CONFLICT DO UPDATE SET until = max(until, excluded.until)",
                (self.model, time.time() + seconds),
            )
