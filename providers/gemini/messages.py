"""What goes to Gemini, and what comes back."""

import hashlib
import json
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import Any

from pydantic import BaseModel

from ...core.ids import make_id
from .prices import Tokens

PROMPTS = Path(__file__).parent / "prompts"
TOKENS_A_PICTURE = 1120


@dataclass(frozen=True)
class Request:
    purpose: str  # also the name of its prompt
    schema: dict[str, Any]
    parts: tuple[str, ...]
    most_output_tokens: int = 8192  # thinking included
    pictures: tuple[bytes, ...] = ()  # JPEG

    @classmethod
    def of(cls, purpose: str, shape: type[BaseModel], data: object) -> "Request":
        """Documents' text goes only into `data`. As a JSON string, it cannot pass for anything around it."""
        text = json.dumps(data, ensure_ascii=False, separators=(",", ":"), default=str)
        return cls(purpose, _schema(shape), (text,))

    @property
    def instructions(self) -> str:
        return f"{prompt('analyst')}\n{prompt(self.purpose)}"

    @property
    def text(self) -> str:
        """All that counts as input."""
        return "".join([self.instructions, json.dumps(self.schema, separators=(",", ":")), *self.parts])

    def cache_key(self, model: str) -> str:
        return make_id(model, self.text, *(hashlib.sha256(each).hexdigest() for each in self.pictures))

    def with_errors(self, errors: list[str]) -> "Request":
        return replace(self, parts=(*self.parts, prompt("repair") + json.dumps(errors)))


@dataclass(frozen=True)
class Reply:
    text: str
    finish: str  # "STOP", or the reason why the model did not finish
    tokens: Tokens

    @property
    def is_cut_off(self) -> bool:
        return self.finish == "MAX_TOKENS"

    @property
    def problem(self) -> str | None:
        if self.finish == "STOP":
            return None
        return "Its reply was cut off." if self.is_cut_off else f"It gave no reply ({self.finish})."


@cache
def prompt(name: str) -> str:
    return (PROMPTS / f"{name}.md").read_text(encoding="utf-8")


@cache
def _schema(shape: type[BaseModel]) -> dict[str, Any]:
    return _without_titles(shape.model_json_schema())


def _without_titles(part: Any) -> Any:
    """They repeat the names of the fields, and are paid for in every call."""
    if isinstance(part, list):
        return [_without_titles(each) for each in part]
    if isinstance(part, dict):
        return {key: _without_titles(value) for key, value in part.items() if key not in ("title", "default")}
    return part
