"""Sets the values and the boxes of a form among the lines of its page, each with its label."""

import re
from dataclasses import replace

from .annotations import Filled
from .drawing import Area, Drawing
from .lines import Line, Word

BOXES = ("☐", "☒", "☑")
# What a tick is in ZapfDingbats, where it has no map, and in other fonts.
_TICK = re.compile("[xX✓✔✗✘×√48]")
USUAL_SIZE = 10.0
# In multiples of the type's size.
FARTHEST_BOX, FARTHEST_LABEL_ABOVE = 3.0, 1.6


def with_drawn_boxes(lines: list[Line], drawing: Drawing) -> list[Line]:
    """Read a printed form's squares as boxes, which are ticked if something is drawn or typed in them."""
    for square in dict.fromkeys(drawing.squares):
        inside = [word for line in lines for word in line.words if _lies_in(word, square)]
        beside = [
            line
            for line in lines
            if _is_level(line, square) and _gap(line, square) < FARTHEST_BOX * line.size
        ]
        if not beside or not all(_TICK.fullmatch(word.text) for word in inside):
            continue
        is_crossed = any(
            square.holds(*curve.centre) and curve.right - curve.left < 30 for curve in drawing.curves
        )
        lines = _with_field(_without(lines, inside), Filled(square, BOXES[bool(inside) or is_crossed]), [])
    return lines


def with_fields(lines: list[Line], fields: list[Filled]) -> list[Line]:
    for field in sorted(fields, key=lambda field: (round(field.area.top), field.area.left)):
        printed = [word for line in lines for word in line.words if _lies_in(word, field.area)]
        if field.text and field.text != " ".join(word.text for word in printed):
            blanks = [word for word in printed if not word.text.strip("_.…☐□")]
            lines = _with_field(_without(lines, blanks), field, fields)
    return lines


def _with_field(lines: list[Line], field: Filled, others: list[Filled]) -> list[Line]:
    area, is_box = field.area, field.text in BOXES
    level = [line for line in lines if _is_level(line, area) and (is_box or line.left < area.left)]
    beside = min(level, key=lambda line: _gap(line, area), default=None)
    above = None if is_box or _is_in_a_column(field, others) else _label_above(lines, area)
    if above and not (beside and _ends_in_a_label(beside, area, others)):
        return _under_its_label(lines, above, field)
    if beside:
        return [_with_value(line, field) if line is beside else line for line in lines]
    if not field.name:
        return lines
    word = Word(field.text, area.left, area.right, area.centre[1] + 0.3 * USUAL_SIZE, USUAL_SIZE, False)
    word = word if _is_in_a_column(field, others) else replace(word, text=f"{field.name}: {field.text}")
    at = max((at + 1 for at, line in enumerate(lines) if line.baseline < word.baseline), default=0)
    return [*lines[:at], Line((word,)), *lines[at:]]


def _with_value(line: Line, field: Filled) -> Line:
    area = field.area
    right = min(area.right, area.left + 0.5 * line.size * len(field.text))
    value = Word(field.text, area.left, right, line.baseline, line.size, False, line.words[0].turns)
    words = [replace(word, text=word.text.rstrip("_") or word.text) for word in line.words]
    before = [word for word in words if word.left < area.left]
    after = words[len(before) :]
    # With no gap after "Name:", or before a box's words, the line is not taken for a table's row.
    if before and before[-1].text.endswith((":", "?")):
        before[-1].right = area.left
    if after and (field.text in BOXES or after[0].left - area.right < line.size) and len(line.parts) <= 2:
        value.right = after[0].left if after[0].left - area.right < FARTHEST_BOX * line.size else right
    return Line((*before, value, *after))


def _under_its_label(lines: list[Line], label: Line, field: Filled) -> list[Line]:
    """The label leaves its line, which may hold those of other fields too, and takes its value along."""
    last = label.words[-1]
    named = last.text if last.text.endswith((":", "?")) else f"{last.text}:"
    value = replace(last, text=field.text, left=last.right, is_bold=False, start=-1)
    joined = Line((*label.words[:-1], replace(last, text=named), value))
    at = next(at for at, line in enumerate(lines) if last in line.words)
    return [*lines[:at], joined, *_without(lines[at:], list(label.words))]


def _label_above(lines: list[Line], area: Area) -> Line | None:
    """Find the label that stands just above a field, or in its top corner."""
    parts = [
        part
        for line in lines
        if -1.2 * line.size < area.top - line.baseline < FARTHEST_LABEL_ABOVE * line.size
        and line.baseline < area.centre[1]
        for part in line.parts
        if abs(part.left - area.left) < 2 * part.size and all(word.start >= 0 for word in part.words)
    ]
    return max(parts, key=lambda part: part.baseline, default=None)


def _ends_in_a_label(line: Line, area: Area, others: list[Filled]) -> bool:
    """Whether the last word before the field is printed, and not another field's value."""
    last = [word for word in line.words if word.left < area.left][-1]
    return last.start >= 0 and not any(_lies_in(last, other.area) for other in others)


def _is_in_a_column(field: Filled, others: list[Filled]) -> bool:
    """Whether another field stands right above or beneath it, which makes it a table's cell."""
    area = field.area
    return any(
        abs(other.area.left - area.left) < 2
        and min(abs(other.area.top - area.bottom), abs(area.top - other.area.bottom)) < 6
        for other in others
        if other is not field
    )


def _is_level(line: Line, area: Area) -> bool:
    return area.top < line.baseline - 0.3 * line.size < area.bottom


def _gap(line: Line, area: Area) -> float:
    return min(max(word.left - area.right, area.left - word.right) for word in line.words)


def _lies_in(word: Word, area: Area) -> bool:
    return area.holds((word.left + word.right) / 2, word.baseline - 0.3 * word.size)


def _without(lines: list[Line], gone: list[Word]) -> list[Line]:
    if not gone:
        return lines
    rests = (tuple(word for word in line.words if word not in gone) for line in lines)
    return [Line(words) for words in rests if words]
