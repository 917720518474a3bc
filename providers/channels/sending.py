"""Sends one message to one target."""

import base64
import hmac
import json
import logging
import re
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import asdict
from logging.handlers import BufferingHandler
from typing import Any

from apprise import NotifyFormat

from ...core.errors import ProviderError
from ...core.settings import Settings
from ...core.text import shortened
from ..addresses import AddressGuard
from .connections import watched
from .message import Message
from .plugins import plug
from .targets import ChannelKind, Target

NTFY_ROOM = 1000  # it takes 4,096 bytes
WHATSAPP_ROOM = 900  # it takes 1,024 characters, with the template's own words
# Meta's codes for what is wrong with a template.
_TEMPLATE_FAULTS = {
    "132000": "The template must have one parameter, for the text.",
    "132001": "WhatsApp has no approved template “{0.template}” in {0.language}. Add it in WhatsApp Manager.",
}
# WhatsApp has no escape. A mark that would begin a style is changed for one that looks like it.
_OPENING_MARK = re.compile(r"(?<![^\W_])[*_~`]")
_LOOKALIKES = {"*": "∗", "_": "ˍ", "~": "∼", "`": "ˋ"}


def check(settings: Settings, target: Target, guard: AddressGuard | None) -> None:
    """Refuse a target that could never be sent to. A host that is unknown today may be known tomorrow."""
    _, host = plug(settings, target)
    if guard and host is not None:
        with suppress(OSError, UnicodeError):
            guard.addresses_of(host)


def send(
    settings: Settings, target: Target, message: Message, key: bytes, guard: AddressGuard | None
) -> None:
    """Send a message, signed with `key` for a webhook. A ProviderError shows no part of the secret."""
    plugin, host = plug(settings, target)
    remarks = BufferingHandler(capacity=1000)
    plugin.logger = logging.Logger("apprise", logging.WARNING)
    plugin.logger.addHandler(remarks)
    if target.kind == ChannelKind.WEBHOOK:
        _sign(plugin, message, key)
    is_sent = False
    # Apprise lets a ValueError through, for a host or a login that cannot be encoded.
    with watched(host or "", None if host is None else guard), suppress(ValueError):
        is_sent = _SENDERS[target.kind](plugin, message)
    if not is_sent:
        status = re.search(r"error=(\d+)", " ".join(each.getMessage() for each in remarks.buffer))
        if status and status[1] in _TEMPLATE_FAULTS:
            raise ProviderError(_TEMPLATE_FAULTS[status[1]].format(plugin))
        raise ProviderError(
            f"Its server answers with the error {status[1]}."
            if status
            else "Its server cannot be reached, or refuses the login or the message."
        )


def _sign(plugin: Any, message: Message, key: bytes) -> None:
    """Sign a webhook as Standard Webhooks specifies, so that its libraries can check the signature."""
    payload = {
        "id": message.id,
        "workspace": message.workspace,
        "kind": message.kind,
        "subject": message.title,
        "link": message.link,
        "items": [asdict(entry) for entry in message.entries],
    }
    # An empty value takes one of apprise's own fields out, so the body is exactly what is signed here.
    plugin.payload_extras = (
        dict.fromkeys(("version", "title", "message", "attachments", "type"), "") | payload
    )
    timestamp = str(int(time.time()))
    signature = hmac.digest(key, f"{message.id}.{timestamp}.{json.dumps(payload)}".encode(), "sha256")
    plugin.headers = {
        "webhook-id": message.id,
        "webhook-timestamp": timestamp,
        "webhook-signature": f"v1,{base64.b64encode(signature).decode()}",
    }


def _email(plugin: Any, message: Message) -> bool:
    plugin.headers["Auto-Submitted"] = "auto-generated"
    # A mail program would decode =?…?= in a subject, and might find a line break in it.
    return plugin.send(message.html, message.title.replace("=?", "= ?"), body_format=NotifyFormat.HTML)


def _as_prepared(plugin: Any, message: Message) -> bool:
    return plugin.send("", message=message)


def _ntfy(plugin: Any, message: Message) -> bool:
    plugin.click = message.link
    return plugin.send("\n".join(message.lines(NTFY_ROOM)), message.title)


def _whatsapp(plugin: Any, message: Message) -> bool:
    link = message.link or ""
    lines = [message.title, "", *message.lines(WHATSAPP_ROOM - len(message.title) - len(link) - 4)]
    text = _OPENING_MARK.sub(lambda mark: _LOOKALIKES[mark[0]], "\n".join(lines))
    text = f"{text}\n\n{link}".rstrip()
    # A template's parameter may have no line break.
    return plugin.send(shortened(text, WHATSAPP_ROOM))


_SENDERS: dict[ChannelKind, Callable[[Any, Message], bool]] = {
    ChannelKind.EMAIL: _email,
    ChannelKind.SLACK: _as_prepared,
    ChannelKind.TEAMS: _as_prepared,
    ChannelKind.WEBHOOK: _as_prepared,
    ChannelKind.NTFY: _ntfy,
    ChannelKind.WHATSAPP: _whatsapp,
}
