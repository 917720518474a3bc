"""The zip archives of XML that Office and OpenDocument files are."""

import posixpath
from io import BytesIO
from zipfile import ZipFile

from lxml import etree

from ...core.errors import UnreadableError
from .blocks import Block, Reading
from .fields import author_property, property_date, stated_title, trusted_title

Element = etree._Element

LARGEST_UNPACKED_MB = 500
_COMPOUND_FILE = b"\xd0\xcf\x11\xe0"


def open_archive(content: bytes) -> ZipFile:
    if content.startswith(_COMPOUND_FILE):
        raise UnreadableError(
            "It is protected by a password, or in an older format than its name says. "
            "Save a copy without a password, in the current format."
        )
    archive = ZipFile(BytesIO(content))
    if sum(member.file_size for member in archive.infolist()) > LARGEST_UNPACKED_MB * 2**20:
        raise UnreadableError(
            f"It unpacks to more than {LARGEST_UNPACKED_MB} MB. Split it into smaller files."
        )
    return archive


def xml_part(archive: ZipFile, name: str) -> Element:
    """An empty element if the part is absent."""
    if name not in archive.NameToInfo:
        return etree.Element("absent")
    parser = etree.XMLParser(resolve_entities=False, remove_comments=True, remove_pis=True)
    return etree.fromstring(archive.read(name), parser)


def tag(element: Element) -> str:
    """Without the namespace, which differs between Strict and Transitional files."""
    return str(element.tag).rpartition("}")[2]


def attribute(element: Element | None, name: str) -> str:
    """The value of an attribute in any namespace."""
    pairs = [] if element is None else element.items()
    return next((value for key, value in pairs if key.endswith("}" + name)), "")


def relationships(archive: ZipFile, part: str) -> dict[str, str]:
    """The parts and addresses that a part refers to, by id."""
    folder, name = posixpath.split(part)
    targets: dict[str, str] = {}
    for link in xml_part(archive, posixpath.join(folder, "_rels", f"{name}.rels")):
        target = link.get("Target", "")
        if link.get("TargetMode") != "External":
            target = posixpath.normpath(posixpath.join(folder, target)).lstrip("/")
        targets[link.get("Id", "")] = target
    return targets


def with_properties(archive: ZipFile, blocks: list[Block], title: str | None = None) -> Reading:
    properties = xml_part(archive, "meta.xml" if "meta.xml" in archive.NameToInfo else "docProps/core.xml")
    values = {tag(element): element.text for element in properties.iter()}
    author = author_property(values.get("initial-creator") or values.get("creator")) if blocks else []
    created = property_date(values.get("created") or values.get("creation-date"))
    return Reading(
        blocks + author, title or trusted_title(values.get("title")) or stated_title(blocks), created
    )
