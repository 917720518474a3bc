"""A published work, as a bibliography or its own first page describes it."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

# Ends a list of authors that the source cut short with "et al.", as it does in BibTeX.
OTHERS = "others"
PARTICLES = frozenset(
    {"da", "de", "del", "della", "den", "der", "di", "dos", "du", "la", "le", "ten", "ter", "van", "von"}
)
_GENERATIONS = frozenset({"Jr", "Jr.", "Sr", "Sr.", "II", "III"})


@dataclass(frozen=True)
class Work:
    title: str
    authors: tuple[str, ...] = ()  # each with the given names first
    year: int | None = None
    venue: str | None = None
    doi: str | None = None  # in lower case
    arxiv: str | None = None  # without a version

    @classmethod
    def from_properties(cls, title: str, stored: Mapping[str, Any]) -> "Work | None":
        """Read a work from a node's properties, or None if it describes none."""
        if stored.get("authors") is None:
            return None
        details = {name: stored.get(name) for name in ("year", "venue", "doi", "arxiv")}
        return cls(title, tuple(stored["authors"]), **details)

    def properties(self) -> dict[str, Any]:
        return {
            "authors": list(self.authors),
            "year": self.year,
            "venue": self.venue,
            "doi": self.doi,
            "arxiv": self.arxiv,
            "author_year": self.author_year,
        }

    @property
    def author_year(self) -> str | None:
        """Name the work in the form "Ruiz and Okafor (2021)", if it has authors."""
        families = [family_name(author) for author in self.authors]
        if not families:
            return None
        is_many = len(families) > 2 or OTHERS in families
        named = f"{families[0]} et al." if is_many else " and ".join(families)
        return f"{named} ({self.year or 'n.d.'})"


def family_name(author: str) -> str:
    """Take an author's family name, with particles such as "van der"."""
    words = [word for word in author.split() if word not in _GENERATIONS] or [author]
    start = len(words) - 1
    while start > 0 and words[start - 1].lower() in PARTICLES and (start > 1 or words[0].islower()):
        start -= 1
    return " ".join(words[start:]).rstrip(",")
