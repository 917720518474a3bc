"""A name, with whatever tells its bearer from a namesake."""

from dataclasses import dataclass
from itertools import product

from ...core.extraction import EntityType
from ...core.ids import make_id
from .matching import match_written
from .names import SMALL_WORDS, Name, normalise
from .things import DESCRIPTORS

# A title of fewer words may well have been used twice in a year.
SHORTEST_DISTINCT_TITLE = 6


@dataclass(frozen=True, order=True)
class Edition:
    """What tells a work from another of the same title. What is not known is empty."""

    year: int = 0
    first_author: str = ""
    doi: str = ""
    arxiv: str = ""


@dataclass(frozen=True, order=True)
class Identity:
    name: Name
    employers: tuple[str, ...] = ()
    edition: Edition = Edition()
    apart_in: str = ""  # the document in which, someone has decided, this name means another
    addresses: tuple[str, ...] = ()  # of mail

    @property
    def is_plain(self) -> bool:
        return self == Identity(self.name)

    @property
    def is_told_apart(self) -> bool:
        """Whether more than its name identifies it. An address does not count, as people have several."""
        return self != Identity(self.name, addresses=self.addresses)

    def id(self, workspace: str) -> str:
        """Hashed from these values alone. An entity has the id of one of its identities, or of its name."""
        marks = [] if self.is_plain else [self.apart_in, *vars(self.edition).values(), *self.employers]
        return make_id(workspace, "entity", self.name.type, self.name.key, *marks, *self.addresses)

    def name_id(self, workspace: str) -> str:
        return Identity(self.name).id(workspace)

    @property
    def fullness(self) -> tuple[bool, int, bool, "Identity"]:
        """The fullest sorts first."""
        return self.name.is_address, -len(self.name.letters), not self.name.suffix, self


def may_be_one(a: Identity, b: Identity) -> bool:
    """Whether nothing beside their names tells them apart."""
    if a.employers and b.employers:
        return any(_are_related(*pair) for pair in product(a.employers, b.employers))
    return _are_one_work(a.edition, b.edition, len(a.name.words) >= SHORTEST_DISTINCT_TITLE)


def _are_related(a: str, b: str) -> bool:
    """Companies that share the first word of their names are often one group."""
    first, second = (normalise(text, EntityType.ORGANIZATION).words[0] for text in (a, b))
    if first == second and first not in DESCRIPTORS | SMALL_WORDS:
        return True
    return match_written(a, b, EntityType.ORGANIZATION).decision != "different"


def _are_one_work(a: Edition, b: Edition, has_distinct_title: bool) -> bool:
    if a.doi and b.doi:
        return a.doi == b.doi
    if a.arxiv and b.arxiv:
        return a.arxiv == b.arxiv
    has_other_author = bool(a.first_author and b.first_author) and a.first_author != b.first_author
    if a.year and b.year and a.year != b.year:
        # A preprint often comes out in the year before.
        return abs(a.year - b.year) == 1 and bool(a.first_author) and a.first_author == b.first_author
    return has_distinct_title or not has_other_author
