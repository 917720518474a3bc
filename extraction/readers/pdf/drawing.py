"""What a page draws besides text: ruling lines, shading and curves, in the coordinates of its words."""

import ctypes
from dataclasses import dataclass
from itertools import pairwise
from typing import Any, NamedTuple

import pypdfium2
from pypdfium2 import PdfMatrix, raw

from ....core.tables import PageBox
from .calls import (
    draw_mode,
    fill_colour,
    form_graphics,
    object_at,
    object_bounds,
    page_graphics,
    segment_count,
)

# In points.
THICKEST_RULE = 3.5
SAME_PLACE = 1.6
SIDES_OF_A_BOX = (6, 16)
# More than this is a map or a plot.
MOST_PATHS = 20_000
MOST_SEGMENTS = 2_000

Point = tuple[float, float]


class Rule(NamedTuple):
    at: float  # how far down a horizontal one lies, or how far across a vertical one
    start: float
    end: float

    def covers(self, start: float, end: float) -> bool:
        return self.start <= start + 2 and self.end >= end - 2


class Area(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    def holds(self, x: float, y: float) -> bool:
        return self.left <= x <= self.right and self.top <= y <= self.bottom

    @property
    def centre(self) -> Point:
        return (self.left + self.right) / 2, (self.top + self.bottom) / 2


@dataclass(frozen=True)
class Drawing:
    across: list[Rule]
    down: list[Rule]
    shading_edges: list[Rule]  # the top and bottom of each shaded area
    curves: list[Area]  # and slanted lines: the marks of a chart
    squares: list[Area]  # small and unfilled, as a form's boxes are


def page_drawing(page: pypdfium2.PdfPage, turns: int) -> Drawing:
    """Trace a page's lines and shapes, turned so that text in the direction `turns` is upright."""
    tracer = _Tracer()
    tracer.trace(page_graphics(page), upright(turns))
    edges = [Rule(y, area.left, area.right) for area, _ in tracer.shadings for y in (area.top, area.bottom)]
    return Drawing(
        _joined(tracer.across), _joined(tracer.walls()), _joined(edges), tracer.curves, tracer.squares
    )


def page_box(page: pypdfium2.PdfPage, turns: int, area: Area) -> PageBox:
    """Turn an area into fractions of the page as a viewer shows it."""
    shown = upright(page.get_rotation() // 90)
    left, top, right, bottom = shown.on_rect(*page.get_bbox())
    # Turning upright is a reflection, and so undoes itself.
    box = shown.on_rect(*upright(turns).on_rect(*area))
    width, height = (right - left) or 1, (bottom - top) or 1
    shares = (
        (box[0] - left) / width,
        (box[1] - top) / height,
        (box[2] - left) / width,
        (box[3] - top) / height,
    )
    left, top, right, bottom = (round(min(1, max(0, share)), 4) for share in shares)
    return left, top, right, bottom


def upright(turns: int) -> PdfMatrix:
    cosine, sine = ((1, 0), (0, 1), (-1, 0), (0, -1))[turns]
    return PdfMatrix(cosine, sine, sine, -cosine)


class _Tracer:
    def __init__(self) -> None:
        self.across: list[Rule] = []
        self.curves: list[Area] = []
        self.squares: list[Area] = []
        # Each with the address of its path.
        self.shadings: list[tuple[Area, int]] = []
        self._down: list[tuple[Rule, int]] = []
        self._mode, self._bounds = (ctypes.c_int * 2)(), (ctypes.c_float * 4)()
        self._mode_places = [ctypes.addressof(self._mode) + offset for offset in (0, 4)]
        self._bounds_places = [ctypes.addressof(self._bounds) + offset for offset in (0, 4, 8, 12)]

    def trace(self, graphics: dict[int, int], matrix: PdfMatrix) -> None:
        for each, kind in graphics.items() if len(graphics) <= MOST_PATHS else ():
            if kind == raw.FPDF_PAGEOBJ_PATH:
                self._path(each, matrix)
            elif kind == raw.FPDF_PAGEOBJ_FORM:
                self.trace(form_graphics(each), _matrix_of(object_at(each)).multiply(matrix))

    def _path(self, path: int, matrix: PdfMatrix) -> None:
        count = segment_count(path)
        draw_mode(path, *self._mode_places)
        is_stroked = bool(self._mode[1])
        # Most paths are one filled rectangle, whose bounds say it all.
        if (count in (4, 5) and not is_stroked) or count > MOST_SEGMENTS:
            object_bounds(path, *self._bounds_places)
            left, bottom, right, top = self._bounds[:]
            self._add_fill(path, matrix.on_point(left, top), matrix.on_point(right, bottom))
            return
        pointer = object_at(path)
        for points in _outlines(pointer, count, _matrix_of(pointer).multiply(matrix)):
            self._add_outline(path, points, is_stroked)

    def _add_outline(self, path: int, points: list[Point], is_stroked: bool) -> None:
        xs, ys = zip(*points, strict=True)
        if any(min(abs(a[0] - b[0]), abs(a[1] - b[1])) > THICKEST_RULE for a, b in pairwise(points)):
            self.curves.append(Area(min(xs), min(ys), max(xs), max(ys)))
        elif is_stroked:
            width, height = max(xs) - min(xs), max(ys) - min(ys)
            if len(points) > 3 and abs(width - height) < 1 and SIDES_OF_A_BOX[0] < width < SIDES_OF_A_BOX[1]:
                self.squares.append(Area(min(xs), min(ys), max(xs), max(ys)))
            for start, end in pairwise(points):
                self._add_fill(path, start, end)
        else:
            self._add_fill(path, (min(xs), min(ys)), (max(xs), max(ys)))

    def _add_fill(self, path: int, corner: Point, opposite: Point) -> None:
        (left, top), (right, bottom) = corner, opposite
        if left > right:
            left, right = right, left
        if top > bottom:
            top, bottom = bottom, top
        if right - left > THICKEST_RULE and bottom - top > THICKEST_RULE:
            self.shadings.append((Area(left, top, right, bottom), path))
        elif right - left >= bottom - top:
            self.across.append(Rule((top + bottom) / 2, left, right))
        else:
            self._down.append((Rule((left + right) / 2, top, bottom), path))

    def walls(self) -> list[Rule]:
        """List the vertical lines, without the narrow cells of shaded rows, which look like lines."""
        shaded = {(round(area.top), round(area.bottom)): path for area, path in self.shadings}
        beside = ((rule, path, shaded.get((round(rule.start), round(rule.end)))) for rule, path in self._down)
        return [rule for rule, path, other in beside if not other or _colour_of(other) != _colour_of(path)]


def _matrix_of(page_object: Any) -> PdfMatrix:
    matrix = raw.FS_MATRIX()
    raw.FPDFPageObj_GetMatrix(page_object, matrix)
    return PdfMatrix.from_raw(matrix)


def _colour_of(path: int) -> list[int]:
    parts = (ctypes.c_uint * 4)()
    first = ctypes.addressof(parts)
    fill_colour(path, first, first + 4, first + 8, first + 12)
    return parts[:]


def _outlines(path: Any, count: int, matrix: PdfMatrix) -> list[list[Point]]:
    outlines: list[list[Point]] = []
    x, y = ctypes.c_float(), ctypes.c_float()
    for index in range(count):
        segment = raw.FPDFPath_GetPathSegment(path, index)
        raw.FPDFPathSegment_GetPoint(segment, x, y)
        if not outlines or raw.FPDFPathSegment_GetType(segment) == raw.FPDF_SEGMENT_MOVETO:
            outlines.append([])
        outlines[-1].append(matrix.on_point(x.value, y.value))
    return outlines


def _joined(pieces: list[Rule]) -> list[Rule]:
    """Join the pieces of lines, which are often drawn cell by cell, or dash by dash."""
    levels: list[list[Rule]] = []
    for piece in sorted(pieces):
        if levels and piece.at - levels[-1][0].at <= SAME_PLACE:
            levels[-1].append(piece)
        else:
            levels.append([piece])
    rules: list[Rule] = []
    for level in levels:
        for number, piece in enumerate(sorted(level, key=lambda piece: piece.start)):
            if number and piece.start - rules[-1].end <= SAME_PLACE:
                rules[-1] = Rule(rules[-1].at, rules[-1].start, max(rules[-1].end, piece.end))
            else:
                rules.append(Rule(level[0].at, piece.start, piece.end))
    return [rule for rule in rules if rule.end - rule.start > 1.5 * THICKEST_RULE]
