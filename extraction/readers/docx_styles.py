"""What a Word file's styles and lists make of a paragraph or a run: its look, its level and its number."""

import re
from collections import defaultdict
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from .numbering import Counter, Level
from .office import Package, attribute, local_name, whole_number
from .runs import Look, look_of

NUMBER_STYLES = {
    "lowerLetter": "a",
    "upperLetter": "A",
    "lowerRoman": "i",
    "upperRoman": "I",
    "decimalZero": "01",
}
RISES = {"superscript": 1, "subscript": -1}
LEAST_RISE = 6  # in half points; less only lines text up

Properties = dict[str, Element]  # by name


class Styles:
    def __init__(self, package: Package) -> None:
        styles = [style for part in package.parts("word/styles.xml") for style in part.findall("{*}style")]
        self._styles = {attribute(style, "styleId"): style for style in styles}
        self._inherited: dict[str | None, Properties] = {None: {}}

    def chain(self, id: str | None) -> Iterator[Element]:
        """The style, and those that it is based on."""
        seen: set[str | None] = {None}
        while id not in seen and id in self._styles:
            seen.add(id)
            yield self._styles[id]
            id = value_of(self._styles[id], "basedOn")

    def of_run(self, run: Element, paragraph_style: str | None) -> Properties:
        own = {local_name(each): each for each in run.iterfind("{*}rPr/*")}
        return self._of_style(paragraph_style) | self._of_style(attribute(own.get("rStyle"), "val")) | own

    def heading_level(self, id: str | None) -> int | None:
        name = next((value_of(style, "name") for style in self.chain(id)), None) or ""
        heading = re.fullmatch(r"title|heading (\d)", name.lower())
        return heading and int(heading[1] or 1)

    def _of_style(self, id: str | None) -> Properties:
        if id not in self._inherited:
            stated = (each for style in list(self.chain(id))[::-1] for each in style.iterfind("{*}rPr/*"))
            self._inherited[id] = {local_name(each): each for each in stated}
        return self._inherited[id]


class Numbers:
    """Counts the numbered paragraphs, which must come in their order."""

    def __init__(self, package: Package, styles: Styles) -> None:
        parts = package.parts("word/numbering.xml")
        self._styles = styles
        self._lists = {attribute(each, "numId"): each for part in parts for each in part.iterfind("{*}num")}
        self._definitions = {
            attribute(each, "abstractNumId"): each
            for part in parts
            for each in part.iterfind("{*}abstractNum")
        }
        self._counters: dict[Element, Counter] = defaultdict(
            Counter
        )  # lists of one definition count together
        self._levels: dict[Element, dict[int, Level]] = {}
        self._begun: set[tuple[Element, int]] = set()

    def label(self, paragraph: Element) -> str:
        style = value_of(paragraph, "pPr/{*}pStyle")
        holders = [paragraph, *self._styles.chain(style)]
        id, stated = (_first_value(holders, f"pPr/{{*}}numPr/{{*}}{name}") for name in ("numId", "ilvl"))
        numbered = self._lists.get(id)
        definition = None if numbered is None else self._definition(numbered)
        if numbered is None or definition is None:
            return ""
        tied = (_depth(level) for level in definition if style and value_of(level, "pStyle") == style)
        depth = min(whole_number(stated, next(tied, 0)), 8)
        if numbered not in self._levels:
            levels = [*definition.iterfind("{*}lvl"), *numbered.iterfind("{*}lvlOverride/{*}lvl")]
            self._levels[numbered] = {_depth(level): _level(level) for level in levels}
        return self._counters[definition].label(self._levels[numbered], depth, self._restart(numbered, depth))

    def _definition(self, numbered: Element) -> Element | None:
        definition = self._definitions.get(value_of(numbered, "abstractNumId"))
        link = None if definition is None else value_of(definition, "numStyleLink")
        linked = (each for each in self._definitions.values() if link and value_of(each, "styleLink") == link)
        return next(linked, definition)

    def _restart(self, numbered: Element, depth: int) -> int | None:
        """Give the number at which a list begins its count anew, if this is its first item."""
        if (numbered, depth) in self._begun:
            return None
        self._begun.add((numbered, depth))
        overrides = [each for each in numbered.iterfind("{*}lvlOverride") if _depth(each) == depth]
        start = _first_value(overrides, "startOverride")
        return None if start is None else whole_number(start, 1)


def look_of_run(stated: Properties) -> Look:
    position = whole_number(attribute(stated.get("position"), "val"), 0)
    rise = RISES.get(attribute(stated.get("vertAlign"), "val") or "", position >= LEAST_RISE)
    return look_of(is_on(stated.get("strike")) or is_on(stated.get("dstrike")), rise)


def is_on(switch: Element | None) -> bool:
    return switch is not None and attribute(switch, "val") not in ("0", "false", "off")


def value_of(parent: Element, path: str) -> str | None:
    return attribute(parent.find(f"{{*}}{path}"), "val")


def _first_value(parents: list[Element], path: str) -> str | None:
    return next(filter(None, (value_of(parent, path) for parent in parents)), None)


def _depth(level: Element) -> int:
    return whole_number(attribute(level, "ilvl"), 0)


def _level(level: Element) -> Level:
    style = attribute(level.find(".//{*}numFmt"), "val") or ""
    template = value_of(level, "lvlText") or ""
    return Level(
        "" if style == "bullet" else re.sub(r"%\d", "", template) if style == "none" else template,
        NUMBER_STYLES.get(style, "1"),
        whole_number(value_of(level, "start"), 1),
        is_legal=is_on(level.find("{*}isLgl")),
        restarts=value_of(level, "lvlRestart") != "0",
    )
