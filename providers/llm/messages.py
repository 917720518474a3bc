"""What goes to a model, and what comes back."""

import hashlib
import json
import re
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path
from typing import Any, Literal

from pydantic import BaseModel

from ...core.ids import make_id
from ..prices import Usage

PROMPTS = Path(__file__).parent / "prompts"
TOKENS_A_PICTURE = 1120
CHARACTERS_A_TOKEN = 4
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")
# Is given all the text so far, each time that a streamed reply has grown. A retry starts it afresh.
OnText = Callable[[str], None]


@dataclass(frozen=True)
class Function:
    """One that the model may call."""

    name: str
    description: str
    parameters: dict[str, Any]  # a JSON schema


@dataclass(frozen=True)
class Call:
    name: str
    arguments: dict[str, Any]
    id: str | None


@dataclass(frozen=True)
class Turn:
    """A reply that called functions, and the result of each."""

    reply: "Reply"
    results: tuple[dict[str, Any], ...]


@dataclass(frozen=True)
class Excerpt:
    """What File Search retrieved."""

    document: str | None  # our id
    text: str


@dataclass(frozen=True)
class Attachment:
    """A PDF at the Files API. Its `uri` changes with each upload, and so is no part of a cache key."""

    sha256: str
    pages: int
    resolution: Literal["low", "high"]
    uri: str = ""


@dataclass(frozen=True)
class Request:
    """A vendor that works in the background gives a ticket. With it, the reply can be fetched again."""

    purpose: str
    instructions: str
    parts: tuple[str, ...]
    schema: dict[str, Any] = field(default_factory=dict)  # empty for a reply in prose
    most_output_tokens: int = 8192  # thinking included
    functions: tuple[Function, ...] = ()
    may_call: bool = True
    turns: tuple[Turn, ...] = ()
    store: str | None = None  # of File Search, to be searched
    pictures: tuple[bytes, ...] = ()  # JPEG
    attachment: Attachment | None = None
    thinking: str | None = (
        "low"  # the lowest level that every current model accepts; None leaves it to the model
    )
    searches: bool = False  # the web
    draws: bool = False
    ticket: str | None = None
    on_ticket: Callable[[str], None] = field(default=lambda ticket: None, compare=False)

    @classmethod
    def of(cls, purpose: str, shape: type[BaseModel] | None, data: object) -> "Request":
        """Build a request from its purpose's prompt."""
        # Documents' text goes only into `data`. As a JSON string, it cannot pass for anything around it.
        text = json.dumps(data, ensure_ascii=False, separators=(",", ":"), default=str)
        instructions = f"{prompt('analyst')}{prompt('json') if shape else ''}\n{prompt(purpose)}"
        return cls(purpose, instructions, (text,), _schema(shape) if shape else {})

    @property
    def text(self) -> str:
        """All the text that counts as input."""
        declared = [json.dumps(vars(each)) for each in self.functions]
        turns = [turn.reply.content + json.dumps(turn.results, ensure_ascii=False) for turn in self.turns]
        schema = json.dumps(self.schema, separators=(",", ":"))
        return "".join([self.instructions, schema, *self.parts, *declared, *turns])

    def cache_key(self, model: str) -> str:
        more = [hashlib.sha256(each).hexdigest() for each in self.pictures]
        more += [self.attachment.sha256, self.attachment.resolution] if self.attachment else []
        more += [self.thinking] if self.thinking not in ("low", None) else []
        return make_id(model, self.text, *more)

    @property
    def pages(self) -> int:
        """The number of pages that the model is shown."""
        return len(self.pictures) + (self.attachment.pages if self.attachment else 0)

    def with_errors(self, errors: list[str]) -> "Request":
        return replace(self, parts=(*self.parts, prompt("repair") + json.dumps(errors)))


@dataclass(frozen=True)
class WebSource:
    url: str
    title: str


@dataclass(frozen=True)
class Reply:
    text: str
    finish: str  # "STOP", or the reason why the model did not finish
    usage: Usage = field(default_factory=Usage)
    calls: tuple[Call, ...] = ()
    excerpts: tuple[Excerpt, ...] = ()
    content: str = ""  # if it calls functions: the JSON that must be sent back in later turns
    sources: list[WebSource] = field(default_factory=list)
    search_suggestions: str = ""  # HTML, which Google requires to be shown beside a grounded answer
    image: bytes | None = None
    cause: str = ""  # the vendor's own words for why it did not finish
    cost: float | None = None  # in US dollars, if known

    @property
    def is_cut_off(self) -> bool:
        return self.finish == "MAX_TOKENS"

    @property
    def problem(self) -> str | None:
        if self.finish == "STOP":
            return None
        return (
            "Its reply was cut off."
            if self.is_cut_off
            else f"It gave no reply ({self.finish}). {self.cause}".strip()
        )

    def cleaned(self) -> "Reply":
        """Fit to be stored and shown. Only web addresses stay among the sources, as those become links."""
        web = [each for each in self.sources if each.url.startswith(("https://", "http://"))]
        sources = {each.url: WebSource(storable(each.url), storable(each.title)) for each in web}
        texts = {
            name: storable(getattr(self, name)).strip() for name in ("text", "cause", "search_suggestions")
        }
        return replace(self, sources=list(sources.values()), **texts)


def storable(text: str) -> str:
    """Clean a reply of half surrogate pairs, which UTF-8 cannot hold, and of terminal controls."""
    return _CONTROL.sub("", text.encode(errors="replace").decode())


@cache
def prompt(name: str) -> str:
    return (PROMPTS / f"{name}.md").read_text(encoding="utf-8")


@cache
def _schema(shape: type[BaseModel]) -> dict[str, Any]:
    return _without_titles(shape.model_json_schema())


def _without_titles(part: Any) -> Any:
    """Drop a schema's titles and defaults, which would be paid for in every call."""
    if isinstance(part, list):
        return [_without_titles(each) for each in part]
    if isinstance(part, dict):
        return {key: _without_titles(value) for key, value in part.items() if key not in ("title", "default")}
    return part
