"""Fetches from the web, within limits of time, size and redirects, and behind the guard if one is given."""

import socket
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from email.message import Message
from importlib import metadata
from typing import Any

import httpx2

from ..core.errors import ProviderError
from .addresses import AddressGuard

MOST_REDIRECTS = 10
SECONDS_OF_SILENCE = 30


@dataclass(frozen=True)
class Fetched:
    url: str  # after the redirects
    content: bytes
    media_type: str | None
    file_name: str | None  # as the server proposes it


class GuardedTransport(httpx2.BaseTransport):
    """Checks each request as it connects, and so each redirect too. It uses no proxy."""

    def __init__(self, guard: AddressGuard) -> None:
        self._guard = guard
        # Connections are pooled by address, and one was verified for a single host name only.
        self._transport = httpx2.HTTPTransport(limits=httpx2.Limits(max_keepalive_connections=0))

    def handle_request(self, request: httpx2.Request) -> httpx2.Response:
        host = request.url.raw_host.decode("ascii")
        try:
            *others, last = self._guard.addresses_of(host)
        except (OSError, UnicodeError) as error:
            raise httpx2.ConnectError(str(error)) from error
        for address in others:
            with suppress(httpx2.ConnectError, httpx2.ConnectTimeout):
                return self._send(request, host, address)
        return self._send(request, host, last)

    def close(self) -> None:
        self._transport.close()

    def _send(self, request: httpx2.Request, host: str, address: str) -> httpx2.Response:
        pinned = httpx2.Request(
            request.method,
            request.url.copy_with(host=address),
            headers=request.headers,
            stream=request.stream,
            extensions={**request.extensions, "sni_hostname": host},
        )
        return self._transport.handle_request(pinned)


def web_client(guard: AddressGuard | None) -> httpx2.Client:
    """Make an HTTP client. Give a guard whenever the address comes from anyone but the operator."""
    return httpx2.Client(
        transport=guard and GuardedTransport(guard),
        trust_env=guard is None,
        timeout=SECONDS_OF_SILENCE,
        headers={"User-Agent": f"evigraph/{metadata.version('evigraph')}"},
    )


def fetch(url: str, guard: AddressGuard | None, seconds: float, most_bytes: int) -> Fetched:
    """Download a URL within `seconds` in all, or raise ProviderError with the cause."""
    try:
        with web_client(guard) as client, _deadline(seconds) as extensions:
            request = client.build_request("GET", url, extensions=extensions)
            for _ in range(MOST_REDIRECTS + 1):
                # Not followed by the client, which would read a redirect's body whatever its size.
                with closing(client.send(request, stream=True)) as response:
                    if response.next_request is None:
                        return _received(response, most_bytes)
                    request = response.next_request
                if request.url.scheme not in ("http", "https"):
                    raise ProviderError("It redirects to an address that is not http or https.")
    except httpx2.TimeoutException:
        raise ProviderError(f"Its server was silent for {SECONDS_OF_SILENCE} seconds.") from None
    except (httpx2.HTTPError, httpx2.InvalidURL, UnicodeError, OverflowError) as error:
        raise ProviderError(f"It cannot be fetched: {str(error).rstrip('.')}.") from None
    raise ProviderError(f"It redirects more than {MOST_REDIRECTS} times.")


def _received(response: httpx2.Response, most_bytes: int) -> Fetched:
    if not response.is_success:
        status = f"{response.status_code} {httpx2.codes.get_reason_phrase(response.status_code)}"
        raise ProviderError(f"Its server answers {status.strip()}.")
    too_large = ProviderError(f"It is larger than the limit of {most_bytes / 10**6:g} MB.")
    declared = response.headers.get("Content-Length", "")
    if declared.isdecimal() and int(declared) > most_bytes:
        raise too_large
    content = bytearray()
    for chunk in response.iter_bytes():  # unpacked, so a compressed body is held to the same limit
        content += chunk
        if len(content) > most_bytes:
            raise too_large
    disposition = Message()
    disposition["Content-Disposition"] = response.headers.get("Content-Disposition", "")
    media_type = response.headers.get("Content-Type", "").partition(";")[0].strip().lower()
    return Fetched(str(response.url), bytes(content), media_type or None, disposition.get_filename())


@contextmanager
def _deadline(seconds: float) -> Iterator[dict[str, Any]]:
    """Give a request's extensions, which cut its connections when the time is up, even amid the headers."""
    connections: list[socket.socket] = []
    is_over = threading.Event()
    too_slow = ProviderError(f"It took longer than {seconds:g} seconds. EVIGRAPH_URL_TIMEOUT sets that.")

    def trace(event: str, details: dict[str, Any]) -> None:
        if event.endswith("connect_tcp.complete"):
            # A copy, as TLS takes the original over.
            connections.append(details["return_value"].get_extra_info("socket").dup())
        if is_over.is_set():
            cut()

    def cut() -> None:
        is_over.set()
        for connection in connections:
            with suppress(OSError):
                connection.shutdown(socket.SHUT_RDWR)

    timer = threading.Timer(seconds, cut)
    timer.daemon = True
    timer.start()
    try:
        yield {"trace": trace}
    finally:
        timer.cancel()
        for connection in connections:
            connection.close()
        if is_over.is_set():  # whatever came of it: a body that was cut off may look complete
            raise too_slow
