"""What reading documents is likely to take, before any call is made."""

import math
from collections.abc import Sequence

from ...providers.llm.messages import CHARACTERS_A_TOKEN
from ...providers.llm.structured import Batch
from ...providers.prices import Usage
from .replies import ReadPassage

# The reply is longer than the text, and must fit the limit on output with room to spare.
CHARACTERS_A_CALL = 7000
# Assumed, not measured on Gemini itself.
INPUT_FOR_A_TOKEN_OF_TEXT = 1.25
OUTPUT_FOR_A_TOKEN_OF_TEXT = 3
THINKING_A_CALL = 300


def calls_for(characters: int) -> int:
    return math.ceil(characters / CHARACTERS_A_CALL)


def likely_use(lengths: Sequence[int]) -> tuple[int, Usage]:
    """The calls and the tokens for documents of these numbers of characters."""
    calls = sum(map(calls_for, lengths))
    text = sum(lengths) / CHARACTERS_A_TOKEN
    instructions = len(Batch("extract", ReadPassage, {}, {}).request([]).text) / CHARACTERS_A_TOKEN
    return calls, Usage(
        input_tokens=round(calls * instructions + text * INPUT_FOR_A_TOKEN_OF_TEXT),
        output_tokens=round(calls * THINKING_A_CALL + text * OUTPUT_FOR_A_TOKEN_OF_TEXT),
    )
