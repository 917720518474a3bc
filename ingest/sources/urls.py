"""Documents on the web."""

import mimetypes
import re
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from dataclasses import dataclass
from pathlib import PurePosixPath
from urllib.parse import unquote, urlsplit

from ...core import progress
from ...core.errors import ProviderError, UsageError
from ...core.settings import Settings
from ...providers.addresses import AddressGuard
from ...providers.web import Fetched, fetch
from .contents import SUFFIXES
from .source import LARGEST_FILE, Failure, Source
from .spool import Spool
from .uploads import LONGEST_NAME

LONGEST_URL = 4000
DOWNLOADS_AT_A_TIME = 4
# Servers say these of any file whose type they do not know.
VAGUE_TYPES = (None, "text/plain", "application/octet-stream", "binary/octet-stream", "application/zip")
# Python's own table, which unlike the machine's is the same everywhere, and what it lacks.
_TYPES = mimetypes.MimeTypes()
_MORE_TYPES = {
    "application/xhtml+xml": ".html",
    "text/markdown": ".md",
    "text/x-markdown": ".md",
    "text/x-rst": ".rst",
    "application/rtf": ".rtf",
    "text/rtf": ".rtf",
    "application/mbox": ".mbox",
    "application/jsonl": ".jsonl",
    "application/x-ndjson": ".jsonl",
    "application/vnd.ms-outlook": ".msg",
    "application/vnd.oasis.opendocument.text": ".odt",
    "application/vnd.oasis.opendocument.spreadsheet": ".ods",
    "application/vnd.openxmlformats-officedocument.wordprocessingml.document": ".docx",
    "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet": ".xlsx",
    "application/vnd.openxmlformats-officedocument.presentationml.presentation": ".pptx",
}


@dataclass(frozen=True)
class Url:
    address: str
    is_guarded: bool = False  # a member sent it to the server

    @property
    def key(self) -> str:
        """The URL without a login, which is a secret, or a fragment, which names no other document."""
        return re.sub(r"(?<=://)[^/?]*@", "", self.address.partition("#")[0], count=1)

    @property
    def name(self) -> str:
        return self.key

    @property
    def file_name(self) -> str:
        """The file's name by its URL, until the response tells better."""
        host, _, path = self.key.partition("://")[2].partition("?")[0].partition("/")
        return _printable(PurePosixPath(unquote(path)).name) or _printable(host) or self.key


def is_url(text: str) -> bool:
    return bool(re.match(r"[a-zA-Z][\w+.-]*://", text))


def check_url(url: Url) -> None:
    try:
        parts = urlsplit(url.address)
        is_valid = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        is_valid = False
    if not (is_valid and url.address.isprintable()):
        raise UsageError("It is not a URL that can be read: one starts with http:// or https:// and a host.")
    if len(url.address) > LONGEST_URL:
        raise UsageError(f"A URL may have {LONGEST_URL:,} characters.")


def download_all(urls: Sequence[Url], settings: Settings, spool: Spool) -> Iterator[Source | Failure]:
    """Download URLs side by side, and yield them in their order."""
    threads = ThreadPoolExecutor(DOWNLOADS_AT_A_TIME, thread_name_prefix="download")
    try:
        with progress.task("Downloading", len(urls)) as task:
            for future in [threads.submit(_download, url, settings, spool) for url in urls]:
                while wait([future], timeout=1).not_done:
                    task.advance(0)  # lets a job be cancelled
                task.advance()
                yield future.result()
    finally:
        threads.shutdown(wait=False, cancel_futures=True)


def with_ending(name: str, media_type: str | None) -> str:
    """The ending picks the reader, so the name gets the one that its type calls for."""
    ending = PurePosixPath(name).suffix.lower()
    if media_type in VAGUE_TYPES and ending in SUFFIXES:
        return name
    kind = media_type or ""
    endings = [_MORE_TYPES[kind]] if kind in _MORE_TYPES else _TYPES.guess_all_extensions(kind)
    # Windows calls a CSV file a spreadsheet of Excel's.
    if ending in endings or (kind, ending) == ("application/vnd.ms-excel", ".csv"):
        return name if ending in SUFFIXES or kind != "text/plain" else f"{name}.txt"
    return name + next((each for each in endings if each in SUFFIXES), "")


def _download(url: Url, settings: Settings, spool: Spool) -> Source | Failure:
    guard = AddressGuard.of(settings) if url.is_guarded else None
    try:
        check_url(url)
        fetched = fetch(url.address, guard, settings.url_timeout, LARGEST_FILE)
    except (ProviderError, UsageError) as error:
        return Failure(url.key[:LONGEST_URL], url.file_name, str(error))
    name = _name(url, fetched)
    if PurePosixPath(name).suffix.lower() not in SUFFIXES:
        told = _printable(fetched.media_type or "no type")
        return Failure(url.key, name, f"Its server gives {told} for it, which cannot be read.")
    return Source(url.key, name, spool.add(fetched.content))


def _name(url: Url, fetched: Fetched) -> str:
    proposed = _printable(PurePosixPath((fetched.file_name or "").replace("\\", "/")).name)
    names = [name for name in (proposed, url.file_name, Url(fetched.url).file_name) if name]
    name = next((name for name in names if PurePosixPath(name).suffix.lower() in SUFFIXES), names[0])
    is_pdf = fetched.content.startswith(b"%PDF-")
    return with_ending(name, "application/pdf" if is_pdf else fetched.media_type)


def _printable(name: str) -> str:
    return "".join(filter(str.isprintable, name)).strip()[-LONGEST_NAME:]
