"""A stored passage's text, with its sentences, paragraphs and lists."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from ...core.pages import boxes_between, flat, stored_boxes
from ...core.text import shortened

Place = tuple[int, int]  # a start and an end in the text

# An item of a list seldom has more.
SENTENCES_OF_AN_ITEM = 2


@dataclass(frozen=True, eq=False)
class PassageText:
    id: str
    text: str
    page: int | None
    section: str | None
    position: int
    sentence_starts: list[int]
    headings: list[str] = field(default_factory=list, kw_only=True)
    boxes: list[float] | None = field(default=None, kw_only=True)
    box_spans: list[int] | None = field(default=None, kw_only=True)
    model_read: bool = field(default=False, kw_only=True)

    @cached_property
    def sentences(self) -> list[Place]:
        limits = zip(self.sentence_starts, [*self.sentence_starts[1:], len(self.text)], strict=True)
        return [(start, start + len(self.text[start:limit].rstrip())) for start, limit in limits]

    @cached_property
    def lines(self) -> list[list[Place]]:
        """The sentences of each heading, paragraph, item or row."""
        lines: list[list[Place]] = []
        for start, end in self.sentences:
            if lines and self.text[start - 1] != "\n":
                lines[-1].append((start, end))
            else:
                lines.append([(start, end)])
        return lines

    @cached_property
    def lead_ins(self) -> dict[Place, str]:
        """Map each sentence to the one that introduces its list, if any."""
        found, lead_in = {}, ""
        for line in self.lines:
            last = self.text[slice(*line[-1])]
            if len(line) > SENTENCES_OF_AN_ITEM or last.endswith(":"):
                lead_in = ""
            found |= dict.fromkeys(line, lead_in)
            if last.endswith(":"):
                lead_in = last.removesuffix(":")
        return found

    def is_heading(self, line: list[Place]) -> bool:
        return self.text[line[0][0] : line[-1][1]] in (*self.headings, self.section)

    def cited(self, id: str, start: int, end: int) -> dict[str, Any]:
        """Make the row of a new citation in this passage."""
        quote = self.text[start:end]
        citation = {
            "id": id,
            "name": shortened(quote),
            "quote": quote,
            "start": start,
            "end": end,
            "page": self.page,
            "section": self.section,
            "boxes": flat(boxes_between(stored_boxes(self.boxes, self.box_spans), start, end)),
            "model_read": self.model_read,
        }
        return {"passage": self.id, "citation": citation}
