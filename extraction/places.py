"""Gives each passage its boxes on the page, and says whether a model read it from a picture."""

from collections import defaultdict
from dataclasses import replace

from ..core.extraction import Passage
from ..core.pages import WHOLE_PAGE, SentenceBox
from .readers.blocks import Reading
from .readers.tickboxes import without_boxes
from .sentences import Sentence


def placed(passages: list[Passage], sentences: list[Sentence], reading: Reading) -> tuple[Passage, ...]:
    """Give passages their boxes. A sentence that is not in its page's text gets the whole page."""
    if reading.locate is None:
        return tuple(passages)
    by_page: dict[int, list[Sentence]] = defaultdict(list)
    for sentence in sentences:
        if sentence.block.page:
            by_page[sentence.block.page].append(sentence)
    found = reading.locate({page: list(map(_printed, on_it)) for page, on_it in by_page.items()})
    boxes: dict[int, list[SentenceBox]] = defaultdict(list)
    for page, on_it in by_page.items():
        for sentence, lines in zip(on_it, found[page], strict=True):
            start, end = sentence.start, sentence.start + len(sentence.text)
            boxes[sentence.passage] += [SentenceBox(start, end, box) for box in lines or [WHOLE_PAGE]]
    model_read = {sentence.passage for sentence in sentences if sentence.block.model_read}
    return tuple(
        replace(passage, boxes=tuple(boxes[number]), model_read=number in model_read)
        for number, passage in enumerate(passages)
    )


def _printed(sentence: Sentence) -> list[str]:
    """List what is printed of a sentence: of a row only the values, since its headers stand elsewhere."""
    block = sentence.block
    if not block.is_printed:
        return []
    return [block.text[cell.start : cell.end] for cell in block.cells] or [without_boxes(sentence.text)]
