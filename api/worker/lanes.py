"""Runs the waiting work of several workspaces side by side, where there are workers to spread it over."""

import threading
from collections.abc import Callable
from concurrent.futures import FIRST_COMPLETED, Future, wait

from ...core.settings import Settings

WORKSPACES_AT_A_TIME = 8
SECONDS_BETWEEN_LOOKS = 0.5
Waiting = list[tuple[str, str]]  # the workspace and the id of each, the oldest first


def run_in_lanes(
    settings: Settings,
    waiting: Callable[[], Waiting],
    run: Callable[[str, str], None],
    stopping: threading.Event,
) -> None:
    """Run all that waits, in order within each workspace, and return when none of it still runs."""
    if settings.broker_url is None:
        for workspace, id in waiting():
            if not stopping.is_set():
                run(workspace, id)
        return
    lanes: dict[str, Future[None]] = {}
    try:
        while not stopping.is_set():
            for workspace, id in waiting():
                if workspace not in lanes and len(lanes) < WORKSPACES_AT_A_TIME:
                    lanes[workspace] = _started(run, workspace, id)
            if not lanes:
                return
            wait(lanes.values(), SECONDS_BETWEEN_LOOKS, FIRST_COMPLETED)
            for workspace in [name for name, lane in lanes.items() if lane.done()]:
                lanes.pop(workspace).result()
    finally:
        wait(lanes.values())


def _started(run: Callable[[str, str], None], workspace: str, id: str) -> Future[None]:
    """Start the work in a daemon thread. An executor's threads would keep a stopped server from exiting."""
    future: Future[None] = Future()

    def settle() -> None:
        try:
            future.set_result(run(workspace, id))
        except BaseException as error:
            future.set_exception(error)

    threading.Thread(target=settle, name="lane", daemon=True).start()
    return future
