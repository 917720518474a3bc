"""Holds apprise's connections to the guard on addresses, and to a time limit.

Apprise opens its own sockets and resolves a name again for them, when it could lead somewhere else. So
each is checked as it connects, by Python's audit hook, in the sending thread alone.
"""

import socket
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from dataclasses import dataclass, field
from functools import cache
from typing import Any

from ...core.errors import ProviderError
from ..addresses import AddressGuard, RefusedAddressError

SECONDS_TO_SEND = 45


@dataclass
class _Watch:
    guard: AddressGuard | None
    checked: list[str]
    sockets: list[socket.socket] = field(default_factory=list)
    is_over: bool = False

    def admit(self, connection: socket.socket, address: str) -> None:
        if self.is_over:
            raise TimeoutError
        if self.guard and address not in self.checked and not self.guard.passes(address):
            connection.close()
            raise RefusedAddressError("Its host has turned into a private or loopback address.")
        self.sockets.append(connection.dup())  # a copy, as TLS takes the original over

    def cut(self) -> None:
        self.is_over = True
        for each in self.sockets:
            with suppress(OSError):
                each.shutdown(socket.SHUT_RDWR)


_watch: ContextVar[_Watch | None] = ContextVar("watch", default=None)


@contextmanager
def watched(host: str, guard: AddressGuard | None) -> Iterator[None]:
    """Guard and time the block's connections. Give a guard unless the host comes from the operator."""
    _install_hook()
    try:
        watch = _Watch(guard, guard.addresses_of(host) if guard else [])
    except (OSError, UnicodeError):
        raise ProviderError("Its host is not known.") from None
    timer = threading.Timer(SECONDS_TO_SEND, watch.cut)
    timer.daemon = True
    timer.start()
    token = _watch.set(watch)
    try:
        yield
    finally:
        _watch.reset(token)
        timer.cancel()
        for each in watch.sockets:
            each.close()


@cache
def _install_hook() -> None:
    sys.addaudithook(_audit)


def _audit(event: str, arguments: tuple[Any, ...]) -> None:
    if event == "socket.connect" and (watch := _watch.get()):
        watch.admit(arguments[0], arguments[1][0])
