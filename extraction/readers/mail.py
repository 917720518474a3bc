"""An e-mail message: its headers, and what its sender wrote."""

import re
from dataclasses import replace
from email import message_from_bytes, policy
from email.message import EmailMessage, MIMEPart
from itertools import groupby

from .blocks import Block, Reading, Role
from .cleaning import one_line, tidy_lines
from .decoding import decode
from .fields import field, field_value
from .html import html_blocks
from .text import text_blocks

HEADERS = ("From", "To", "Cc", "Date", "Subject")
# Everything from here on is a signature or an earlier message.
_END_OF_MESSAGE = re.compile(
    r"^(-- ?$|-+ ?Original Message ?-+|Sent from my \w+$|From: .*\n(Sent|Date): )",
    re.MULTILINE | re.IGNORECASE,
)
_ATTRIBUTION = re.compile(r"(On|Am|Le|El) .{5,200}(wrote|schrieb.*|a écrit ?|escribió):$", re.DOTALL)
_FORWARDED = re.compile(r"fwd?:", re.IGNORECASE)


def read_mail(content: bytes) -> Reading:
    message = message_from_bytes(content.removeprefix(b"\xef\xbb\xbf").lstrip(), policy=policy.default)
    blocks = [field(name, _header(message, name)) for name in HEADERS if message[name]]
    subject = field_value(blocks, "subject")
    body = _body(message)
    # What is forwarded is usually the point of the message, and is found nowhere else.
    blocks += body if _FORWARDED.match(subject or "") else _with_furniture(body)
    sent = getattr(message["Date"], "datetime", None)
    names = [one_line(part.get_filename() or "without a name") for part in message.iter_attachments()]
    warnings = [f"The attachment {name} was not read. Save it and ingest it as a file." for name in names]
    return Reading(blocks, subject, sent.date() if sent else None, is_email=True, warnings=warnings)


def _header(message: EmailMessage, name: str) -> str:
    return ", ".join(str(value) for value in message.get_all(name, []))


def _body(message: EmailMessage) -> list[Block]:
    plain = message.get_body(("plain",))
    if plain and (text := _content(plain)).strip():
        return _plain_blocks(text)
    html = message.get_body(("html",))
    return html_blocks(_content(html)) if html else []


def _content(part: MIMEPart) -> str:
    payload = part.get_payload(decode=True)
    if isinstance(payload, bytes) and not part.get_content_charset():
        return decode(payload)
    return part.get_content()


def _plain_blocks(text: str) -> list[Block]:
    blocks: list[Block] = []
    for is_quoted, lines in groupby(text.splitlines(), key=lambda line: line.startswith(">")):
        if is_quoted:
            blocks.append(Block(tidy_lines("\n".join(line.lstrip("> ") for line in lines)), Role.FURNITURE))
            continue
        run = "\n".join(lines)
        end = _END_OF_MESSAGE.search(run)
        cut = end.start() if end else len(run)
        blocks += [*text_blocks(run[:cut]), Block(tidy_lines(run[cut:]))]
    return blocks


def _with_furniture(blocks: list[Block]) -> list[Block]:
    marked: list[Block] = []
    has_ended = False
    for block in blocks:
        has_ended = has_ended or bool(_END_OF_MESSAGE.match(block.text))
        if has_ended or _ATTRIBUTION.match(block.text):
            block = replace(block, role=Role.FURNITURE, cells=())
        marked.append(block)
    return marked
