"""PowerPoint files. Each slide is a page, with its title as a heading and the speaker's notes at its end."""

from collections.abc import Iterator
from dataclasses import replace
from xml.etree.ElementTree import Element

from ...core.errors import UnreadableError
from .blocks import Block, Link, Reading, Role
from .drawings import drawn_text, graphic_blocks
from .lines import paragraph_blocks, squeezed
from .office import Package, attribute, local_name

MAIN = "ppt/presentation.xml"
TITLES = {"title", "ctrTitle"}
RUNNING = {"ftr", "hdr", "dt", "sldNum"}


def read(content: bytes, password: str | None) -> Reading:
    package = Package(content, "PPTX")
    main = package.part(MAIN)
    if not main:
        raise UnreadableError("It is not a PPTX file: it has no presentation in it.")
    targets = package.targets(MAIN)
    # A slide has a plain id too, and the one that leads to its part has a namespace.
    ids = [
        id for slide in main[0].iterfind("{*}sldIdLst/*") for key, id in slide.items() if key.endswith("}id")
    ]
    blocks, bare = [], []
    for number, id in enumerate(ids, start=1):
        found = list(_slide(package, targets.get(id, "")))
        blocks += [replace(block, page=number) for block in found]
        if not found and any("/media/" in each for each in package.targets(targets.get(id, "")).values()):
            bare.append(str(number))
    reading = package.reading(blocks)
    if bare:
        reading.warnings.append(
            f"These slides hold only pictures: {', '.join(bare)}. Save it as a PDF to have them read by OCR."
        )
    return reading


def _slide(package: Package, name: str) -> Iterator[Block]:
    targets = package.targets(name)
    shapes = [shape for part in package.part(name) for shape in _shapes(part)]
    for shape in sorted(shapes, key=lambda shape: _placeholder(shape) not in TITLES):
        for graphic in shape.iterfind(".//{*}graphicData"):
            yield from graphic_blocks(graphic, package, targets)
        if local_name(shape) == "sp":
            yield from _text_blocks(shape, targets)
    for notes in (
        part for each in targets.values() if "/notesSlides/" in each for part in package.part(each)
    ):
        for shape in _shapes(notes):
            yield from _text_blocks(shape, {}) if _placeholder(shape) not in RUNNING else ()


def _shapes(parent: Element) -> Iterator[Element]:
    """In the order in which a screen reader speaks them, also those within groups."""
    for child in parent:
        if local_name(child) in ("sp", "graphicFrame"):
            yield child
        elif local_name(child) != "Fallback":
            yield from _shapes(child)


def _placeholder(shape: Element) -> str | None:
    return attribute(shape.find("*/{*}nvPr/{*}ph"), "type")


def _text_blocks(shape: Element, targets: dict[str | None, str]) -> list[Block]:
    kind, texts = _placeholder(shape), drawn_text(shape)
    if kind in TITLES or kind in RUNNING:
        text = squeezed(" ".join(texts))
        return [Block(text, Role.HEADING if kind in TITLES else Role.FURNITURE)] if text else []
    links = (targets.get(attribute(link, "id")) for link in shape.iterfind(".//{*}hlinkClick"))
    addresses = tuple(Link(link) for link in links if link and "://" in link)
    return [block for n, text in enumerate(texts) for block in paragraph_blocks(text, () if n else addresses)]
