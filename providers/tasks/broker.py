"""What passes through Redis: Celery's message that a task waits, and the worker's heartbeats."""

import json
from dataclasses import asdict, dataclass
from functools import cache
from importlib import metadata
from urllib.parse import parse_qsl, urlencode

from celery import Celery
from redis import Redis

from ...core.settings import Settings
from .options import Queue

TASK = "evigraph.task"
SECONDS_KEYS_LAST = 24 * 3600
SECONDS_TO_ANSWER = 10
# A worker may miss a few of its heartbeats before it counts as lost.
HEARTBEATS_A_TIMEOUT = 5


@dataclass(frozen=True)
class Heartbeat:
    """A worker's message about a task. With no field set, it says only that the work goes on."""

    step: str | None = None  # has just begun
    note: str | None = None
    refusal: str | None = None  # why this worker cannot do it
    is_done: bool = False


class Broker:
    def __init__(self, url: str) -> None:
        timeouts = {"socket_timeout": SECONDS_TO_ANSWER, "socket_connect_timeout": SECONDS_TO_ANSWER}
        self.release = metadata.version("evigraph")
        self._redis = Redis.from_url(url, max_connections=10_000, **timeouts)
        self.celery = Celery("evigraph", set_as_current=False)
        self.celery.conf.update(
            broker_read_url=_verifying(url),
            broker_write_url=_verifying(url),
            broker_transport_options=timeouts,
            task_publish_retry=False,  # the sender has patience of its own
            task_ignore_result=True,
            # A worker takes a message only when a thread is free. A count of unacknowledged messages would
            # do that too, but it stays full for ever once Redis was away at an acknowledgement.
            worker_disable_prefetch=True,
            worker_prefetch_multiplier=0,
            worker_enable_remote_control=False,
        )

    def send(self, queue: Queue, workspace: str, task: str) -> None:
        """Queue a task. `workspace` is the workspace's id."""
        self.celery.send_task(TASK, [workspace, task, self.release], queue=queue_name(queue))

    def waiting(self, queue: Queue) -> int:
        return self._redis.llen(queue_name(queue))  # pyright: ignore[reportReturnType]

    def claim(self, task: str) -> bool:
        """Whether this worker is the first to take the task. A message may be delivered twice."""
        return bool(self._redis.set(f"evigraph:claim:{task}", 1, nx=True, ex=SECONDS_KEYS_LAST))

    def send_heartbeat(self, task: str, heartbeat: Heartbeat) -> None:
        key = _heartbeats_key(task)
        with self._redis.pipeline() as together:
            together.rpush(key, json.dumps(asdict(heartbeat)))
            together.expire(key, SECONDS_KEYS_LAST)
            together.execute()

    def next_heartbeat(self, task: str, seconds: int) -> Heartbeat | None:
        popped = self._redis.blpop([_heartbeats_key(task)], seconds)
        return Heartbeat(**json.loads(popped[1])) if popped else None  # pyright: ignore[reportIndexIssue]

    def announce(self, queue: Queue, seconds: float) -> None:
        """Record for so many seconds that a worker takes this queue."""
        self._redis.set(_served_key(queue), 1, px=int(seconds * 1000))

    def is_served(self, queue: Queue) -> bool:
        return bool(self._redis.exists(_served_key(queue)))


def broker_of(settings: Settings) -> Broker:
    assert settings.broker_url
    return _broker_at(settings.broker_url.get_secret_value())


def queue_name(queue: Queue) -> str:
    return f"evigraph.{queue}"


_broker_at = cache(Broker)


def _verifying(url: str) -> str:
    """Have Celery check the certificate, which it does only if the address asks. Its own options hold."""
    address, _, query = url.partition("?")
    options = {"ssl_cert_reqs": "required"} | dict(parse_qsl(query))
    return f"{address}?{urlencode(options)}" if url.startswith("rediss:") else url


def _heartbeats_key(task: str) -> str:
    return f"evigraph:heartbeats:{task}"


def _served_key(queue: Queue) -> str:
    return f"evigraph:served:{queue}"
