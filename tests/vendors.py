"""A stand-in for the five vendors on loopback. It speaks their wire protocols, so the real SDKs are used."""

import json
import sys
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from evigraph.core.settings import Settings
from evigraph.research import panel

PROMPTS = {
    file.stem: file.read_text(encoding="utf-8") for file in Path(panel.__path__[0], "prompts").iterdir()
}
COMPANIES = {
    "claude": "anthropic",
    "gemini": "gemini",
    "gpt": "openai",
    "glm": "zai",
    "perplexity": "perplexity",
}
PAGE = {"url": "https://example.org/cranes", "title": "Cranes"}
RESEARCH_CONTEXT = {
    **{
        "title": "Crane prices",
        "language": "en",
        "domain": "ports",
        "mode": "standard",
        "intent": "To budget",
    },
    **{
        "assumptions": [],
        "defaults_applied": [],
        "style": "plain",
        "time_scope": "now",
        "locale_scope": "EU",
    },
    **{"plan": ["Prices"], "output_format": "prose", "red_flags": []},
    "safety": {"high_stakes": False, "disclaimers": []},
}
USUAL = {
    "research": "Cranes vary.",
    "research_context": RESEARCH_CONTEXT,
    "synthesis_context": {
        "goals": ["Merge"],
        "missing_sections": [],
        "conflicts": [],
        "source_preference": "",
    },
    "choice": {"models": [], "is_sure": False},
    "validate": {"quality": "weak", "reason": "It names no market."},
    "improve": {"improved_prompt": "What do cranes cost in Europe?"},
    "cover": "",
}


class Call:
    def __init__(self, request):
        self.provider, self.path = request.path.split("/")[1], request.path
        headers = request.headers
        self.key = headers["x-api-key"] or headers["x-goog-api-key"] or headers["Authorization"].split()[-1]
        self.body = json.loads(request.rfile.read(int(headers.get("Content-Length", 0))) or "{}")
        self.purpose, self.data = "poll", {}
        if self.body:
            instructions, text = self._prompt()
            self.purpose = next(name for name, each in PROMPTS.items() if instructions.startswith(each))
            self.data = json.loads(text)

    def _prompt(self):
        body = self.body
        if self.provider == "claude":
            return body["system"], body["messages"][0]["content"]
        if self.provider == "gemini":
            return body["systemInstruction"]["parts"][0]["text"], body["contents"][0]["parts"][0]["text"]
        if self.provider == "glm":
            return [each["content"] for each in body["messages"]]
        return body["instructions"], body["input"]

    def usual_content(self):
        if self.purpose == "synthesis":
            sources = [each["source"] for each in self.data["reports"] + self.data["contexts"]]
            return {"sections": [{"heading": "In brief", "text": "They vary.", "sources": sources}]}
        return USUAL[self.purpose]

    def reply(self, content):
        """1,000 tokens in, 100 out, and one search if it was offered."""
        text = content if isinstance(content, str) else json.dumps(content)
        pages = [PAGE] if "tools" in self.body else []
        return 200, getattr(self, f"_as_{self.provider}")(text, pages)

    def refusal(self, status, message="No."):
        return status, {"error": {"code": status, "message": message}}

    def _as_claude(self, text, pages):
        citations = [{"type": "web_search_result_location", **page} for page in pages]
        usage = {
            "input_tokens": 1000,
            "output_tokens": 100,
            "server_tool_use": {"web_search_requests": len(pages)},
        }
        content = [{"type": "text", "text": text, "citations": citations}]
        return {"type": "message", "content": content, "stop_reason": "end_turn", "usage": usage}

    def _as_gemini(self, text, pages):
        chunks = [{"web": {"uri": page["url"], "title": page["title"]}} for page in pages]
        grounding = {"groundingChunks": chunks, "webSearchQueries": ["cranes"] * len(pages)}
        candidate = {
            "content": {"parts": [{"text": text}]},
            "finishReason": "STOP",
            "groundingMetadata": grounding,
        }
        return {
            "candidates": [candidate],
            "usageMetadata": {"promptTokenCount": 1000, "candidatesTokenCount": 100},
        }

    def _as_gpt(self, text, pages):
        part = {
            "type": "output_text",
            "text": text,
            "annotations": [{"type": "url_citation", **each} for each in pages],
        }
        output = [*({"type": "web_search_call"} for _ in pages), {"type": "message", "content": [part]}]
        usage = {"input_tokens": 1000, "output_tokens": 100}
        return {"id": "resp_1", "status": "completed", "output": output, "usage": usage}

    def _as_perplexity(self, text, pages):
        body = self._as_gpt(text, [])
        body["output"].insert(0, {"type": "search_results", "results": [{"id": 1, **each} for each in pages]})
        body["usage"]["cost"] = {"total_cost": 0.003}
        return body

    def _as_glm(self, text, pages):
        return {
            "choices": [{"finish_reason": "stop", "message": {"role": "assistant", "content": text}}],
            "usage": {"prompt_tokens": 1000, "completion_tokens": 100},
            "web_search": [{"link": page["url"], "title": page["title"]} for page in pages],
        }


class Vendors(ThreadingHTTPServer):
    """`script` may answer a call with a status, a body and perhaps headers.

    If it gives None, the usual reply goes out.
    """

    request_queue_size = 64
    key = "stand-in-key"

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        base = f"http://127.0.0.1:{self.server_port}"
        self.addresses = {f"{company}_base_url": f"{base}/{name}" for name, company in COMPANIES.items()}
        keys = {f"{company}_api_key": self.key for company in COMPANIES.values()}
        # No such model is offered by default, but an operator may name one.
        self.addresses["panel_gpt_models"] = (
            f"{Settings.model_fields['panel_gpt_models'].default}, o3-deep-research"
        )
        self.settings = self.addresses | keys
        self.variables = {f"EVIGRAPH_{name.upper()}": url for name, url in self.addresses.items()}
        self.variables |= {name.upper(): key for name, key in keys.items()}
        self.reset()

    def reset(self):
        self.calls = []
        self.script = lambda call: None

    def calls_to(self, purpose):
        return [call for call in self.calls if call.purpose == purpose]

    def fail(self, *providers):
        self.script = lambda call: call.refusal(400) if call.provider in providers else None

    def answer(self, **texts):
        """What each provider's research says."""
        self.script = lambda call: call.reply(texts[call.provider]) if call.purpose == "research" else None

    def handle_error(self, request, client_address):
        """A client that has timed out, or was killed, is no longer listening."""
        if not isinstance(sys.exception(), ConnectionError):
            super().handle_error(request, client_address)


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        call = Call(self)
        self.server.calls.append(call)
        status, reply, *headers = self.server.script(call) or call.reply(call.usual_content())
        content = reply if isinstance(reply, bytes) else json.dumps(reply).encode()
        self.send_response(status)
        for name, value in dict(*headers).items():
            self.send_header(name, value)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(content)))
        self.end_headers()
        self.wfile.write(content)

    def do_GET(self):
        self.do_POST()

    def log_message(self, *_):
        pass


@contextmanager
def running():
    with Vendors() as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server
        server.shutdown()
