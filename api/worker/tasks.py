"""Does one task on a worker, in a home of its own that is deleted afterwards."""

import logging
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from pydantic import SecretStr
from redis.exceptions import RedisError

from ...core import errors, progress
from ...core.errors import EvigraphError, UsageError
from ...core.logs import fields
from ...core.settings import Settings
from ...graph.server.process import USERNAME, ManagedServer
from ...providers import vault
from ...providers.llm.ledger import Ledger
from ...providers.tasks import home_files
from ...providers.tasks.broker import HEARTBEATS_A_TIMEOUT, Heartbeat, broker_of
from ...providers.tasks.files import Payload, TaskFiles
from ...providers.tasks.running import note_taker

logger = logging.getLogger(__name__)
MOST_SECONDS_BETWEEN_HEARTBEATS = 5
# These belong to the machine. All other settings are the sender's.
OWN_SETTINGS = ("downloads", "neo4j_uri", "neo4j_username", "neo4j_password", "neo4j_database", "workers")


class Task:
    def __init__(self, settings: Settings, scratch: Path, workspace: str, id: str) -> None:
        self._own, self._scratch, self._id = settings, scratch, id
        self._broker, self._files = broker_of(settings), TaskFiles(settings, workspace, id)
        self._writing = threading.Lock()

    def run(self, release: str) -> None:
        if not self._broker.claim(self._id):
            return
        self._send_heartbeat(Heartbeat())
        started = time.monotonic()
        try:
            payload = self._payload(release)
            with self._home(payload) as settings, self._heartbeats(settings):
                self._hand_back(settings, self._result(payload, settings))
        except (EvigraphError, OSError) as error:
            if isinstance(error, OSError):
                logger.warning("A task could not be done. %s", error)
            cause = error.strerror if isinstance(error, OSError) else error  # without the worker's paths
            self._send_heartbeat(Heartbeat(refusal=f"A worker cannot do its work: {cause}"))
        else:
            seconds = round(time.monotonic() - started, 3)
            details = fields(task=self._id, workspace=payload.settings.workspace, seconds=seconds)
            logger.info("A task has ended.", extra=details)
            self._send_heartbeat(Heartbeat(is_done=True))

    def _payload(self, release: str) -> Payload:
        if release != self._broker.release:
            raise UsageError(f"it runs evigraph {self._broker.release}, and was sent work by {release}.")
        if not self._files.is_wanted():
            raise UsageError("`files` in its EVIGRAPH_HOME is not the shared folder.")
        try:
            return self._files.read("payload")
        except UsageError:
            raise UsageError("its EVIGRAPH_SECRET_KEY is not the sender's secret.") from None

    @contextmanager
    def _home(self, payload: Payload) -> Iterator[Settings]:
        own: dict[str, Any] = {name: getattr(self._own, name) for name in OWN_SETTINGS}
        own |= {"broker_url": None, "secret_key": SecretStr(vault.secret(self._own))}
        with TemporaryDirectory(dir=self._scratch) as folder:
            home_files.unpack(payload.home_files, home := Path(folder))
            if payload.needs_graph:
                own |= _managed_login(self._own)
                (home / "files").symlink_to(self._own.home / "files", target_is_directory=True)
            yield payload.settings.model_copy(update=own | {"home": home})

    def _result(self, payload: Payload, settings: Settings) -> object:
        note_taker.set(lambda note: self._send_heartbeat(Heartbeat(note=note)))
        try:
            with progress.listening(self._pass_on):
                return payload.work(settings)
        except EvigraphError as error:
            return _portable(error)
        except Exception as error:
            logger.error("The task %s failed: %s", self._id, error, exc_info=error)
            return EvigraphError("A worker could not finish the work. Its log has the cause.")

    def _hand_back(self, settings: Settings, result: object) -> None:
        """Write the result. What was spent is written even if nobody waits for it any more."""
        if self._files.is_wanted() or _spent_at(settings):
            self._write_usage(settings)
        if self._files.is_wanted():
            self._files.write("result", result)

    @contextmanager
    def _heartbeats(self, settings: Settings) -> Iterator[None]:
        ended = threading.Event()
        thread = threading.Thread(target=self._keep_beating, args=(settings, ended), daemon=True)
        thread.start()
        try:
            yield
        finally:
            ended.set()
            thread.join()

    def _keep_beating(self, settings: Settings, ended: threading.Event) -> None:
        """Send heartbeats, and write paid output on the way, so that a crash loses only seconds of it."""
        handed_over = None
        while not ended.wait(
            min(settings.worker_timeout / HEARTBEATS_A_TIMEOUT, MOST_SECONDS_BETWEEN_HEARTBEATS)
        ):
            self._send_heartbeat(Heartbeat())
            if (spent_at := _spent_at(settings)) != handed_over:
                with suppress(OSError):  # the last attempt reports it
                    self._write_usage(settings)
                    handed_over = spent_at

    def _write_usage(self, settings: Settings) -> None:
        with self._writing:
            self._files.write("usage", home_files.from_worker(settings))

    def _pass_on(self, task: progress.Task) -> None:
        if not (task.done or task.finished):
            self._send_heartbeat(Heartbeat(step=task.description))

    def _send_heartbeat(self, heartbeat: Heartbeat) -> None:
        with suppress(RedisError):  # the sender takes the silence for a loss, and sends it again
            self._broker.send_heartbeat(self._id, heartbeat)


def _spent_at(settings: Settings) -> tuple[int, ...] | None:
    """Give a stamp that changes with each call to an outside model, and with its output."""
    if not Ledger(settings.home, settings.workspace).file.exists():
        return None
    return tuple(file.stat().st_mtime_ns for file in sorted(settings.home.glob("*.sqlite")))


def _managed_login(settings: Settings) -> dict[str, Any]:
    """Give the login of the home's managed server, for a worker that runs in the sender's own home."""
    if settings.neo4j_uri:
        return {}
    server = ManagedServer(settings)
    if not (bolt := server.status().bolt):
        raise UsageError("it has no NEO4J_URI.")
    password = SecretStr(server.password())
    return {"neo4j_uri": bolt, "neo4j_username": USERNAME, "neo4j_password": password}


def _portable(error: EvigraphError) -> EvigraphError:
    """Turn an error into the nearest public one, since all of those survive pickling."""
    public = next(kind for kind in type(error).__mro__ if kind.__module__ == errors.__name__)
    return public(str(error))
