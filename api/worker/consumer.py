"""The process of `evigraph worker`: Celery hands it tasks, and its threads do them."""

import logging
import secrets
import shutil
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import Any

from celery import signals
from filelock import FileLock, Timeout
from redis.exceptions import AuthenticationError, RedisError

from ...core.errors import UsageError
from ...core.settings import Settings
from ...providers.tasks.broker import TASK, Broker, broker_of, queue_name
from ...providers.tasks.options import Queue
from .tasks import Task

logger = logging.getLogger(__name__)
SECONDS_BETWEEN_ANNOUNCEMENTS = 10
HEALTH_FILE = "worker.alive"  # touched whenever Redis has answered, for a health check
# Celery's loop asks for the next task only when it wakes, and a thread that has ended does not wake it.
SECONDS_BETWEEN_WAKINGS = 0.05


def work(settings: Settings, queues: Sequence[Queue], on_ready: Callable[[], None]) -> None:
    """Run a Celery worker. It uses threads, as a prefork child may not start the processes that read."""
    if settings.broker_url is None:
        raise UsageError("A worker needs a broker. Set EVIGRAPH_BROKER_URL, such as redis://host:6379/0.")
    broker = broker_of(settings)
    _check_password(broker)

    announce = partial(_announce, broker, queues, settings.home / HEALTH_FILE)

    def ready(sender: Any, **_: object) -> None:
        sender.timer.call_repeatedly(SECONDS_BETWEEN_WAKINGS, lambda: None)
        sender.timer.call_repeatedly(SECONDS_BETWEEN_ANNOUNCEMENTS, announce)
        announce()
        on_ready()

    with _scratch(settings.home) as scratch:

        @broker.celery.task(name=TASK)
        def _(workspace: str, id: str, release: str) -> None:
            Task(settings, scratch, workspace, id).run(release)

        signals.worker_ready.connect(ready)
        signals.setup_logging.connect(_leave_logging_alone)
        broker.celery.conf.broker_connection_max_retries = None
        broker.celery.Worker(  # pyright: ignore[reportCallIssue]
            pool="threads",
            concurrency=settings.workers,
            queues=[queue_name(each) for each in queues],
            quiet=True,
            redirect_stdouts=False,
            without_mingle=True,
            without_gossip=True,
            without_heartbeat=True,
        ).start()


def _check_password(broker: Broker) -> None:
    """Fail at once on a wrong password. Celery would wait, as it does for a Redis that is down."""
    try:
        broker.waiting(Queue.READING)
    except AuthenticationError:
        raise UsageError("Redis refuses the password in EVIGRAPH_BROKER_URL.") from None
    except RedisError:
        logger.warning("The Redis of EVIGRAPH_BROKER_URL does not answer. The worker waits for it.")


def _announce(broker: Broker, queues: Sequence[Queue], health_file: Path) -> None:
    with suppress(RedisError, OSError):
        for queue in queues:
            broker.announce(queue, 3 * SECONDS_BETWEEN_ANNOUNCEMENTS)
        health_file.touch()


def _leave_logging_alone(**_: object) -> None:
    """Do nothing. Celery takes the root logger over, unless somebody listens for this signal."""


@contextmanager
def _scratch(home: Path) -> Iterator[Path]:
    """Make this worker's folder, and delete those of killed workers, which may hold documents' text."""
    for lock in home.glob("workers/*.lock"):
        with suppress(Timeout), FileLock(lock, timeout=0):
            _delete(lock)
    folder = home / "workers" / secrets.token_hex(8)
    home.mkdir(mode=0o700, parents=True, exist_ok=True)
    with FileLock(lock := folder.with_suffix(".lock")):
        folder.mkdir()
        try:
            yield folder
        finally:
            _delete(lock)


def _delete(lock: Path) -> None:
    shutil.rmtree(lock.with_suffix(""), ignore_errors=True)
    lock.unlink(missing_ok=True)
