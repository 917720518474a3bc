"""PowerPoint files. Each slide is a page, with its title as a heading and the speaker's notes at its end."""

import re
from collections.abc import Iterator
from dataclasses import replace
from xml.etree.ElementTree import Element

from ...core.errors import UnreadableError
from .blocks import Block, Link, Reading, Role, hidden_warnings
from .drawings import drawn_text, graphic_blocks
from .lines import paragraph_blocks, squeezed
from .office import Package, attribute, local_name, whole_number
from .slides import Box, in_reading_order

MAIN = "ppt/presentation.xml"
TITLES = {"title", "ctrTitle"}
RUNNING = {"ftr", "hdr", "dt", "sldNum"}
ON, OFF = ("1", "true"), ("0", "false")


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
    width, height = (whole_number(attribute(main[0].find("{*}sldSz"), name), 10**9) for name in ("cx", "cy"))
    blocks, bare, hidden = [], [], []
    for number, id in enumerate(ids, start=1):
        slide = _Slide(package, targets.get(id, ""))
        found = [] if slide.is_hidden else slide.blocks(width, height)
        blocks += [replace(block, page=number) for block in found]
        if slide.is_hidden:
            hidden.append(str(number))
        elif not found and slide.has_pictures:
            bare.append(str(number))
    reading = package.reading(blocks)
    reading.warnings += hidden_warnings("slides", hidden)
    if bare:
        reading.warnings.append(
            f"These slides hold only pictures: {', '.join(bare)}. Save it as a PDF to have them read by OCR."
        )
    return reading


class _Slide:
    def __init__(self, package: Package, name: str) -> None:
        self._package, self._targets, self._parts = package, package.targets(name), package.part(name)
        self.is_hidden = any(part.get("show") in OFF for part in self._parts)
        self.has_pictures = any("/media/" in each for each in self._targets.values())

    def blocks(self, width: int, height: int) -> list[Block]:
        """Read the slide and its notes, without the boxes that are parked beside it."""
        shapes = [shape for part in self._parts for shape in _shapes(part)]
        titles = [shape for shape in shapes if _placeholder(shape) in TITLES]
        running = [shape for shape in shapes if _placeholder(shape) in RUNNING]
        boxes = [self._box(shape) for shape in shapes if shape not in titles + running]
        shown = [box for box in boxes if _overlaps(box.across, width) and _overlaps(box.down, height)]
        notes = [
            shape
            for name in _named(self._targets, "notesSlides")
            for part in self._package.part(name)
            for shape in part.iterfind(".//{*}sp")
            if _placeholder(shape) not in RUNNING
        ]
        return [
            *(block for shape in titles for block in self._within(shape)),
            *in_reading_order(shown),
            *(block for shape in running for block in self._within(shape)),
            *(block for shape in notes for block in _text_blocks(shape, {})),
        ]

    def _box(self, shape: Element) -> Box:
        frames = (each.find(path) for each in self._lineage(shape) for path in ("{*}xfrm", "*/{*}xfrm"))
        frame = next((frame for frame in frames if frame is not None), Element("xfrm"))
        left, top = (_length(frame.find("{*}off"), name) for name in ("x", "y"))
        width, height = (_length(frame.find("{*}ext"), name) for name in ("cx", "cy"))
        return Box(self._within(shape), (left, left + width), (top, top + height))

    def _lineage(self, shape: Element) -> Iterator[Element]:
        """The shape, and then the placeholders of the layout and the master from which it has its place."""
        yield shape
        if (own := shape.find("*/{*}nvPr/{*}ph")) is None:
            return
        for layout in _named(self._targets, "slideLayouts"):
            for other in (each for part in self._package.part(layout) for each in _shapes(part)):
                if attribute(other.find("*/{*}nvPr/{*}ph"), "idx") == own.get("idx", ""):
                    yield other
            for master in _named(self._package.targets(layout), "slideMasters"):
                shapes = (each for part in self._package.part(master) for each in _shapes(part))
                yield from (each for each in shapes if _placeholder(each) == "body")

    def _within(self, shape: Element) -> list[Block]:
        if local_name(shape) == "grpSp":
            return in_reading_order([self._box(each) for each in _shapes(shape)])
        if local_name(shape) == "sp":
            return _text_blocks(shape, self._targets)
        graphics = shape.iterfind(".//{*}graphicData")
        return [block for each in graphics for block in graphic_blocks(each, self._package, self._targets)]


def _named(targets: dict[str | None, str], folder: str) -> list[str]:
    return [name for name in targets.values() if f"/{folder}/" in name]


def _length(element: Element | None, name: str) -> int:
    stated = attribute(element, name) or ""
    return int(stated) if re.fullmatch(r"-?\d{1,15}", stated) else 0


def _overlaps(span: tuple[float, float], length: int) -> bool:
    return span[1] >= 0 and span[0] < length


def _shapes(parent: Element) -> Iterator[Element]:
    """Yield the shapes that are not hidden. A group counts as one."""
    for child in parent:
        if local_name(child) in ("sp", "graphicFrame", "grpSp"):
            if attribute(child.find("*/{*}cNvPr"), "hidden") not in ON:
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
