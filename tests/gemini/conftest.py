"""A stand-in for Gemini on loopback. It speaks the wire protocol, so the tests go through the real SDK."""

import itertools
import json
import os
import re
import sys
import threading
import time
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest

from evigraph.core.settings import load_settings
from evigraph.core.text import stems
from evigraph.providers.llm import retries
from evigraph.providers.llm.ledger import Ledger

KEY = "stand-in-key"
NAME = re.compile(r"[A-Z][a-z]+(?: [A-Z][a-z]+)+")


@dataclass
class Call:
    model: str
    key: str
    body: dict
    at: float

    @property
    def parts(self):
        return [part["text"] for part in self.body["contents"][0]["parts"] if "text" in part]

    @property
    def data(self):
        return json.loads(self.parts[0])

    @property
    def instructions(self):
        return self.body["systemInstruction"]["parts"][0]["text"]

    @property
    def schema(self):
        return self.body["generationConfig"].get("responseJsonSchema")

    @property
    def purpose(self):
        if "instruction" in self.data:
            return "synthesis" if "quotes" in self.data else "evidence"
        if "methodology" in self.data:
            return "map"
        if "query" in self.data:
            return "retrieve"
        if "transcribe" in self.data:
            return "page"
        if "question" in self.data:
            return "agent" if "tools" in self.body else "answer"
        if "first" in self.data["items"][0]:
            return "resolve"
        return "judge" if "later" in self.data["items"][0] else "extract"

    @property
    def quotes(self):
        return {quote["id"]: quote["text"] for source in self.data["sources"] for quote in source["quotes"]}

    def id_of(self, words):
        return next(id for id, text in self.quotes.items() if words in text)

    def reply(self, content, finish="STOP"):
        """A reply as Google sends it, with a token for every four characters."""
        text = content if isinstance(content, str) else compact(content)
        sent = "".join([self.instructions, compact(self.schema), *self.parts])
        usage = {"promptTokenCount": len(sent) // 4, "candidatesTokenCount": len(text) // 4}
        candidate = {"content": {"role": "model", "parts": [{"text": text}]}, "finishReason": finish}
        return 200, {"candidates": [candidate], "usageMetadata": usage, "modelVersion": self.model}

    def usual_content(self):
        if self.purpose == "page":
            return {"text": "", "charts": []}
        if self.purpose == "answer":
            asked = stems(self.data["question"])
            id, text = max(self.quotes.items(), key=lambda each: len(asked & stems(each[1])))
            return {"sentences": [{"text": text, "cites": [id]}], "short_answer": None}
        respond = unrelated if self.purpose == "judge" else plain_reading
        return {"items": [{"number": item["number"], **respond(item)} for item in self.data["items"]]}


def compact(value):
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


def unrelated(item):
    return {"reason": "They differ.", "verdict": "UNRELATED", "confidence": 0.8}


def plain_reading(item):
    """Each run of capitalised words is a name, two in a row a relation, and a full sentence a finding."""
    entities, relations, findings = {}, [], []
    for number, text in item["sentences"].items():
        place = {"sentence": int(number), "confidence": 0.4}
        names = NAME.findall(text)
        for name in names:
            entities.setdefault(name, {**place, "name": name, "type": "CONCEPT"})
        for head, tail in itertools.pairwise(names):
            between = text[text.find(head) + len(head) : text.find(tail)].split()
            label = " ".join(between[:3])
            relations.append({**place, "head": head, "type": "RELATED_TO", "tail": tail, "label": label})
        if text.endswith(".") and len(text.split()) > 3:
            measure = max(re.findall(r"\b[a-z]+\b", text), key=len, default="")
            subject = names[0] if names else None
            findings.append({**place, "subject": subject, "measure": measure, "tier": "STRONG_INDICATOR"})
    return {"entities": list(entities.values()), "relations": relations, "findings": findings}


class StandIn(ThreadingHTTPServer):
    """`script` may answer a call with a status and a body. If it gives None, the usual reply goes out."""

    request_queue_size = 64

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.calls = []
        self.script = lambda call: None
        self.other_routes = lambda request: self.error(404, "NOT_FOUND")
        self.before_last_chunk = lambda: None
        self.settings = {"gemini_api_key": KEY, "gemini_base_url": f"http://127.0.0.1:{self.server_port}"}
        self.variables = {
            "GEMINI_API_KEY": KEY,
            "EVIGRAPH_GEMINI_BASE_URL": self.settings["gemini_base_url"],
            "EVIGRAPH_EXTRACTOR": "",
        }

    def calls_to(self, purpose):
        return [call for call in self.calls if call.purpose == purpose]

    def respond(self, call):
        self.calls.append(call)
        if call.key != KEY:
            return self.error(400, "INVALID_ARGUMENT", ErrorInfo={"reason": "API_KEY_INVALID"})
        return self.script(call) or call.reply(call.usual_content())

    @staticmethod
    def error(code, status, **details):
        typed = [
            {"@type": f"type.googleapis.com/google.rpc.{name}", **each} for name, each in details.items()
        ]
        return code, {"error": {"code": code, "status": status, "message": f"{status}.", "details": typed}}

    def handle_error(self, request, client_address):
        """A client that has timed out is no longer listening."""
        if not isinstance(sys.exception(), ConnectionError):
            super().handle_error(request, client_address)


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        route = re.fullmatch(r"/v1beta/models/([\w.-]+):(?:g|(streamG))enerateContent.*", self.path)
        self.content = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        if not route:
            return self.send(*self.server.other_routes(self))
        call = Call(route[1], self.headers["x-goog-api-key"], json.loads(self.content), time.monotonic())
        status, reply = self.server.respond(call)
        return self.stream(reply) if route[2] and status == 200 else self.send(status, reply)

    def do_DELETE(self):
        self.do_POST()

    def do_GET(self):
        self.do_POST()

    def stream(self, reply):
        """In chunks of 40 characters. The last is empty, and has the totals."""
        self.send_response(200)
        self.send_header("Content-Type", "text/event-stream")
        self.end_headers()
        [part] = reply["candidates"][0]["content"]["parts"]
        text, part["text"] = part["text"], ""
        pieces = [text[start : start + 40] for start in range(0, len(text), 40)]
        for chunk in [{"candidates": [{"content": {"parts": [{"text": piece}]}}]} for piece in pieces]:
            self.wfile.write(f"data: {json.dumps(chunk)}\n\n".encode())
        self.server.before_last_chunk()
        self.wfile.write(f"data: {json.dumps(reply)}\n\n".encode())

    def send(self, status, reply, headers=None):
        content = reply if isinstance(reply, bytes) else json.dumps(reply).encode()
        self.send_response(status)
        for name, value in ({"Content-Type": "application/json"} | (headers or {})).items():
            self.send_header(name, value)
        self.send_header("Content-Length", str(len(content)))
        self.end_headers()
        self.wfile.write(content)

    def log_message(self, *_):
        pass


@pytest.fixture(scope="session")
def running_stand_in():
    with StandIn() as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture
def stand_in(running_stand_in, monkeypatch):
    monkeypatch.setattr(retries, "SECONDS_BEFORE_RETRIES", (0.01, 0.01))
    running_stand_in.calls = []
    running_stand_in.script = lambda call: None
    running_stand_in.before_last_chunk = lambda: None
    return running_stand_in


@pytest.fixture
def company_with_key(company, open_keyed):
    """The examples as local models read them, with Gemini allowed to answer. Tests must not change them."""
    ledger = Ledger(company.settings.home, "company")
    ledger.give_consent()
    yield open_keyed("company")
    ledger.withdraw_consent()


@pytest.fixture
def keyed(stand_in, tmp_path):
    """Settings with a key and a home of their own, for tests that need no graph."""
    return lambda **overrides: load_settings(home=tmp_path / "home", **stand_in.settings | overrides)


@pytest.fixture
def open_keyed(open_workspace, stand_in):
    """Open a workspace with a key, leaving the choice of extractor to evigraph."""
    return lambda name=None, **overrides: open_workspace(
        name, **{"extractor": None} | stand_in.settings | overrides
    )


@pytest.fixture
def recorded():
    """A reply that Google once gave, as a status and a body."""
    folder = os.environ.get("EVIGRAPH_TEST_RECORDED")
    if not folder:
        pytest.skip("EVIGRAPH_TEST_RECORDED does not name a folder of recorded replies")

    def load(name):
        recording = json.loads(Path(folder, "gemini", f"{name}.json").read_text(encoding="utf-8"))
        return recording["status"], recording["body"]

    return load
