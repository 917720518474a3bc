"""What RTF keeps in groups that are not text: the state of a form's field, a symbol, and an equation.

Each function takes the file, and the place just after the control word that opens the group.
"""

import re
from xml.etree.ElementTree import Element, SubElement

from .equations import linear
from .runs import in_font
from .tickboxes import box

LONGEST_FORM_FIELD = 5000
NO_RESULT = b"25"
_SYMBOL = re.compile(rb'(?:[\s{]|\\[a-z]+\d*)*SYMBOL (\d{1,3}) \\\\f "([\w ]+)"')
_ESCAPE = re.compile(rb"\\'([\da-fA-F]{2})|\\u(-?\d{1,5}) ?(?:\\'..|[^\\])?|\\[a-zA-Z]+-?\d* ?|\\\*|[\r\n]")
_PIECE = re.compile(rb"\{(?:\\\*)?(?:\\m(?P<name>[a-zA-Z]+) ?)?|\}|(?:\\.|[^\\{}])+", re.DOTALL)


def filled(content: bytes, start: int) -> str:
    """What a box or a list shows. A text field has its value in the text."""
    stated = content[start : start + LONGEST_FORM_FIELD].partition(b"\\fldrslt")[0]
    numbers = dict(re.findall(rb"\\ff(type|res|defres)(\d{1,3})", stated)[::-1])
    result = numbers.get(b"res", NO_RESULT)
    chosen = int(numbers.get(b"defres", 0) if result == NO_RESULT else result)
    if numbers.get(b"type") == b"1":
        return box(chosen == 1)
    return "".join(map(_text, re.findall(rb"\\ffl ([^{}]*)", stated)[chosen : chosen + 1]))


def symbol(content: bytes, start: int) -> str:
    """Empty if the field is no symbol."""
    found = _SYMBOL.match(content, start)
    return in_font(chr(int(found[1])), found[2].decode()) if found else ""


def equation(content: bytes, start: int) -> str:
    """Read an equation as one line. Its groups have the names of the elements in a DOCX file."""
    root = Element("oMath")
    within = [root]
    for piece in _PIECE.finditer(content, start):
        if piece[0].startswith(b"{"):
            within.append(SubElement(within[-1], piece["name"].decode()) if piece["name"] else within[-1])
        elif piece[0] != b"}":
            if text := _text(piece[0]):
                within[-1].set("val", text)
                SubElement(within[-1], "t").text = text
        elif within.pop() is root and not within:
            break
    return f" {linear(root)}"


def _text(written: bytes) -> str:
    def character(escape: re.Match[bytes]) -> bytes:
        if escape[2]:
            return chr(int(escape[2]) % 65536).encode(errors="replace")
        return bytes.fromhex((escape[1] or b"").decode()).decode("cp1252", "replace").encode()

    return _ESCAPE.sub(character, written).decode(errors="replace")
