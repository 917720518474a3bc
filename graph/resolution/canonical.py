"""The entity that a cluster of spellings stands for."""

from dataclasses import dataclass, replace

from ...core.text import shortened
from ...core.works import OTHERS, Work
from ..database import Row
from .identities import Identity
from .spellings import Spelling

# A name that more documents share, such as "Notes", identifies none of them.
MOST_DOCUMENTS_OF_ONE_NAME = 5
LONGEST_TITLE_IN_A_NAME = 100
# An entity is updated in place, so what it no longer has must be taken away.
_NO_WORK = dict.fromkeys(["title", *Work("").properties()])


@dataclass(eq=False)
class Cluster:
    id: str
    identities: list[Identity]  # the one that names it first
    spellings: list[Spelling]

    def entity(self) -> Row | None:
        """The properties of its Entity node. None if it is a document of the workspace."""
        written = [spelling for spelling in self.spellings if spelling.document is None]
        if self._documents() or not written:
            return None
        canonical = min(written, key=self._canonical_order)
        work = _fullest_work(written)
        aliases = {text for each in written for text in (each.text, each.full_text)}
        name = canonical.full_text
        if work and work.author_year:
            # An author often has two works in a year.
            name = f"{work.author_year}: {shortened(work.title, LONGEST_TITLE_IN_A_NAME)}"
            aliases |= {name, work.author_year}
        return {
            "id": self.id,
            "type": self.identities[0].name.type.value,
            "name": name,
            "aliases": sorted(aliases),
            "addresses": sorted({address for each in written for address in each.addresses}) or None,
            **canonical.value,
            **({"title": work.title, **work.properties()} if work else _NO_WORK),
        }

    def targets(self) -> list[str]:
        """The ids of what its mentions refer to."""
        is_written = any(spelling.document is None for spelling in self.spellings)
        return self._documents() or ([self.id] if is_written else [])

    def _documents(self) -> list[str]:
        documents = sorted({spelling.document for spelling in self.spellings if spelling.document})
        return documents if len(documents) <= MOST_DOCUMENTS_OF_ONE_NAME else []

    def _canonical_order(self, spelling: Spelling) -> tuple[int, bool, bool, bool, int, str]:
        """Rank a spelling: best is one of the first name, in mixed case, with accents and no titles."""
        text = spelling.full_text
        return (
            [identity.name for identity in self.identities].index(spelling.name),
            "@" in text,
            text.isupper() or text.islower(),
            text.isascii(),
            len(text),
            text,
        )


def _fullest_work(spellings: list[Spelling]) -> Work | None:
    """The entry with the most to say, and the identifiers of any."""
    works = sorted({spelling.work for spelling in spellings if spelling.work}, key=_fullness)
    if not works:
        return None
    doi = next((work.doi for work in works if work.doi), None)
    return replace(works[0], doi=doi, arxiv=next((work.arxiv for work in works if work.arxiv), None))


def _fullness(work: Work) -> tuple[bool, bool, bool, int, str]:
    return not work.doi, not work.venue, OTHERS in work.authors, -len("".join(work.authors)), repr(work)
