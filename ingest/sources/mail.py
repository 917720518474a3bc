"""Unfolds a mailbox into its messages, and a message into itself and its attachments.

Each is a document with the key `<key of what holds it>#<its name>`, and the outermost file as its `parent`.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from fnmatch import fnmatch
from itertools import count, islice
from pathlib import PurePath

from ...core.errors import UnreadableError
from ...extraction import readers
from ...extraction.readers.mime import Attachment, attachments, message_name, parse, plain_name
from .source import MEGABYTE, Failure, Source, checksum
from .spool import Spool

MAILBOXES = frozenset({".mbox"})
MESSAGES = frozenset({".eml", ".msg"})
DEEPEST = 10  # messages within messages
MOST_ATTACHMENTS = 1000  # of one message
LARGEST_UNPACKED = 500 * MEGABYTE
# Not every program escapes a line of text that starts so, but only before a message does a header follow.
_SEPARATOR = re.compile(rb"^From \S.*\d\d:\d\d.*\n(?=[!-9;-~]+:)", re.MULTILINE)
_ESCAPE = re.compile(rb"^>(?=>*From )", re.MULTILINE)


def unfolded(
    found: Iterable[Source | Failure], spool: Spool, exclude: Sequence[str] = ()
) -> Iterator[Source | Failure]:
    for each in found:
        if isinstance(each, Failure) or each.parent or _ending(each.name) not in MAILBOXES | MESSAGES:
            yield each
            continue
        try:
            yield from list(_Unfolding(each.key, spool, exclude).documents(each))
        except UnreadableError as error:
            yield Failure(each.key, each.name, str(error), parent=each.key)


@dataclass
class _Unfolding:
    file: str
    spool: Spool
    exclude: Sequence[str]
    unpacked: int = 0

    def documents(self, file: Source) -> Iterator[Source | Failure]:
        if _ending(file.name) in MESSAGES:
            yield from self._with_attachments(file, file.content(), depth=0)
            return
        taken: set[str] = set()
        messages = _messages(mailbox := file.content())
        for content in messages:
            label, name = _label_and_name(content)
            message = self._part(f"{file.key}#{_unused(label, taken)}", name, content)
            if content is messages[-1]:
                is_whole = mailbox.endswith(b"\n") and re.search(rb"\n\r?\n", mailbox[-len(content) - 9 :])
                message = replace(message, is_cut_off=not is_whole)
            yield from self._with_attachments(message, content, depth=0)

    def _with_attachments(self, message: Source, content: bytes, depth: int) -> Iterator[Source | Failure]:
        """Yield a message and its attachments. One that cannot be taken apart fails by itself."""
        try:
            attached = _attachments(message.name, content, depth)
        except UnreadableError as error:
            yield Failure(message.key, message.name, str(error), parent=self.file)
            return
        yield message
        taken: set[str] = set()
        for each in attached:
            label = _unused(each.name, taken)
            # The message itself warns of a type that cannot be read.
            if _ending(each.name) not in readers.SUFFIXES or any(
                fnmatch(each.name, glob) for glob in self.exclude
            ):
                continue
            part = self._part(f"{message.key}#{label}", each.name, each.content)
            is_message = _ending(each.name) in MESSAGES
            yield from self._with_attachments(part, each.content, depth + 1) if is_message else [part]

    def _part(self, key: str, name: str, content: bytes) -> Source:
        self.unpacked += len(content)
        if self.unpacked > LARGEST_UNPACKED:
            raise UnreadableError(
                f"It unpacks to over {LARGEST_UNPACKED // MEGABYTE} MB, the limit. Split it."
            )
        return Source(key, name, self.spool.add(content), parent=self.file)


def _attachments(name: str, content: bytes, depth: int) -> list[Attachment]:
    from ...extraction.readers import mail, outlook

    if depth > DEEPEST:
        raise UnreadableError(f"It lies within over {DEEPEST} messages, the limit. Save it, and ingest that.")
    try:
        message = outlook.as_message(content) if _ending(name) == ".msg" else mail.as_message(content)
        attached = list(islice(attachments(message), MOST_ATTACHMENTS + 1))
    except UnreadableError:
        raise
    except Exception as error:  # this runs in the main process, where one file must not end the run
        raise UnreadableError(f"It is damaged, or nested too deep ({type(error).__name__}).") from None
    if len(attached) > MOST_ATTACHMENTS:
        raise UnreadableError(f"It has over {MOST_ATTACHMENTS:,} attachments, which is the limit.")
    return attached


def _messages(mailbox: bytes) -> list[bytes]:
    before, *messages = _SEPARATOR.split(mailbox.removeprefix(b"\xef\xbb\xbf"))
    if before.strip() or not messages:
        raise UnreadableError('It is not a mailbox: it does not begin with a "From " line and a message.')
    # The empty line after the last message comes only with the next, and must not change it.
    return [_ESCAPE.sub(b"", message).rstrip(b"\r\n") + b"\n" for message in messages]


def _label_and_name(content: bytes) -> tuple[str, str]:
    """Label a message by its Message-ID, so that it keeps its key, and name it by its subject."""
    header = re.split(rb"\n\r?\n", content, maxsplit=1)[0]
    id = re.search(rb"^Message-ID:\s*<([^>\s]+)>", header, re.IGNORECASE | re.MULTILINE)
    subject = re.search(rb"^Subject:.*(\n[ \t].*)*", header, re.IGNORECASE | re.MULTILINE)
    label = plain_name(id[1].decode(errors="replace")) if id else checksum(content)[:16]
    return label, message_name(parse(subject[0] if subject else b""))


def _unused(label: str, taken: set[str]) -> str:
    numbered = (f"{label} ({number})" if number > 1 else label for number in count(1))
    taken.add(unused := next(each for each in numbered if each not in taken))
    return unused


def _ending(name: str) -> str:
    return PurePath(name).suffix.lower()
