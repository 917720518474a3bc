"""E-mail. A quoted reply is somebody else's earlier words, and so is no new evidence."""

import email
import email.policy
import re
from dataclasses import replace
from email.message import EmailMessage

from selectolax.lexbor import LexborHTMLParser

from ...core.errors import UnreadableError
from .blocks import Block, Reading, Role
from .html import html_blocks
from .lines import squeezed, text_blocks

HEADERS = ("From", "To", "Cc", "Date", "Subject")
_EARLIER_MESSAGE = re.compile(r"^-+ ?Original Message ?-+|^From: .+\n+Sent: ", re.MULTILINE | re.IGNORECASE)
_QUOTED_LINES = re.compile(r"((?:^On .{5,200}wrote:\s*)?(?:^>.*\n?)+)", re.MULTILINE)


def read(content: bytes, password: str | None) -> Reading:
    message = email.message_from_bytes(
        content.removeprefix(b"\xef\xbb\xbf").lstrip(), policy=email.policy.default
    )
    fields = [Block(f"{name}: {squeezed(message[name])}", Role.FIELD) for name in HEADERS if message[name]]
    if not fields:
        raise UnreadableError("It is not an e-mail: it has no From, To, Date or Subject line.")
    sent = message["Date"] and message["Date"].datetime
    attachments = [part.get_filename() or part.get_content_type() for part in message.iter_attachments()]
    return Reading(
        fields + _body(message),
        title=squeezed(message["Subject"] or "") or None,
        created=sent.date() if sent else None,
        is_email=True,
        warnings=[
            f"The attachment {name} was not read. Save it, and ingest the file." for name in attachments
        ],
    )


def _body(message: EmailMessage) -> list[Block]:
    body = message.get_body(("plain", "html"))
    if body is None:
        return []
    # Without a charset the standard says ASCII, but what people save is UTF-8.
    body.set_param("charset", body.get_content_charset("utf-8"))
    try:
        text = "\n".join(body.get_content().splitlines())
    except LookupError as error:
        raise UnreadableError(f"Its text has an {error}.") from None
    return _html_body(text) if body.get_content_subtype() == "html" else _plain_body(text)


def _plain_body(text: str) -> list[Block]:
    earlier = _EARLIER_MESSAGE.search(text)
    end = earlier.start() if earlier else len(text)
    blocks = []
    for number, part in enumerate(_QUOTED_LINES.split(text[:end])):
        is_quoted = number % 2 == 1
        blocks += _furniture(text_blocks(part)) if is_quoted else text_blocks(part)
    return blocks + _furniture(text_blocks(text[end:]))


def _html_body(text: str) -> list[Block]:
    page = LexborHTMLParser(text)
    quoted = []
    while quote := page.css_first("blockquote"):
        quoted += html_blocks(LexborHTMLParser(quote.html or ""))
        quote.decompose()
    return html_blocks(page) + _furniture(quoted)


def _furniture(blocks: list[Block]) -> list[Block]:
    return [replace(block, role=Role.FURNITURE) for block in blocks]
