"""What the styles of an OpenDocument file make of its text: its look, and the numbers of its lists."""

import re
from collections import defaultdict
from xml.etree.ElementTree import Element

from .numbering import Counter, Level
from .office import attribute, count_of, local_name, whole_number
from .runs import Look, look_of

Properties = dict[str, str]  # by name, without the namespace


class Styles:
    def __init__(self, parts: list[Element]) -> None:
        """Of styles with one name, that of the later part counts."""
        found = [each for part in parts for each in part.iterfind("*/*")]
        self._styles = {attribute(each, "name"): each for each in found if local_name(each) == "style"}
        self._lists = {
            attribute(each, "name"): _levels(each) for each in found if local_name(each) == "list-style"
        }
        self._outline = next((_levels(each) for each in found if local_name(each) == "outline-style"), {})
        self._counters: dict[str | None, Counter] = defaultdict(Counter)  # the latest of each style of list
        self._by_id: dict[str | None, Counter] = {}
        self._headings = Counter()
        self._known: dict[str | None, Properties] = {None: {}}

    def of(self, element: Element) -> Properties:
        return self._named(attribute(element, "style-name"))

    def begin_list(self, listed: Element) -> tuple[Counter, dict[int, Level]]:
        name = attribute(listed, "style-name")
        if (earlier := attribute(listed, "continue-list")) in self._by_id and earlier:
            self._counters[name] = self._by_id[earlier]
        elif attribute(listed, "continue-numbering") != "true":
            self._counters[name] = Counter()
        self._by_id[attribute(listed, "id")] = self._counters[name]
        return self._counters[name], self._lists.get(name, {})

    def heading_label(self, heading: Element) -> str:
        if attribute(heading, "is-list-header") == "true" or self.of(heading).get("list-style-name") == "":
            return ""
        return self._headings.label(self._outline, depth_of(heading, "outline-level"), start_of(heading))

    def _named(self, name: str | None) -> Properties:
        if name not in self._known:
            self._known[name] = {}  # ends a circle of parents
            if (style := self._styles.get(name)) is not None:
                own = {
                    key.rpartition("}")[2]: value for each in [style, *style] for key, value in each.items()
                }
                self._known[name] = self._named(attribute(style, "parent-style-name")) | own
        return self._known[name]


def look_in(stated: Properties) -> Look:
    position = stated.get("text-position", "0").partition(" ")[0]
    rise = -1 if position.startswith(("sub", "-")) else bool(re.match("super|0*[1-9]", position))
    return look_of(stated.get("text-line-through-style", "none") != "none", rise)


def is_hidden(stated: Properties) -> bool:
    """Whether a style hides its text, sheet or slide."""
    return stated.get("display") in ("none", "false") or stated.get("visibility") == "hidden"


def start_of(item: Element) -> int | None:
    stated = attribute(item, "start-value")
    return None if stated is None else whole_number(stated, 1)


def depth_of(element: Element, name: str) -> int:
    return min(count_of(element, name), 9) - 1


def _levels(style: Element) -> dict[int, Level]:
    return {depth_of(each, "level"): _level(each) for each in style if attribute(each, "num-format")}


def _level(level: Element) -> Level:
    own = depth_of(level, "level") + 1
    places = ".".join(f"%{at}" for at in range(max(1, own - count_of(level, "display-levels") + 1), own + 1))
    template = f"{attribute(level, 'num-prefix') or ''}{places}{attribute(level, 'num-suffix') or ''}"
    if stated := attribute(level, "num-list-format"):  # LibreOffice's own, as "%1%.%2%"
        template = re.sub(r"(%\d)%", r"\1", stated)
    style = (attribute(level, "num-format") or "").partition(",")[0]
    start = whole_number(attribute(level, "start-value"), 1)
    return Level(template, style, start, is_legal=attribute(level, "is-legal") == "true")
