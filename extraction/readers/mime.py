"""Takes an e-mail apart into its text and the files that came with it."""

import email
import email.policy
import mimetypes
import re
from collections.abc import Iterator
from dataclasses import dataclass
from email.headerregistry import BaseHeader, HeaderRegistry
from email.message import EmailMessage
from typing import Any

from .decoding import decode
from .lines import squeezed

LONGEST_NAME = 120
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


def bodies(part: EmailMessage) -> Iterator[EmailMessage]:
    """Several where files stand between pieces of text. Of alternatives the plain one, unless it is empty."""
    if part.get_content_type() == "multipart/alternative":
        alternatives = [list(bodies(each)) for each in _children(part)]
        yield from next((each for each in alternatives if any(text_of(body).strip() for body in each)), [])
    elif _is_body(part):
        yield part
    else:
        yield from (body for each in _children(part) for body in bodies(each))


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
    """Raises LookupError for a charset that nobody knows."""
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


def _header(name: str, value: str) -> BaseHeader:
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
    """A logo, or another picture within the text."""
    is_within = part.get_content_maintype() == "image" and "Content-ID" in part and not part.is_attachment()
    return is_within or part.get_content_type() in SIGNATURES
