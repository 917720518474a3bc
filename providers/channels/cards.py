"""Slack's and Teams' cards. Apprise's own take text for markup, so a title could link or call @channel."""

from collections.abc import Callable
from html import escape
from typing import Any

import requests
from apprise import NotifyBase
from apprise.plugins.slack import NotifySlack
from apprise.plugins.workflows import NotifyWorkflows

from ...core.text import shortened
from .message import Message

SLACK_HEADER = 150
SLACK_SECTION = 3000
SLACK_ROOM = 6000
TEAMS_ROOM = 3000


class Slack(NotifySlack):
    def gen_payload(self, *_: Any, **options: Any) -> dict[str, Any]:
        message: Message = options["message"]
        title = _for_slack(message.title, SLACK_HEADER)
        blocks: list[dict[str, Any]] = [{"type": "header", "text": _plain_text(title)}]
        for part in filter(None, "\n".join(message.lines(SLACK_ROOM)).split("\n\n")):
            blocks.append({"type": "section", "text": _plain_text(_for_slack(part, SLACK_SECTION))})
        if message.link:
            link = {"type": "mrkdwn", "text": f"<{message.link}|Open in evigraph>"}
            blocks.append({"type": "context", "elements": [link]})
        return {"fallback": title, "blocks": blocks}


class Teams(NotifyWorkflows):
    def gen_payload(self, *_: Any, **options: Any) -> dict[str, Any]:
        return teams_card(options["message"])


class Workflow(NotifyBase):
    """Posts to a workflow's address exactly as its service gave it. Apprise would rebuild it, less parts."""

    def __init__(self, address: str, payload_of: Callable[[Message], dict[str, Any]]) -> None:
        super().__init__()
        self._address, self._payload_of = address, payload_of

    def send(self, *_: Any, **options: Any) -> bool:
        payload = self._payload_of(options["message"])
        try:
            reply = requests.post(
                self._address, json=payload, timeout=self.request_timeout, allow_redirects=False
            )
        except requests.RequestException:
            return False
        if reply.status_code >= 300:
            self.logger.warning("error=%s", reply.status_code)
        return reply.status_code < 300


def teams_card(message: Message) -> dict[str, Any]:
    body = [_text_run(message.title, weight="Bolder", size="Large")]
    body += [_text_run(line) for line in message.lines(TEAMS_ROOM) if line]
    card: dict[str, Any] = {"type": "AdaptiveCard", "version": "1.4", "body": body}
    if message.link:
        card["actions"] = [{"type": "Action.OpenUrl", "title": "Open in evigraph", "url": message.link}]
    attachment = {"contentType": "application/vnd.microsoft.card.adaptive", "content": card}
    return {"type": "message", "attachments": [attachment]}


def slack_variables(message: Message) -> dict[str, Any]:
    """Fill a Slack workflow's flat variables. It has no escape, so nothing may open with <."""
    text = "\n".join(message.lines(SLACK_SECTION))
    variables = {"title": message.title, "text": text, "link": message.link or ""}
    return {name: value.replace("<", "‹") for name, value in variables.items()}


def _for_slack(text: str, room: int) -> str:
    """Escape and shorten text for Slack, which counts the characters after they are escaped."""
    while len(escaped := escape(text, quote=False)) > room:
        text = shortened(text, len(text) * room // len(escaped))
    return escaped


def _plain_text(text: str) -> dict[str, Any]:
    return {"type": "plain_text", "text": text, "emoji": False}


def _text_run(text: str, **style: str) -> dict[str, Any]:
    """Make a card's text that, unlike a TextBlock, knows no Markdown. It does know {{DATE()}}."""
    run = {"type": "TextRun", "text": text.replace("{{", "{ {"), **style}
    return {"type": "RichTextBlock", "spacing": "Small", "inlines": [run]}
