"""Takes an e-mail apart into its text and the files that came with it."""

import email
import email.policy
import io
import mimetypes
import re
import warnings
from collections.abc import Iterator
from dataclasses import dataclass
from email.headerregistry import BaseHeader, HeaderRegistry
from email.message import EmailMessage
from functools import lru_cache
from typing import Any

from selectolax.lexbor import LexborHTMLParser

from .decoding import decode
from .lines import squeezed

LONGEST_NAME = 120
# The time to parse one grows with the square of its length.
LONGEST_PARSED_HEADER = 4000
LARGEST_LOGO_BYTES, LARGEST_LOGO_PIXELS = 100_000, 150_000
LOWEST_PHOTOGRAPH = 160  # pixels
# They come with a message, but nobody attached them.
SIGNATURES = {"application/pkcs7-signature", "application/x-pkcs7-signature", "application/pgp-signature"}
# Mail programs mean the wider set, as browsers do.
WIDER = {"iso-8859-1": "cp1252", "gb2312": "gb18030", "ks_c_5601-1987": "cp949", "iso-8859-8-i": "iso-8859-8"}
_AS_TEXT = HeaderRegistry(use_default_map=False)


@dataclass(frozen=True)
class Attachment:
    name: str  # as the sender gave it: only ever text, and never a path
    content: bytes


def parse(content: bytes) -> EmailMessage:
    as_it_came = email.policy.default.clone(refold_source="none", header_factory=_header)
    return email.message_from_bytes(content.removeprefix(b"\xef\xbb\xbf").lstrip(), policy=as_it_came)


def as_written(message: EmailMessage, name: str) -> str:
    """Decode a header, and no more. The library's parsing drops comments and stops at a semicolon."""
    values = [squeezed(value) for key, value in message.raw_items() if key.lower() == name.lower()]
    if name in ("To", "Cc", "Bcc", "From"):
        return squeezed(", ".join(str(_AS_TEXT(name, value)) for value in values if value))
    return squeezed(message[name] or "")


def bodies(part: EmailMessage) -> Iterator[EmailMessage]:
    """Several where files stand between pieces of text. Of alternatives, the one that a recipient sees."""
    if part.get_content_type() == "multipart/alternative":
        yield from _richest([list(bodies(each)) for each in _children(part)])
    elif _is_body(part):
        yield part
    else:
        yield from (body for each in _children(part) for body in bodies(each))


def _richest(alternatives: list[list[EmailMessage]]) -> list[EmailMessage]:
    """The last, which keeps tables and struck text, unless it says far less, as a mere picture does."""
    counted = [(each, sum(map(_count_words, each))) for each in reversed(alternatives)]
    most = max((count for _, count in counted), default=0)
    return next((each for each, count in counted if count >= most / 3), [])


def _count_words(body: EmailMessage) -> int:
    text = text_of(body)
    if body.get_content_subtype() == "html":
        page = LexborHTMLParser(text).body
        text = page.text(separator=" ") if page else ""
    return sum(any(map(str.isalnum, word)) for word in text.split())


def attachments(part: EmailMessage) -> Iterator[Attachment]:
    if part.get_content_maintype() == "multipart":
        yield from (attachment for each in _children(part) for attachment in attachments(each))
    elif part.get_content_type() == "message/rfc822":
        for message in _payloads(part):
            yield Attachment(message_name(message), message.as_bytes())
    elif not (_is_body(part) or _is_decoration(part) or part.is_multipart()):
        name = part.get_filename() or "attachment"
        ending = "" if "." in name else mimetypes.guess_extension(part.get_content_type()) or ""
        yield Attachment(plain_name(name + ending), _content(part))


def text_of(body: EmailMessage) -> str:
    """Decode a body. Raises LookupError for a charset that nobody knows."""
    content, charset = _content(body), body.get_content_charset("us-ascii").replace("\0", "")
    if charset == "us-ascii" and not content.isascii():  # it states none, or the default
        return decode(content)
    return "\n".join(content.decode(WIDER.get(charset, charset), "replace").splitlines())


def message_name(message: EmailMessage) -> str:
    return plain_name(f"{(message['Subject'] or '').strip() or 'message'}.eml")


def plain_name(name: str) -> str:
    """Printable, of a sensible length, and without the signs that part a key."""
    name = squeezed(re.sub(r"[/\\#]", "-", "".join(each if each.isprintable() else " " for each in name)))
    return name if len(name) <= LONGEST_NAME else f"{name[: LONGEST_NAME - 11]}…{name[-10:]}"


@lru_cache(256)  # the library parses a header again at each use
def _header(name: str, value: str) -> BaseHeader:
    if len(value) > LONGEST_PARSED_HEADER and not name.lower().startswith("content-"):
        return _AS_TEXT(name, value)
    value = value[:LONGEST_PARSED_HEADER]
    try:
        return email.policy.default.header_factory(name, value)
    except (AttributeError, IndexError, OverflowError, TypeError, ValueError):  # on a faulty address or date
        return _AS_TEXT(name, value)


def _children(part: EmailMessage) -> list[EmailMessage]:
    return _payloads(part) if part.get_content_maintype() == "multipart" else []


def _payloads(part: Any) -> list[EmailMessage]:
    return part.get_payload() if part.is_multipart() else []


def _content(part: Any) -> bytes:
    return part.get_payload(decode=True) or b""


def _is_body(part: EmailMessage) -> bool:
    is_text = part.get_content_type() in ("text/plain", "text/html")
    return is_text and not (part.is_attachment() or part.get_filename())


def _is_decoration(part: EmailMessage) -> bool:
    """Whether a part is a logo, an icon or a banner. A photograph or a screenshot is larger."""
    is_within = part.get_content_maintype() == "image" and "Content-ID" in part and not part.is_attachment()
    return (is_within and is_small_picture(_content(part))) or part.get_content_type() in SIGNATURES


def is_small_picture(content: bytes) -> bool:
    from PIL import Image

    try:
        with warnings.catch_warnings(action="ignore"):  # of its size, and nothing is decoded here
            width, height = Image.open(io.BytesIO(content)).size
    except (OSError, ValueError, Image.DecompressionBombError):
        return len(content) < LARGEST_LOGO_BYTES
    return min(width, height) < LOWEST_PHOTOGRAPH or width * height < LARGEST_LOGO_PIXELS
