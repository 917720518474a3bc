import socket
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from evigraph.ingest.models import fetch_for_ingestion


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests.append(self)
        self.server.answer(self)

    do_POST = do_GET

    def reply(self, body=b"", status=200, **headers):
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name.replace("_", "-"), value)
        self.end_headers()
        self.wfile.write(body.encode() if isinstance(body, str) else body)

    def log_message(self, *_):
        pass


@pytest.fixture
def serve(monkeypatch, settings):
    """Start a loopback server that calls `answer` with each request. No other host can be looked up."""
    servers, look_up = [], socket.getaddrinfo

    def only_loopback(host, *rest, **options):
        assert host in ("127.0.0.1", "localhost"), host
        return look_up(host, *rest, **options)

    fetch_for_ingestion(settings)
    monkeypatch.setattr(socket, "getaddrinfo", only_loopback)

    def start(answer):
        server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        server.answer, server.requests, server.url = answer, [], f"http://127.0.0.1:{server.server_port}"
        server.handle_error = lambda *_: None  # the client hangs up in several tests
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        servers.append(server)
        return server

    yield start
    for server in servers:
        server.shutdown()
        server.server_close()
