"""The zip of XML parts that DOCX and XLSX files are."""

import io
import zipfile
import zlib
from xml.etree.ElementTree import Element, ParseError, fromstring

from ...core.errors import UnreadableError
from .blocks import Block, Reading
from .properties import author_blocks, day_of, real_title

LARGEST_UNPACKED = 500_000_000
# Office wraps an encrypted file in its older format, which begins with these bytes.
_OLD_FORMAT = b"\xd0\xcf\x11\xe0"


class Package:
    def __init__(self, content: bytes, kind: str) -> None:
        self._damaged = f"It is not a {kind} file, or it is damaged."
        if content.startswith(_OLD_FORMAT):
            raise UnreadableError(
                f"It has a password, or is in an older format. Save it as a plain {kind} file."
            )
        try:
            self._zip = zipfile.ZipFile(io.BytesIO(content))
        except zipfile.BadZipFile:
            raise UnreadableError(self._damaged) from None
        size = sum(part.file_size for part in self._zip.infolist())
        if size > LARGEST_UNPACKED:
            limit = LARGEST_UNPACKED // 10**6
            raise UnreadableError(f"It unpacks to {size // 10**6} MB, and the limit is {limit} MB. Split it.")

    def parts(self, prefix: str) -> list[Element]:
        """The XML parts whose names start so."""
        names = sorted(name for name in self._zip.namelist() if name.startswith(prefix))
        try:
            return [fromstring(self._zip.read(name)) for name in names]
        except (ParseError, zipfile.BadZipFile, zlib.error):
            raise UnreadableError(self._damaged) from None

    def reading(self, blocks: list[Block]) -> Reading:
        """These blocks, with what the file's properties add."""
        stated = {local_name(each): each.text for part in self.parts("docProps/core.xml") for each in part}
        if blocks:
            blocks = blocks + author_blocks(stated.get("creator"))
        return Reading(blocks, real_title(stated.get("title")), day_of(stated.get("created")))


def local_name(element: Element) -> str:
    """Without the namespace, which Strict files spell differently."""
    return element.tag.rpartition("}")[2]


def attribute(element: Element | None, name: str) -> str | None:
    values = {} if element is None else element.attrib
    return next((value for key, value in values.items() if key.rpartition("}")[2] == name), None)
