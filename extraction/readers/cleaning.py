"""Text as it is stored: no control characters, ligatures or broken lines."""

import re
import unicodedata

_INVISIBLE = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x9f\xad\u200b\ufeff\ufffe\uffff\ud800-\udfff]")
_LIGATURE = re.compile("[\ufb00-\ufb06]")
_WRAP_AFTER_HYPHEN = re.compile(r"(?<=\w-)\n(?!(?:and|or|to)\b)(?=\w)")
_UNSPACED_SCRIPT = "[\u3000-\u30ff\u4e00-\u9fff\uff00-\uff60]"
_WRAP_WITHOUT_SPACE = re.compile(f"(?<={_UNSPACED_SCRIPT})\n(?={_UNSPACED_SCRIPT})")


def printable(text: str) -> str:
    return _LIGATURE.sub(lambda match: unicodedata.normalize("NFKC", match[0]), _INVISIBLE.sub("", text))


def one_line(text: str) -> str:
    return " ".join(printable(text).split())


def tidy_lines(text: str) -> str:
    """Keeps the line breaks, and drops empty lines."""
    lines = (one_line(line) for line in text.splitlines())
    return "\n".join(line for line in lines if line)


def unwrapped(lines: list[str]) -> str:
    text = "\n".join(line.strip() for line in lines)
    return one_line(_WRAP_WITHOUT_SPACE.sub("", _WRAP_AFTER_HYPHEN.sub("", text)))
