"""Outlook's MSG files, each rebuilt as the e-mail that it was."""

import codecs
import datetime
import hashlib
import io
import struct
from contextlib import suppress
from email.message import EmailMessage
from email.utils import format_datetime, quote
from enum import IntEnum

import compressed_rtf
import olefile

from ...core.errors import UnreadableError
from .blocks import Reading
from .decoding import decode
from .lines import squeezed
from .mail import THREAD_HEADERS, read_message
from .mime import is_small_picture, parse, plain_name
from .office import OLD_FORMAT
from .rtf import as_html

RECIPIENTS = {1: "To", 2: "Cc"}
EMBEDDED = "__substg1.0_3701000D"
_EPOCH = datetime.datetime(1601, 1, 1, tzinfo=datetime.UTC)


class Property(IntEnum):
    SUBJECT = 0x0037
    SENT = 0x0039
    HEADERS = 0x007D
    RECIPIENT_TYPE = 0x0C15
    SENDER_NAME = 0x0C1A
    SENDER_ADDRESS = 0x0C1F
    BODY = 0x1000
    RICH_BODY = 0x1009
    HTML_BODY = 0x1013
    NAME = 0x3001
    ADDRESS = 0x3003
    CONTENT = 0x3701
    SHORT_FILE_NAME = 0x3704
    FILE_NAME = 0x3707
    SMTP_ADDRESS = 0x39FE
    CODE_PAGE = 0x3FFD
    SENDER_SMTP_ADDRESS = 0x5D01
    IS_HIDDEN = 0x7FFE


def read(content: bytes, password: str | None) -> Reading:
    return read_message(as_message(content))


def as_message(content: bytes) -> EmailMessage:
    if content.startswith(OLD_FORMAT):
        with suppress(OSError, ValueError, struct.error), olefile.OleFileIO(io.BytesIO(content)) as file:
            if file.exists("__properties_version1.0"):
                return _message(_Storage(file, [], header_length=32))
    raise UnreadableError("It is not an Outlook message, or it is damaged.")


class _Storage:
    """The properties of a message, a recipient or an attachment."""

    def __init__(
        self, file: olefile.OleFileIO, path: list[str], header_length: int, encoding: str = "cp1252"
    ) -> None:
        self._file, self._path, self._encoding = file, path, encoding
        table = self.stream("__properties_version1.0")[header_length:]
        entries = struct.iter_unpack("<HHIQ", table[: len(table) // 16 * 16])
        # What fills the eight bytes past a shorter value is undefined.
        masks = {0x0003: 0xFFFFFFFF, 0x000B: 0xFF}
        self.numbers = {id: value & masks.get(type, value) for type, id, _, value in entries}
        with suppress(LookupError):
            self._encoding = codecs.lookup(f"cp{self.numbers[Property.CODE_PAGE]}").name

    def stream(self, name: str) -> bytes:
        path = [*self._path, name]
        return self._file.openstream(path).read() if self._file.exists(path) else b""

    def binary(self, id: Property) -> bytes:
        return self.stream(f"__substg1.0_{id:04X}0102")

    def text(self, id: Property) -> str:
        wide, narrow = (self.stream(f"__substg1.0_{id:04X}{type}") for type in ("001F", "001E"))
        return (wide.decode("utf-16-le", "replace") or narrow.decode(self._encoding, "replace")).rstrip("\0")

    def children(self, prefix: str, header_length: int = 8) -> list["_Storage"]:
        paths = self._file.listdir(streams=False, storages=True)
        found = sorted(path for path in paths if path[:-1] == self._path and path[-1].startswith(prefix))
        return [_Storage(self._file, path, header_length, self._encoding) for path in found]


def _message(storage: _Storage) -> EmailMessage:
    message = EmailMessage()
    for name, value in _headers(storage).items():
        if value:
            message[name] = squeezed(value)
    message.set_content(storage.text(Property.BODY))
    if html := _html(storage):
        message.add_alternative(html, subtype="html")
    for attachment in storage.children("__attach_"):
        _attach(message, attachment)
    # A random boundary would make an attached message new at each ingest.
    for part in [message, *message.iter_parts()]:
        if part.get_content_maintype() == "multipart":
            named = repr((message.items(), part.get_content_type()))
            part.set_boundary(hashlib.sha256(named.encode()).hexdigest()[:40])
    return message


def _html(storage: _Storage) -> str:
    """Outlook mostly keeps it within compressed RTF."""
    stored, rich = storage.binary(Property.HTML_BODY), storage.binary(Property.RICH_BODY)
    if html := storage.text(Property.HTML_BODY) or (stored and decode(stored)):
        return html
    try:
        return as_html(compressed_rtf.decompress(rich)) if rich else ""
    except Exception:  # compressed_rtf raises no class of its own
        if storage.text(Property.BODY):
            return ""
        raise UnreadableError("Its text is damaged.") from None


def _headers(storage: _Storage) -> dict[str, str]:
    """Read the headers. A message that arrived keeps its own, whose date has the sender's time zone."""
    arrived = parse(storage.text(Property.HEADERS).encode())
    addresses = storage.text(Property.SENDER_SMTP_ADDRESS), storage.text(Property.SENDER_ADDRESS)
    headers = {"From": _person(storage.text(Property.SENDER_NAME), *addresses)}
    recipients = storage.children("__recip_")
    for type, name in RECIPIENTS.items():
        headers[name] = ", ".join(
            _person(each.text(Property.NAME), each.text(Property.SMTP_ADDRESS), each.text(Property.ADDRESS))
            for each in recipients
            if each.numbers.get(Property.RECIPIENT_TYPE) == type
        )
    with suppress(KeyError, OverflowError):
        sent = _EPOCH + datetime.timedelta(microseconds=storage.numbers[Property.SENT] // 10)
        headers["Date"] = format_datetime(sent)
    headers["Subject"] = storage.text(Property.SUBJECT)
    kept = ("From", "To", "Cc", "Date", *THREAD_HEADERS)
    return headers | {name: str(arrived[name]) for name in kept if arrived[name]}


def _person(name: str, *addresses: str) -> str:
    """Write a name with its address, unless that is only a path in Exchange's directory."""
    address = next((each for each in addresses if "@" in each), "")
    if not name or name == address:
        return address
    return f'"{quote(name)}" <{address}>' if address else f'"{quote(name)}"'


def _attach(message: EmailMessage, attachment: _Storage) -> None:
    is_within_the_text = attachment.numbers.get(Property.IS_HIDDEN)
    if is_within_the_text and is_small_picture(attachment.binary(Property.CONTENT)):
        return
    names = (attachment.text(id) for id in (Property.FILE_NAME, Property.SHORT_FILE_NAME, Property.NAME))
    name = plain_name(next(filter(None, names), "attachment"))
    embedded = [each for each in attachment.children(EMBEDDED, header_length=24) if each.numbers]
    if embedded:
        message.add_attachment(_message(embedded[0]))
    else:
        message.add_attachment(attachment.binary(Property.CONTENT), "application", "x-file", filename=name)
