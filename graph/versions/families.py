"""Finds each document's next version.

It is a function of the documents alone, in whatever order they came.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from .labels import COPIED, RETIRED, read_label
from .members import Member
from .pairs import MOST_TEXT, VersionPair

# So many files of one name or title are a series, such as invoices or pages called "index".
LARGEST_FAMILY = 60
RENAMED_CANDIDATES = 10

Pair = tuple[str, str]  # the ids of the older and the newer


@dataclass(frozen=True)
class Families:
    successions: list[VersionPair]
    editions: list[VersionPair]


def find_families(members: list[Member], settled: set[Pair], refused: set[Pair]) -> Families:
    """Work out which documents replace which.

    `settled` is what documents or people have said, and `refused` the pairs that people have parted.
    """
    members = sorted(members, key=lambda member: member.key)
    catalogue, taken = _Catalogue(members), set(settled)
    has_successor = {old for old, _ in settled}
    successions, editions = [], []
    for old in members:
        near = [each for each in catalogue.namesakes(old) if not _is_among(each, settled | refused)]
        editions += [each for each in near if old.key < each.new.key and each.are_editions]
        found = None if old.id in has_successor else _next_version(near) or _renamed(old, catalogue, refused)
        if found and not _leads_to(found.new.id, old.id, taken):
            successions.append(found)
            taken.add((old.id, found.new.id))
    return Families(successions, [each for each in editions if not _is_among(each, taken)])


class _Catalogue:
    """The documents by their names and titles, and by each word of those."""

    def __init__(self, members: list[Member]) -> None:
        self._having: dict[frozenset[str] | str, list[Member]] = defaultdict(list)
        for member in members:
            for key in {*_identities(member), *_words(member)}:
                self._having[key].append(member)

    def namesakes(self, member: Member) -> list[VersionPair]:
        return [
            VersionPair(member, other) for other in dict.fromkeys(self._others(member, _identities(member)))
        ]

    def lookalikes(self, member: Member) -> list[VersionPair]:
        """Find the documents that share the most words of its name and title."""
        shared = Counter(self._others(member, sorted(_words(member))))
        return [VersionPair(member, other) for other, _ in shared.most_common(RENAMED_CANDIDATES)]

    def _others(self, member: Member, keys: Iterable[frozenset[str] | str]) -> list[Member]:
        groups = (self._having[key] for key in keys)
        return [
            each for group in groups if len(group) <= LARGEST_FAMILY for each in group if each is not member
        ]


def _identities(member: Member) -> list[frozenset[str]]:
    return [label.identity for label in (member.name_label, member.title_label) if label.identity]


def _words(member: Member) -> frozenset[str]:
    return member.name_label.identity | member.title_label.identity


def _is_among(relation: VersionPair, pairs: set[Pair]) -> bool:
    return (relation.old.id, relation.new.id) in pairs or (relation.new.id, relation.old.id) in pairs


def _next_version(near: list[VersionPair]) -> VersionPair | None:
    """The earliest of the later ones. Those of the same name come before those of the same title."""
    later = _without_copies([each for each in near if each.is_succession])
    later = [each for each in later if each.has_same_name] or later
    earliest = [
        each for each in later if not any(VersionPair(other.new, each.new).is_succession for other in later)
    ]
    return max(earliest or later, key=lambda each: (each.has_same_title, each.overlap), default=None)


def _without_copies(later: list[VersionPair]) -> list[VersionPair]:
    """Keep one of each set of files with the same bytes: the one with the shortest key."""
    plainest_last = sorted(later, key=lambda each: -len(each.new.key))
    return list({each.new.sha256: each for each in plainest_last}.values())


def _renamed(old: Member, catalogue: _Catalogue, refused: set[Pair]) -> VersionPair | None:
    """Find the successor of a file that was set aside: the one other document with most of its text."""
    marks = old.name_label.marks | old.title_label.marks | read_label(" ".join(old.folders[-2:])).marks
    if not (marks & (RETIRED | COPIED) or old.name_label.date or old.name_label.number):
        return None
    later = _without_copies(
        [each for each in catalogue.lookalikes(old) if each.is_marked and each.is_ordered]
    )
    if not later:
        return None
    best, *others = sorted(later, key=lambda each: -each.overlap)
    if best.overlap < MOST_TEXT or _is_among(best, refused):
        return None
    # One text in several documents is a template.
    return None if any(each.overlap >= MOST_TEXT * best.overlap for each in others) else best


def _leads_to(start: str, goal: str, pairs: set[Pair]) -> bool:
    reached, frontier = set(), {start}
    while frontier:
        reached |= frontier
        frontier = {new for old, new in pairs if old in frontier} - reached
    return goal in reached
