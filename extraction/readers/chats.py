"""The JSON that Slack, Teams and other chats export."""

import datetime
import html
import re
import tomllib
from contextlib import suppress
from pathlib import Path
from typing import Any

from .blocks import Reading
from .conversations import turn_blocks
from .html import html_blocks, parsed
from .properties import day_of

KINDS: dict[str, dict[str, list[str]]] = tomllib.loads(
    Path(__file__).with_suffix(".toml").read_text(encoding="utf-8")
)
FIRST_MESSAGES = 50
_NOTICE = re.compile(r"(?:channel|group)_(?:join|leave)")
_SLACK_LINK = re.compile(r"<(?=[@#!]|\w+:)([@#!]?)([^<>|]+)(?:\|([^<>]*))?>")
_STRUCK = re.compile(r"(?<![\w~])(~~?)(?=[^\s~])[^~\n]+(?<=\S)\1(?![\w~])")
_EMPHASIS = re.compile(r"(?<![\w*])([*_])(?=\S)([^*_\n]+)(?<=\S)\1(?![\w*])")


def may_be_a_chat(head: bytes) -> bool:
    """Whether a file's start has a chat's fields. This spares parsing most other JSON."""
    return any(
        all(
            any(f'"{path.split(".")[0]}"'.encode() in head for path in kind[part])
            for part in ("time", "text")
        )
        for kind in KINDS.values()
    )


def read_chat(data: Any) -> Reading | None:
    """Read the export of a chat, or give None if it is of no known kind."""
    for name, kind in KINDS.items():
        messages = next(
            (found for path in kind["within"] if isinstance(found := _at(data, [path]), list)), []
        )
        parts = ("time", "speaker", "text")
        if any(all(_at(each, kind[part]) for part in parts) for each in messages[:FIRST_MESSAGES]):
            return _reading(name, kind, [each for each in messages if isinstance(each, dict)])
    return None


def _reading(name: str, kind: dict[str, list[str]], messages: list[dict[str, Any]]) -> Reading:
    # Slack gives a person's name only with some of their messages, and elsewhere their id.
    people = {
        str(each.get("user")): str(known) for each in messages if (known := _at(each, kind["speaker"][:2]))
    }
    turns = []
    for message in messages:
        if not _NOTICE.fullmatch(str(message.get("subtype"))):
            speaker = str(_at(message, kind["speaker"]) or "")
            text = _text(name, _at(message, kind["text"]), people)
            turns.append((people.get(speaker, speaker), _time(_at(message, kind["time"])), text))
    if all(day_of(time) for _, time, _ in turns):  # Teams gives the newest first
        turns.sort(key=lambda turn: turn[1])
    blocks = [block for speaker, time, text in turns for block in turn_blocks(speaker, _minute(time), text)]
    return Reading(blocks, created=day_of(turns[0][1]) if turns else None)


def _at(data: Any, paths: list[str]) -> Any:
    for path in paths:
        found = data
        for name in filter(None, path.split(".")):
            found = found.get(name) if isinstance(found, dict) else None
        if found:
            return found
    return None


def _time(stated: Any) -> str:
    """Write a time in ISO form, if it is a number of seconds or of milliseconds."""
    with suppress(TypeError, ValueError, OverflowError, OSError):
        seconds = float(stated) / (1000 if float(stated) > 1e11 else 1)
        return datetime.datetime.fromtimestamp(seconds, datetime.UTC).isoformat()
    return str(stated or "")


def _minute(time: str) -> str:
    try:
        return datetime.datetime.fromisoformat(time).strftime("%Y-%m-%d %H:%M %Z").strip()
    except ValueError:
        return time


def _text(kind: str, stated: Any, people: dict[str, str]) -> str:
    if isinstance(stated, list):  # Telegram's pieces, some of them with a format
        kept = (each for each in stated if _at(each, ["type"]) != "strikethrough")
        return "".join(
            str(_at(each, ["text"]) or "") if isinstance(each, dict) else str(each) for each in kept
        )
    text = str(stated or "")
    if kind == "teams":
        return "\n".join(block.text for block in html_blocks(parsed(text)))
    text = _EMPHASIS.sub(r"\2", _STRUCK.sub("", text))
    return html.unescape(_SLACK_LINK.sub(lambda link: _link(link, people), text)) if kind == "slack" else text


def _link(link: re.Match[str], people: dict[str, str]) -> str:
    sign, target, label = link.groups()
    return label or people.get(target) or f"{sign.replace('!', '@')}{target}"
