"""Does one errand on a worker, in a home of its own that is deleted afterwards."""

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
from ...providers.errands import baggage, note_taker
from ...providers.errands.broker import SIGNS_A_TIMEOUT, Sign, broker_of
from ...providers.errands.parcels import Call, Parcel
from ...providers.llm.ledger import Ledger

logger = logging.getLogger(__name__)
MOST_SECONDS_BETWEEN_SIGNS = 5
# These belong to the machine. All other settings are the sender's.
OWN_SETTINGS = ("downloads", "neo4j_uri", "neo4j_username", "neo4j_password", "neo4j_database", "workers")


class Errand:
    def __init__(self, settings: Settings, scratch: Path, workspace: str, id: str) -> None:
        self._own, self._scratch, self._id = settings, scratch, id
        self._broker, self._parcel = broker_of(settings), Parcel(settings, workspace, id)
        self._writing = threading.Lock()

    def run(self, release: str) -> None:
        if not self._broker.claim(self._id):
            return
        self._signal(Sign())
        started = time.monotonic()
        try:
            call = self._call(release)
            with self._home(call) as settings, self._signs_of_life(settings):
                self._hand_back(settings, self._result(call, settings))
        except (EvigraphError, OSError) as error:
            if isinstance(error, OSError):
                logger.warning("An errand could not be done. %s", error)
            cause = error.strerror if isinstance(error, OSError) else error  # without the worker's paths
            self._signal(Sign(refusal=f"A worker cannot do its work: {cause}"))
        else:
            seconds = round(time.monotonic() - started, 3)
            details = fields(errand=self._id, workspace=call.settings.workspace, seconds=seconds)
            logger.info("An errand has ended.", extra=details)
            self._signal(Sign(is_done=True))

    def _call(self, release: str) -> Call:
        if release != self._broker.release:
            raise UsageError(f"it runs evigraph {self._broker.release}, and was sent work by {release}.")
        if not self._parcel.is_wanted():
            raise UsageError("`files` in its EVIGRAPH_HOME is not the shared folder.")
        try:
            return self._parcel.read("call")
        except UsageError:
            raise UsageError("its EVIGRAPH_SECRET_KEY is not the sender's secret.") from None

    @contextmanager
    def _home(self, call: Call) -> Iterator[Settings]:
        own: dict[str, Any] = {name: getattr(self._own, name) for name in OWN_SETTINGS}
        own |= {"broker_url": None, "secret_key": SecretStr(vault.secret(self._own))}
        with TemporaryDirectory(dir=self._scratch) as folder:
            baggage.unpack(call.baggage, home := Path(folder))
            if call.needs_graph:
                own |= _managed_login(self._own)
                (home / "files").symlink_to(self._own.home / "files", target_is_directory=True)
            yield call.settings.model_copy(update=own | {"home": home})

    def _result(self, call: Call, settings: Settings) -> object:
        note_taker.set(lambda note: self._signal(Sign(note=note)))
        try:
            with progress.listening(self._pass_on):
                return call.work(settings)
        except EvigraphError as error:
            return _portable(error)
        except Exception as error:
            logger.error("The errand %s failed: %s", self._id, error, exc_info=error)
            return EvigraphError("A worker could not finish the work. Its log has the cause.")

    def _hand_back(self, settings: Settings, result: object) -> None:
        """Even if nobody waits for it any more, what was spent is to be recorded."""
        if self._parcel.is_wanted() or _spent_at(settings):
            self._write_usage(settings)
        if self._parcel.is_wanted():
            self._parcel.write("result", result)

    @contextmanager
    def _signs_of_life(self, settings: Settings) -> Iterator[None]:
        ended = threading.Event()
        thread = threading.Thread(target=self._keep_signalling, args=(settings, ended), daemon=True)
        thread.start()
        try:
            yield
        finally:
            ended.set()
            thread.join()

    def _keep_signalling(self, settings: Settings, ended: threading.Event) -> None:
        """Paid output is handed over on the way, so a worker's death loses only the last seconds of it."""
        handed_over = None
        while not ended.wait(min(settings.worker_timeout / SIGNS_A_TIMEOUT, MOST_SECONDS_BETWEEN_SIGNS)):
            self._signal(Sign())
            if (spent_at := _spent_at(settings)) != handed_over:
                with suppress(OSError):  # the last attempt reports it
                    self._write_usage(settings)
                    handed_over = spent_at

    def _write_usage(self, settings: Settings) -> None:
        with self._writing:
            self._parcel.write("usage", baggage.from_worker(settings))

    def _pass_on(self, task: progress.Task) -> None:
        if not (task.done or task.finished):
            self._signal(Sign(step=task.description))

    def _signal(self, sign: Sign) -> None:
        with suppress(RedisError):  # the sender takes the silence for a loss, and sends it again
            self._broker.signal(self._id, sign)


def _spent_at(settings: Settings) -> tuple[int, ...] | None:
    """It changes with each call to an outside model, and with the output that follows it."""
    if not Ledger(settings.home, settings.workspace).file.exists():
        return None
    return tuple(file.stat().st_mtime_ns for file in sorted(settings.home.glob("*.sqlite")))


def _managed_login(settings: Settings) -> dict[str, Any]:
    """A worker in the sender's own home uses that home's server."""
    if settings.neo4j_uri:
        return {}
    server = ManagedServer(settings)
    if not (bolt := server.status().bolt):
        raise UsageError("it has no NEO4J_URI.")
    password = SecretStr(server.password())
    return {"neo4j_uri": bolt, "neo4j_username": USERNAME, "neo4j_password": password}


def _portable(error: EvigraphError) -> EvigraphError:
    """As the nearest of the public errors, which all survive pickling."""
    public = next(kind for kind in type(error).__mro__ if kind.__module__ == errors.__name__)
    return public(str(error))
