"""A real mail server and a real web server on loopback, which keep what they are sent."""

import asyncio
import email
import email.policy
import json
import threading
from contextlib import contextmanager
from dataclasses import dataclass
from email.message import Message
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from aiosmtpd.smtp import SMTP


@dataclass
class Post:
    path: str
    headers: Message
    content: bytes

    @property
    def json(self):
        return json.loads(self.content)


class Receiver(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.posts, self.statuses = [], {}
        self.before_reply = lambda: None

    def to(self, path):
        return [post.json for post in self.posts if post.path == path]


def meta_answer(message):
    """Meta accepts free text whether or not it will arrive, and checks a template at once."""
    if template := message.get("template"):
        texts = [each["text"] for part in template.get("components", ()) for each in part["parameters"]]
        faults = {
            132001: template["name"] not in ("evigraph_alert", "notice"),
            132000: len(texts) != 1,
            132018: any(mark in text for text in texts for mark in ("\n", "\t", " " * 5)),
        }
        if code := next((code for code, is_so in faults.items() if is_so), None):
            return 400, json.dumps({"error": {"code": code, "message": "Template error"}}).encode()
    return 200, b'{"messages": [{"id": "wamid.1"}]}'


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        content = self.rfile.read(int(self.headers["Content-Length"]))
        self.server.posts.append(Post(self.path, self.headers, content))
        self.server.before_reply()
        status, body = self.answer(content)
        self.send_response(self.server.statuses.get(self.path, status))
        self.send_header("Location", f"{self.server.url}/elsewhere")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def answer(self, content):
        """As the service whose path this is."""
        if self.path.startswith("/triggers/"):
            is_flat = all(isinstance(value, str) for value in json.loads(content).values())
            return (200, b'{"ok":true}') if is_flat else (400, b'{"ok":false}')
        if self.path.endswith("/messages"):
            return meta_answer(json.loads(content))
        return (202, b"") if "/paths/invoke" in self.path else (200, b"ok")

    def log_message(self, *_):
        pass


@pytest.fixture(scope="session")
def receiving():
    @contextmanager
    def receive(tls=None):
        with Receiver() as server:
            if tls:
                server.socket = tls.wrap_socket(server.socket, server_side=True)
            threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
            yield server
            server.shutdown()

    return receive


@pytest.fixture
def receiver(receiving):
    with receiving() as server:
        yield server


class Mailbox:
    def __init__(self):
        self.mails, self.recipients, self.port = [], [], None

    @property
    def url(self):
        return f"mailto://127.0.0.1:{self.port}?from=evigraph@corvane.example"

    async def handle_DATA(self, server, session, envelope):
        self.mails.append(email.message_from_bytes(envelope.content, policy=email.policy.default))
        self.recipients += envelope.rcpt_tos
        return "250 OK"


@pytest.fixture
def mail_tls():
    """A test that overrides this gets a server that speaks TLS from the start."""


@pytest.fixture
def mailbox(mail_tls):
    box, loop = Mailbox(), asyncio.new_event_loop()
    listening = loop.create_server(
        lambda: SMTP(box, hostname="mail.test", loop=loop), "127.0.0.1", 0, ssl=mail_tls
    )
    server = loop.run_until_complete(listening)
    box.port = server.sockets[0].getsockname()[1]
    thread = threading.Thread(target=loop.run_forever, daemon=True)
    thread.start()
    yield box
    loop.call_soon_threadsafe(loop.stop)
    thread.join()
    server.close()
    loop.run_until_complete(asyncio.sleep(0))
    loop.close()
