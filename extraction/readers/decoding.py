"""Bytes to text."""

import chardet

from ...core.errors import UnreadableError

# Nothing has written these since Mac OS 9, and chardet takes a short text from Windows for them.
BYGONE = ("mac-cyrillic", "mac-greek", "mac-iceland", "mac-latin2", "mac-turkish")


def decode(content: bytes) -> str:
    """In whatever encoding, and with \\n for every kind of line end."""
    encoding = chardet.detect(content, max_bytes=len(content) + 1, exclude_encodings=BYGONE)["encoding"]
    if encoding is None:
        raise UnreadableError("It is not text, or its encoding cannot be told. Save it as UTF-8.")
    return content.decode(encoding, errors="replace").replace("\r\n", "\n").replace("\r", "\n")
