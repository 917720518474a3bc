"""Bytes to text."""

import chardet

from ...core.errors import UnreadableError

# What programs still write. Given every code page there ever was, chardet takes a short text for a rare one.
IN_USE = frozenset(
    """ascii utf-8 utf-8-sig utf-16 utf-16-le utf-16-be utf-32 utf-32-le utf-32-be
    cp874 cp1250 cp1251 cp1252 cp1253 cp1254 cp1255 cp1256 cp1257 cp1258 cp850 cp866 mac-roman
    iso8859-1 iso8859-2 iso8859-5 iso8859-7 iso8859-15 koi8-r koi8-u
    cp932 shift_jis euc-jp iso-2022-jp gb18030 big5 cp949 euc-kr""".split()  # noqa: SIM905
)
# chardet judges by words, so a few letters and signs cannot tell it "£950" from "Ł950". Another code page
# must beat the commonest by this much confidence, which one word of its own language does. Those of DOS
# are seldom met, and need more.
HEAD_START = {"Windows-1252": 0.012, "cp850": -0.02, "IBM866": -0.02}


def decode(content: bytes) -> str:
    """Decode text in whatever encoding, with one newline for every kind of line end."""
    guesses = chardet.detect_all(
        content,
        ignore_threshold=True,
        max_bytes=len(content) + 1,
        include_encodings=IN_USE,
        prefer_superset=True,
    )
    best = max(guesses, key=lambda guess: guess["confidence"] + HEAD_START.get(guess["encoding"] or "", 0))
    if best["encoding"] is None:
        raise UnreadableError("It is not text, or its encoding cannot be told. Save it as UTF-8.")
    return content.decode(best["encoding"], errors="replace").replace("\r\n", "\n").replace("\r", "\n")
