"""Who was at a meeting: the lists of those present and absent, and the speakers of a transcript."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import takewhile, zip_longest

from ..readers.blocks import Role
from ..sentences import Sentence
from .cues import PATTERNS
from .fields import Field

OPENING_SENTENCES = 60
# A whole line, or the words before a colon. Two lines may have been joined, as if one had only wrapped.
_LABEL = re.compile(
    r"(?:^(?:\d+[.)] )?|(?<= ))"
    r"((?:(?<![^.)] )[^\W\d][\w ]{2,39}?(?=:|$)|[A-Z][a-z]+(?: [a-z]+){0,2}(?=:))):?\s*"
)
_SPEAKER = re.compile(
    r"(?:\[?\d\d?:[\d:]+\]? )?(?P<name>[^\W\da-z][^:(\[\n]{1,40}?)(?: \([^()\d]*\))?"
    r"(?P<time> [(\[][^()]*\d:\d\d[^()]*[)\]])?: "
)


def attendance(sentences: list[Sentence]) -> Iterator[Field]:
    """Yield a field for each line of a list of those present, after its label or beneath it."""
    for position, sentence in enumerate(sentences[:OPENING_SENTENCES]):
        labels = list(_LABEL.finditer(sentence.text))
        for label, following in zip_longest(labels, labels[1:]):
            name = _list_name(label[1])
            end = following.start() if following else len(sentence.text)
            if name and label.end() < end:
                yield Field(name, sentence, label.end(), end)
            elif name and not following:
                yield from (_entry(name, line) for line in takewhile(_is_listed, sentences[position + 1 :]))


def speakers(sentences: list[Sentence]) -> list[Field]:
    """Find the speakers. Without times, a few labels must take turns through most of the text."""
    openings = [each for each in sentences if each.span.start == 0 and each.block.role is not Role.HEADING]
    turns = [(each, label) for each in openings if (label := _SPEAKER.match(each.text))]
    uses = Counter(label["name"] for _, label in turns)
    people = {
        label["name"]
        for each, label in turns
        if each.span[0].ent_type_ == "PERSON" or (" " in label["name"] and label["name"].istitle())
    }
    spoken = sum(each.block.text.endswith((".", "?", "!")) for each, _ in turns)
    is_dialogue = len(people) > 1 and 2 * spoken > len(openings) and len(turns) >= 1.5 * len(uses)
    return [
        Field("speaker", each, *label.span("name"))
        for each, label in turns
        if each.block.role is not Role.ROW
        and (label["time"] or (is_dialogue and (label["name"] in people or uses[label["name"]] > 1)))
    ]


def _list_name(label: str) -> str | None:
    return next((name for name in ("absent", "present") if PATTERNS[name].fullmatch(label)), None)


def _is_listed(line: Sentence) -> bool:
    if line.block.role is Role.ROW:
        return True
    label = _LABEL.match(line.text)
    is_labelled = label and (":" in label[0] or _list_name(label[1]))
    is_prose = line.text.endswith(".") and any(token.pos_ in ("VERB", "AUX") for token in line.span)
    return line.block.role is Role.PARAGRAPH and not (is_labelled or is_prose or line.text[0].isdigit())


def _entry(name: str, line: Sentence) -> Field:
    if not line.block.cells:
        return Field(name, line, 0, len(line.text))
    first = line.block.cells[0]
    return Field(name, line, first.start - line.span.start_char, first.end - line.span.start_char)
