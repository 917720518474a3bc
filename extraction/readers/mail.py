"""E-mail. Its attachments become documents of their own, in `ingest.sources.mail`."""

import re
from email.message import EmailMessage
from pathlib import PurePath

from ...core.errors import UnreadableError
from ...core.extraction import Threading
from . import SUFFIXES
from .blocks import Block, Reading, Role
from .lines import squeezed
from .mime import as_written, attachments, bodies, parse, text_of
from .replies import html_body, plain_body

HEADERS = ("From", "To", "Cc", "Bcc", "Date", "Subject")
THREAD_HEADERS = ("Message-ID", "In-Reply-To", "References")


def read(content: bytes, password: str | None) -> Reading:
    return read_message(as_message(content))


def as_message(content: bytes) -> EmailMessage:
    message = parse(content)
    if not any(name in message for name in HEADERS):
        raise UnreadableError("It is not an e-mail: it has no From, To, Date or Subject line.")
    return message


def read_message(message: EmailMessage) -> Reading:
    values = {name: as_written(message, name) for name in HEADERS}
    fields = [Block(f"{name}: {value}", Role.FIELD) for name, value in values.items() if value]
    subject, sent = squeezed(message["Subject"] or ""), getattr(message["Date"], "datetime", None)
    try:
        blocks = [block for body in bodies(message) for block in _blocks(body, subject)]
        names = [each.name for each in attachments(message)]
    except LookupError as error:
        raise UnreadableError(f"Its text has an {error}.") from None
    return Reading(
        fields + blocks,
        title=subject or None,
        created=sent.date() if sent else None,
        is_email=True,
        threading=_threading(message, subject),
        warnings=[
            f"The attachment {name} was not read, as its type cannot be."
            for name in names
            if PurePath(name).suffix.lower() not in SUFFIXES
        ],
    )


def _threading(message: EmailMessage, subject: str) -> Threading:
    own, answered, earlier = (
        re.findall(r"<([^<>\s]+)>", str(message.get(name, ""))) for name in THREAD_HEADERS
    )
    topic = re.sub(r"^(?:\w{2,3} ?: ?)+", "", subject).casefold()
    return Threading(
        message_id=next(iter(own), None),
        in_reply_to=next(iter(answered or earlier[-1:]), None),
        first_message=next(iter(earlier or answered or own), topic),
    )


def _blocks(body: EmailMessage, subject: str) -> list[Block]:
    return (html_body if body.get_content_subtype() == "html" else plain_body)(text_of(body), subject)
