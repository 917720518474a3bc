"""Running heads, feet and page numbers."""

import re
from collections import Counter

from .lines import Line

_PAGE_NUMBER = re.compile(
    r"[-– ]*(page )?(\d{1,4}|[ivx]{1,5}|[a-z]-\d+)( ?(of|/) ?\d+)?[-–. ]*", re.IGNORECASE
)
EDGE_LINES = 2


def furniture(pages: list[list[Line]]) -> list[set[int]]:
    """For each page, the indexes of the lines at its edge that are a number or recur on many pages."""
    edges = [{index: _signature(lines[index]) for index in _edge(lines)} for lines in pages]
    counts = Counter(signature for edge in edges for signature in set(edge.values()))
    needed = max(2, min(len(pages) * 0.4, 12))
    found: list[set[int]] = []
    for lines, edge in zip(pages, edges, strict=True):
        recurring = {index for index, signature in edge.items() if counts[signature] >= needed}
        found.append(recurring | {index for index in edge if _PAGE_NUMBER.fullmatch(lines[index].text)})
    return found


def _edge(lines: list[Line]) -> set[int]:
    downward = sorted(range(len(lines)), key=lambda index: lines[index].y)
    return _set_apart(lines, downward) | _set_apart(lines, downward[::-1])


def _set_apart(lines: list[Line], inward: list[int]) -> set[int]:
    """The outermost lines, if a space parts them from the body."""
    for count in range(min(EDGE_LINES, len(inward) - 1), 0, -1):
        outer, inner = lines[inward[count - 1]], lines[inward[count]]
        if abs(outer.y - inner.y) > outer.size * 1.7:
            return set(inward[:count])
    return set()


def _signature(line: Line) -> tuple[str, int]:
    """Only a number at either end may vary: any other is content."""
    return re.sub(r"^\d+|\d+( of \d+)?$", "#", line.text), round(line.y / 20)
