"""Masks passwords, tokens and private keys in a text that has been read, by the rules of detect-secrets.

A mask is as long as its secret, so that offsets into the text still hold. No secret is ever verified, as
that would send it out.
"""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cache, partial

from detect_secrets.core.plugins.util import get_mapping_from_secret_type_to_class
from detect_secrets.filters.heuristic import is_templated_secret
from detect_secrets.plugins.base import RegexBasedDetector
from detect_secrets.plugins.keyword import DENYLIST

from ..core.documents import MASKED
from ..core.tables import Grid
from .readers.blocks import Block, Reading

SHORTEST_SECRET = 4
# The library's patterns are slow on long lines, so they are shown single words.
_LONG_WORD = re.compile(r"(?<!\S)\S{16,2000}")
_KEYWORD = re.compile(f"(?:{'|'.join(DENYLIST)})(?:word)?", re.IGNORECASE)
_ASSIGNED = re.compile(
    r"""(?![a-z]|[A-Z]{2})\w{0,30}[\]'"]{0,2}(?P<sign>[ \t]{0,9}(?::=|=>|[=:])[ \t]{0,9}| is )"""
    r"""(?:(?P<quote>['"`])(?P<quoted>[^\n]{1,200}?)(?P=quote)|(?P<bare>[^\s'"`]{1,200}))"""
)
_EXPRESSION = re.compile(r"[$<{%*]|.*[(\[]|[A-Za-z_]+(\.\w+)+$|\w+://")
_PRIVATE_KEY = re.compile(r"BEGIN [A-Z0-9 ]{0,20}PRIVATE KEY[ A-Z]{0,9}-+(.{0,10000}?)-+ ?END", re.DOTALL)
_MIXED = re.compile(r"(?=.*[^\W\d])(?=.*[\d!#$%&*+^]).{6}")


def masked(reading: Reading) -> Reading:
    """The reading without its secrets, and with a warning if it had any."""
    secrets = find_secrets("\n".join([reading.title or "", *(each.text for each in reading.blocks)]))
    if not secrets:
        return reading
    mask = masker(secrets)
    grids = cache(partial(_masked_grid, mask))
    blocks = [_masked_block(mask, grids, each) for each in reading.blocks]
    warnings = [*reading.warnings, f"{MASKED} {len(secrets):,} in all."]
    return replace(reading, blocks=blocks, title=reading.title and mask(reading.title), warnings=warnings)


def masked_file(content: bytes) -> bytes:
    """Mask the secrets in a file of text. Any other would be damaged, and is given as it is."""
    if b"\0" in content or content.startswith(b"%PDF"):
        return content
    text = content.decode(errors="surrogateescape")
    return masker(find_secrets(text))(text).encode(errors="surrogateescape")


def find_secrets(text: str) -> set[str]:
    found = {*_assigned(text), *_tokens(text), *_private_keys(text)}
    return {each for each in found if len(each) >= SHORTEST_SECRET and not is_templated_secret(each)}


def masker(secrets: set[str]) -> Callable[[str], str]:
    pattern = re.compile("|".join(map(re.escape, sorted(secrets, key=len, reverse=True))))
    return partial(pattern.sub, lambda match: "*" * len(match[0]))


def _assigned(text: str) -> Iterator[str]:
    """What follows a name such as DB_PASSWORD."""
    for keyword in _KEYWORD.finditer(text):
        if match := _ASSIGNED.match(text, keyword.end()):
            value = match["quoted"] or match["bare"].rstrip(".,;)")
            is_setting = keyword[0].isupper() or text.endswith("--", 0, keyword.start())
            if _is_secret(keyword[0].lower(), match["sign"], value, bool(match["quoted"]), is_setting):
                yield value


def _is_secret(name: str, sign: str, value: str, is_quoted: bool, is_setting: bool) -> bool:
    """Whether a value is a secret. Unless it is plainly assigned, it must look like one."""
    is_password = "pass" in name or "pwd" in name
    if value.startswith(("$", "*")) if is_quoted else _EXPRESSION.match(value):
        return False
    if (is_setting and sign == "=") or (is_password and is_quoted and sign != " is "):
        return True
    return " " not in value and bool(_MIXED.match(value)) and (is_password or sign != " is ")


def _tokens(text: str) -> Iterator[str]:
    """The vendors' keys, which have forms of their own, and the password in a URL."""
    for word in set(_LONG_WORD.findall(text)):
        for match in (match for pattern in _patterns() for match in pattern.finditer(word)):
            is_in_group = match.lastindex and (len(match[1]) > 20 or match[0].startswith("://"))
            yield match[1] if is_in_group else match[0].strip("\"'=:")


def _private_keys(text: str) -> Iterator[str]:
    """The lines of each. The library looks for them as in a file, but a reader may have joined them."""
    for key in _PRIVATE_KEY.finditer(text):
        yield from re.findall(r"[A-Za-z0-9+/=]{8,}", key[1])


@cache
def _patterns() -> list[re.Pattern[str]]:
    kinds = get_mapping_from_secret_type_to_class().values()
    detectors = [kind() for kind in kinds if issubclass(kind, RegexBasedDetector)]
    return [pattern for each in detectors for pattern in each.denylist]


def _masked_block(mask: Callable[[str], str], grids: Callable[[Grid], Grid], block: Block) -> Block:
    return replace(
        block,
        text=mask(block.text),
        group=mask(block.group),
        cells=tuple(replace(each, header=mask(each.header)) for each in block.cells),
        table=block.table and grids(block.table),
        links=tuple(replace(each, target=mask(each.target), text=mask(each.text)) for each in block.links),
    )


def _masked_grid(mask: Callable[[str], str], grid: Grid) -> Grid:
    cells = tuple(replace(each, text=mask(each.text)) for each in grid.cells)
    return replace(grid, cells=cells, caption=grid.caption and mask(grid.caption), lead_in=mask(grid.lead_in))
