"""The inline markup of reStructuredText."""

import re

_MARKUP = re.compile(
    r"``(?P<literal>.+?)``(?!`)"
    r"|(?::(?P<role>[\w:.+-]{1,40}):)?`(?P<phrase>[^`]+)`_{0,2}"
    r"|(?<![\w*])(?P<stars>\*{1,2})(?P<stressed>[^\s*](?:[^*]*[^\s*])?)(?P=stars)(?![\w*])"
    r"| ?\[(?:#[\w-]*|\d+|\*)\]_"
    r"|(?P<citation>\[[\w.-]+\])_"
    r"|(?<![\w/.-])(?P<reference>[^\W_]+(?:[.-][^\W_]+)*)__?(?=[\s,;:)]|\.(?!\w)|$)"
    r"|\\ |\\(?P<escaped>[^\w\s]|_)"
)
_TITLED = re.compile(r"(?:(.*)\s)?<([^<>]+)>")
NUMBERED_ROLES = ("pep", "rfc")


def plain(text: str, targets: dict[str, str]) -> tuple[str, tuple[str, ...]]:
    """The text without markup, and the addresses that it links to. `targets` holds the named ones."""
    links: list[str] = []

    def replacement(match: re.Match[str]) -> str:
        if name := match["phrase"] or match["reference"]:
            shown, target = _interpreted(name, (match["role"] or "").lower())
            if match[0].endswith("_") or match["role"] in NUMBERED_ROLES:
                links.append(target or targets.get(name.casefold(), ""))
            return shown
        return match["literal"] or match["stressed"] or match["citation"] or match["escaped"] or ""

    stripped = _MARKUP.sub(replacement, text)
    return stripped, tuple(link for link in dict.fromkeys(links) if link and link not in stripped)


def _interpreted(phrase: str, role: str) -> tuple[str, str]:
    titled = _TITLED.fullmatch(phrase)
    title, target = (titled[1], titled[2].replace(" ", "")) if titled else (None, phrase)
    if role in NUMBERED_ROLES:
        cited = f"{role.upper()} {target.partition('#')[0].lstrip('0') or '0'}"
        return (f"{title} ({cited})" if title and cited not in title else title or cited), ""
    if titled:
        return title or target, target
    return phrase.lstrip("~!") if role else phrase, ""
