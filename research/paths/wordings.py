"""The words of relational questions, as wordings.toml and links.toml give them."""

import re
import tomllib
from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path

from ... import extraction
from ...core.text import unaccented

_HERE = Path(__file__).parent
# Its lists are read as files, since importing its modules would load the parser.
_EXTRACTION = Path(extraction.__file__).parent
_WORDS = tomllib.loads((_HERE / "wordings.toml").read_text(encoding="utf-8"))
_LINKS = tomllib.loads((_HERE / "links.toml").read_text(encoding="utf-8"))
_TOKEN = re.compile(r"'s\b|(?<=s)'(?!\w)|[$€£¥]?\w+(?:(?:[-./&+]|,(?=\d)|'(?!s\b))\w+)*|[^\s,.\"“”']")
_ENDING = re.compile(r"(?<=\w\w)(?:ing|ed|es|e|(?<!s)s)$")

SKIPPED = frozenset(_WORDS["skipped"].split())
NEGATIONS = frozenset(_WORDS["negations"].split())
SEAT: str = _WORDS["seat"]
REWRITES = [(re.compile(pattern, re.IGNORECASE), result) for pattern, result in _WORDS["rewrites"]]

Phrase = tuple[str, ...]


@dataclass(frozen=True, eq=False)
class Link:
    """links.toml explains the fields."""

    routes: list[str]
    reads: list[str]
    verbs: list[str] = field(default_factory=list)
    back_verbs: list[str] = field(default_factory=list)
    subjects: list[str] = field(default_factory=list)
    objects: list[str] = field(default_factory=list)
    value: str | None = None
    single: bool = False
    settled_for: str | None = None
    partial: bool = False
    vague: bool = False
    apart: bool = False


@dataclass(frozen=True)
class Arrow:
    """A link, followed from its subject to its object or back."""

    link: Link
    is_forward: bool

    def reversed(self) -> "Arrow":
        return Arrow(self.link, not self.is_forward)


@dataclass(frozen=True, eq=False)
class Kind:
    nouns: list[str]
    labels: list[str]
    document_kind: str | None = None
    is_country: bool | None = None
    listable: bool = False


@dataclass(frozen=True)
class Token:
    word: str  # folded
    start: int
    end: int
    written: str  # in lower case
    after: frozenset[str]  # the skipped words just before it


def fold(word: str) -> str:
    """Give one form for manage, manages and managed. A stemmer would give it to manager too."""
    word = unaccented(word).casefold()
    word = re.sub(r"(?<=\w\w)ie[sd]$", "y", _WORDS["irregular"].get(word, word))
    return re.sub(r"([a-z])\1$", r"\1", _ENDING.sub("", word)).removesuffix("e")


def tokens_of(text: str) -> list[Token]:
    tokens: list[Token] = []
    skipped: set[str] = set()
    for match in _TOKEN.finditer(text):
        written = "'s" if match[0] == "'" else match[0].casefold()
        # Inside a sentence, a capital marks the "Will" or "A" of a name.
        if written in SKIPPED and (match[0].islower() or match.start() == 0 or text.isupper()):
            skipped.add(written)
        else:
            tokens.append(Token(fold(written), match.start(), match.end(), written, frozenset(skipped)))
            skipped = set()
    return tokens


def phrase(text: str) -> Phrase:
    return tuple(token.word for token in tokens_of(text))


def reverse(arrows: tuple[Arrow, ...]) -> tuple[Arrow, ...]:
    return tuple(arrow.reversed() for arrow in arrows)


def _arrows(forward: str, back: str) -> dict[Phrase, tuple[Arrow, ...]]:
    table: dict[Phrase, tuple[Arrow, ...]] = defaultdict(tuple)
    for link in LINKS.values():
        for name, is_forward in ((forward, True), (back, False)):
            for wording in getattr(link, name):
                table[phrase(wording)] += (Arrow(link, is_forward),)
    return dict(table)


def _verbs() -> dict[Phrase, tuple[Arrow, ...]]:
    """List the verbs' arrows, also for forms such as "is written by" and "is the author of" X."""
    plain = _arrows("verbs", "back_verbs")
    made = [((*verb, "by"), reverse(arrows)) for verb, arrows in plain.items()]
    made += [((*noun, word), reverse(arrows)) for noun, arrows in NOUNS.items() for word in OF]
    table: dict[Phrase, tuple[Arrow, ...]] = defaultdict(tuple, plain)
    for verb, arrows in made:
        # "Reports to" is a verb, whatever the noun "report" may mean.
        table[verb] += () if verb in plain else arrows
    return dict(table)


def _with_parts(pattern: str) -> str:
    return re.sub(r"\{(\w+)\}", lambda part: _with_parts(_WORDS["overview_words"][part[1]]), pattern)


def _by_phrase(table: dict[str, list[str]]) -> dict[Phrase, str]:
    return {phrase(wording): name for name, wordings in table.items() for wording in wordings}


OF = ("of", "for", "to", "on", "in")
LINKS = {name: Link(**fields) for name, fields in _LINKS["link"].items()}
# A noun's arrows lead from its owner to what it stands for, and a verb's from its subject to its object.
NOUNS = _arrows("objects", "subjects")
VERBS = _verbs()
BELONGINGS = [Arrow(LINKS[name], True) for name in _LINKS["belonging"]["object_of"]] + [
    Arrow(LINKS[name], False) for name in _LINKS["belonging"]["subject_of"]
]
KINDS = {phrase(noun): kind for kind in (Kind(**fields) for fields in _WORDS["kind"]) for noun in kind.nouns}
ANYONE = Kind(["person"], ["Person", "Organization"])
SEVERAL = _by_phrase({"several": _WORDS["several"]})
BOUNDS = _by_phrase(_WORDS["bounds"])
EXTREMES = _by_phrase({side: _WORDS["extremes"][side] for side in ("greatest", "least")})
IMPLIED_BY_EXTREME = _by_phrase(_WORDS["extremes"]["implied"])
_LAWS = tomllib.loads((_EXTRACTION / "contracts" / "wording.toml").read_text(encoding="utf-8"))["law"]
LAW_ADJECTIVES = {adjective.lower(): place for adjective, place in _LAWS["adjectives"].items()}
DOCUMENT_WORDS = frozenset(phrase(_WORDS["document_words"]))
OVERVIEWS = [each | {"wording": _with_parts(each["wording"])} for each in _WORDS["overview"]]
POST_WORDS = frozenset(phrase(_WORDS["post_words"]))
