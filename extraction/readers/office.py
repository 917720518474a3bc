"""The zip of XML parts that Office's and LibreOffice's files are."""

import io
import posixpath
import zipfile
import zlib
from xml.etree.ElementTree import Element, ParseError, fromstring

from ...core.errors import UnreadableError
from .blocks import Block, Reading
from .properties import author_blocks, day_of, real_title

LARGEST_UNPACKED = 500_000_000
# Beyond this many bytes of XML, a file may be packed only so many times.
ALWAYS_UNPACKED, MOST_PACKING = 5_000_000, 100
# Office wraps an encrypted file in its older format, which begins with these bytes.
OLD_FORMAT = b"\xd0\xcf\x11\xe0"


class Package:
    def __init__(self, content: bytes, kind: str) -> None:
        self._damaged = f"It is not {'an' if kind[0] in 'OX' else 'a'} {kind} file, or it is damaged."
        if content.startswith(OLD_FORMAT):
            raise UnreadableError(
                f"It has a password, or is in an older format. Save it as a plain {kind} file."
            )
        try:
            self._zip = zipfile.ZipFile(io.BytesIO(content))
        except (zipfile.BadZipFile, NotImplementedError, ValueError):
            raise UnreadableError(self._damaged) from None
        size = sum(part.file_size for part in self._zip.infolist())
        if size > LARGEST_UNPACKED:
            limit = LARGEST_UNPACKED // 10**6
            raise UnreadableError(f"It unpacks to {size // 10**6} MB, and the limit is {limit} MB. Split it.")
        markup = sum(part.file_size for part in self._zip.infolist() if part.filename.endswith(".xml"))
        if markup > ALWAYS_UNPACKED + MOST_PACKING * len(content):
            raise UnreadableError(
                f"It unpacks to over {MOST_PACKING} times its size, which is the limit. Split it."
            )

    def parts(self, prefix: str) -> list[Element]:
        """The XML parts whose names start so."""
        names = sorted(name for name in self._zip.namelist() if name.startswith(prefix))
        return [part for name in names for part in self.part(name)]

    def part(self, name: str | None) -> list[Element]:
        """The XML part of that name, if there is one."""
        content = self.content(name or "")
        try:
            return [fromstring(content)] if content else []
        except (ParseError, LookupError, ValueError):  # the others are for an encoding that is none
            raise UnreadableError(self._damaged) from None

    def content(self, name: str) -> bytes:
        try:
            return self._zip.read(name)
        except KeyError:
            return b""
        except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError):
            raise UnreadableError(self._damaged) from None

    def targets(self, name: str) -> dict[str | None, str]:
        """Map the ids that a part uses to the names of other parts, or to addresses."""
        folder, file = posixpath.split(name)
        targets = {}
        for link in (link for part in self.part(f"{folder}/_rels/{file}.rels") for link in part):
            target = link.get("Target", "")
            within = posixpath.normpath(posixpath.join(folder, target)).lstrip("/")
            targets[link.get("Id")] = target if link.get("TargetMode") == "External" else within
        return targets

    def reading(self, blocks: list[Block]) -> Reading:
        """Make a reading of these blocks, with the title, author and date of the file's properties."""
        stated = {local_name(each): each.text for part in self.parts("docProps/core.xml") for each in part}
        if blocks:
            blocks = blocks + author_blocks(stated.get("creator"))
        return Reading(blocks, real_title(stated.get("title")), day_of(stated.get("created")))


def local_name(element: Element) -> str:
    """Give an element's name without the namespace, which Strict files spell differently."""
    return element.tag.rpartition("}")[2]


def attribute(element: Element | None, name: str) -> str | None:
    values = {} if element is None else element.attrib
    return next((value for key, value in values.items() if key.rpartition("}")[2] == name), None)


def count_of(element: Element | None, name: str) -> int:
    """Read a span, a level or a number of repeats, each of which is 1 unless it is given."""
    return max(1, whole_number(attribute(element, name), 1))


def whole_number(text: str | None, default: int) -> int:
    digits = (text or "").strip()
    return int(digits) if digits.isdecimal() and len(digits) < 10 else default
