"""Transcripts and subtitles, as WebVTT or SubRip."""

import html
import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, replace

from ...core.errors import UnreadableError
from .blocks import Reading
from .conversations import turn_blocks
from .decoding import decode
from .lines import squeezed

# In characters. A longer speech gets a new paragraph, with its time, at a sentence's end or at twice this.
LONG_TURN = 500
_TIMING = re.compile(r"^ *(?:(\d{1,3}):)?(\d\d?:\d\d)(?:[.,]\d+)? *--> .*\n?", re.MULTILINE)
_VOICE = re.compile(r"<v(?:\.[\w.-]+)?[ \t]([^>]*)>")
# Zoom types the name before the words: "Ana Ruiz: ", "[Speaker 1]: ".
_TYPED_NAME = re.compile(r"(?:- |>> )?\[?((?:[^\W\da-z][\w.'’-]*)(?:,? [\w.'’()/-]+){0,4}?)\]?: ")
_MARKUP = re.compile(r"</?[A-Za-z][^<>]*>|<[\d:.]+>|\{\\[^}]*\}")


@dataclass(frozen=True)
class _Cue:
    speaker: str
    time: str
    text: str


def read(content: bytes, password: str | None) -> Reading:
    text = unicodedata.normalize("NFC", decode(content))  # or an accent would end a speaker's name
    if not _TIMING.search(text):
        raise UnreadableError(
            'It is not a transcript: it has no line of times such as "00:01.000 --> 00:04.000".'
        )
    turns: list[_Cue] = []
    for cue in _cues(text):
        if turns and _goes_on(turns[-1], cue):
            turns[-1] = replace(turns[-1], text=f"{turns[-1].text} {cue.text}")
        else:
            turns.append(replace(cue, speaker=cue.speaker or (turns[-1].speaker if turns else "")))
    return Reading([block for turn in turns for block in turn_blocks(turn.speaker, turn.time, turn.text)])


def _cues(text: str) -> Iterator[_Cue]:
    last: list[str] = []
    for timing, body in _bodies(text):
        time = f"{int(timing[1] or 0):02}:{timing[2]:0>5}"
        # Captions that roll up show the last line again above the new one.
        lines = [line for line in body.split("\n") if _plain(line)]
        is_rolling = (
            last and lines and _plain(lines[0]) == _plain(last[-1]) and len(_plain(lines[0]).split()) > 2
        )
        last = lines
        first, *voiced = _VOICE.split("\n".join(lines[1:] if is_rolling else lines))
        if words := _plain(first):
            name = _TYPED_NAME.match(words)
            is_name = name and not name[1].split()[-1].islower()
            yield _Cue(name[1], time, words[name.end() :]) if name and is_name else _Cue("", time, words)
        for speaker, words in zip(voiced[::2], voiced[1::2], strict=True):
            yield _Cue(_plain(speaker), time, _plain(words))


def _bodies(text: str) -> Iterator[tuple[re.Match[str], str]]:
    """Yield each cue's times and text. A chunk without times is a header, a note or a style."""
    for chunk in re.split(r"\n\n+", text):
        timings = list(_TIMING.finditer(chunk))
        for timing, following in zip(timings, [*timings[1:], None], strict=False):
            body = chunk[timing.end() : following and following.start()]
            yield timing, re.sub(r"\n\d+\n$", "", body)


def _plain(text: str) -> str:
    return squeezed(html.unescape(_MARKUP.sub("", text)))


def _goes_on(turn: _Cue, cue: _Cue) -> bool:
    longest = LONG_TURN if turn.text.endswith((".", "?", "!")) else 2 * LONG_TURN
    return cue.speaker in ("", turn.speaker) and len(turn.text) < longest
