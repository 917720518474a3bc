"""What every reader gives: a document's text as blocks, in reading order."""

import datetime
from collections.abc import Callable
from dataclasses import dataclass, field
from enum import Enum, auto

from ...core.extraction import Threading
from ...core.tables import Grid, PageBox


class Role(Enum):
    PARAGRAPH = auto()  # also a list item or a footnote; lines that only wrapped are joined by a space
    HEADING = auto()
    FIELD = auto()  # "Name: value", from a mail header, front matter or the file's properties
    ROW = auto()  # of a table
    CODE = auto()
    FURNITURE = auto()  # searchable, but no evidence: running heads, page numbers, quoted replies


@dataclass(frozen=True)
class Cell:
    """A cell of a ROW block, whose value is `block.text[start:end]`."""

    header: str  # all its rows: "Three Months Ended July 1, 2023"; empty if its column has none
    start: int
    end: int
    scale: float = 1.0  # 1e6 for a figure of a table "in millions", unless it is a percentage or per share
    place: tuple[int, int] = (0, 0)  # its row and column in `Block.table`
    is_count: bool = False  # a count, a year or a code in a table of money: "Sites" beside "Revenue"


@dataclass(frozen=True)
class Link:
    target: str
    text: str = ""  # the words that bear it


@dataclass(frozen=True)
class Block:
    text: str
    role: Role = Role.PARAGRAPH
    page: int | None = None
    level: int = 1  # of a heading
    cells: tuple[Cell, ...] = ()
    group: str = ""  # the label above a ROW: "Net sales" for "Products"; its text starts with it
    table: Grid | None = field(default=None, compare=False, repr=False)  # of a ROW
    element: str | None = None  # "Table 3"
    links: tuple[Link, ...] = ()  # hyperlinks, whose address is not in the text
    model_read: bool = False  # from a picture, by OCR or Gemini
    is_printed: bool = True  # False for Gemini's words, which cannot be looked for in the page's text
    is_signature: bool = False  # FURNITURE beneath a mail, in which its sender says who they are


@dataclass
class Reading:
    blocks: list[Block]
    title: str | None = None  # where the format states one
    created: datetime.date | None = None  # from the file's properties; a date in the text is better
    is_email: bool = False
    threading: Threading | None = None
    warnings: list[str] = field(default_factory=list)
    # For each of a page's texts, given as its pieces, the boxes of its lines. Only a PDF or picture has it.
    locate: Callable[[dict[int, list[list[str]]]], dict[int, list[list[PageBox]]]] | None = None


def hidden_warnings(kind: str, names: list[str]) -> list[str]:
    return [f"Hidden {kind} were left out: {', '.join(names)}. To have one read, unhide it."] if names else []
