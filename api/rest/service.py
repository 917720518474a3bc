"""What all requests share: one connection, the job runners and the count of requests."""

import math
import time

from fastapi import HTTPException, Request
from limits import RateLimitItemPerMinute
from limits.storage import MemoryStorage
from limits.strategies import MovingWindowRateLimiter

from ...core.settings import Settings
from ...graph.database import Database
from ...insights.schedule import Schedule
from ...providers.addresses import AddressGuard
from ..worker.panels import PanelThreads
from ..worker.research import run_queued_research
from ..worker.runner import JobRunner, run_queued_uploads
from ..workspace import Workspace


class Service:
    def __init__(self, database: Database, settings: Settings) -> None:
        AddressGuard.of(settings)  # a mistake in it is for the operator to see, and not for a member
        self.database, self.settings = database, settings
        self.runner = JobRunner("jobs", database, settings, run_queued_uploads)
        self.researcher = JobRunner("research", database, settings, run_queued_research)
        self.scheduler = JobRunner("schedule", database, settings, Schedule())
        self.panels = JobRunner("panels", database, settings, PanelThreads())
        self._rate = RateLimitItemPerMinute(settings.requests_per_minute)
        self._limiter = MovingWindowRateLimiter(MemoryStorage())

    def workspace(self, name: str) -> Workspace:
        return Workspace(self.database, self.settings, name)

    def count_request(self, member: str) -> None:
        if not self._limiter.hit(self._rate, member):
            free_at = self._limiter.get_window_stats(self._rate, member).reset_time
            seconds = max(1, math.ceil(free_at - time.time()))
            message = f"A member may make {self._rate.amount:,} requests a minute. Wait {seconds} seconds."
            raise HTTPException(429, message, {"Retry-After": str(seconds)})


def service_of(request: Request) -> Service:
    return request.app.state.service
