"""Puts what Gemini read on a page among the blocks of the other pages."""

from collections.abc import Mapping
from dataclasses import replace

from ...core.pages import Transcript
from .blocks import Block, Role
from .markdown import markdown_blocks


def with_transcripts(blocks: list[Block], transcripts: Mapping[int, Transcript]) -> list[Block]:
    """Add what Gemini has read to the blocks."""
    # Charts come last, each under a heading, so that no passage mixes a model's words with the author's.
    if not transcripts:
        return blocks
    paged = [block for block in blocks if block.page]
    charts: list[Block] = []
    for page, transcript in sorted(transcripts.items()):
        paged += _read_on(page, markdown_blocks(transcript.text))
        for chart in transcript.charts:
            charts += _read_on(page, [Block(f"Chart on page {page}", Role.HEADING), *markdown_blocks(chart)])
    paged.sort(key=lambda block: block.page or 0)
    return [*paged, *charts, *(block for block in blocks if not block.page)]


def _read_on(page: int, blocks: list[Block]) -> list[Block]:
    return [replace(block, page=page, model_read=True, is_printed=False) for block in blocks]
