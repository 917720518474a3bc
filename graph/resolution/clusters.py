"""Groups spellings into entities. The result depends on the set of spellings, and never on their order."""

from collections import defaultdict
from dataclasses import dataclass, field

from ...core.extraction import EntityType
from ...core.ids import make_id
from ..database import Row
from .matching import match
from .names import Name
from .spellings import Spelling

# A name that more documents share, such as "Notes", identifies none of them.
MOST_DOCUMENTS_OF_ONE_NAME = 5


@dataclass(eq=False)
class Cluster:
    names: list[Name]  # the fullest first
    spellings: list[Spelling] = field(default_factory=list)

    def entity(self) -> Row | None:
        """The properties of its Entity node. None if it is a document of the workspace."""
        written = [spelling for spelling in self.spellings if spelling.document is None]
        if self._documents() or not written:
            return None
        canonical = min(written, key=self._canonical_order)
        return {
            "id": make_id(canonical.workspace, "entity", canonical.type, self.names[0].key),
            "type": canonical.type.value,
            "name": canonical.full_text,
            "aliases": sorted({text for spelling in written for text in (spelling.text, spelling.full_text)}),
            **canonical.value,
        }

    def targets(self) -> list[str]:
        """The ids of what its mentions refer to."""
        entity = self.entity()
        return [entity["id"]] if entity else self._documents()

    def _documents(self) -> list[str]:
        documents = sorted({spelling.document for spelling in self.spellings if spelling.document})
        return documents if len(documents) <= MOST_DOCUMENTS_OF_ONE_NAME else []

    def _canonical_order(self, spelling: Spelling) -> tuple[int, bool, bool, int, str]:
        """Of the fullest name, the spelling in mixed case, with its accents, and without titles."""
        text = spelling.full_text
        return (
            self.names.index(spelling.name),
            text.isupper() or text.islower(),
            text.isascii(),
            len(text),
            text,
        )


def cluster(spellings: list[Spelling]) -> list[Cluster]:
    blocks: dict[tuple[EntityType, str], set[Name]] = defaultdict(set)
    for spelling in spellings:
        blocks[spelling.type, spelling.name.block].add(spelling.name)
    clusters = [each for names in blocks.values() for each in _cluster_block(names)]
    cluster_of = {name: each for each in clusters for name in each.names}
    for spelling in spellings:
        cluster_of[spelling.name].spellings.append(spelling)
    return _join_short_forms(clusters)


def _cluster_block(names: set[Name]) -> list[Cluster]:
    """The fullest names go first. A name must match every member, so near matches form no chain."""
    clusters: list[Cluster] = []
    for name in sorted(names, key=lambda name: (-len(name.letters), not name.suffix, name)):
        fitting = [
            each for each in clusters if all(match(name, other).decision == "same" for other in each.names)
        ]
        if len(fitting) == 1:
            fitting[0].names.append(name)
        else:
            clusters.append(Cluster([name]))
    return clusters


def _join_short_forms(clusters: list[Cluster]) -> list[Cluster]:
    """A bare "IBM" joins the one entity for which some document uses that short form."""
    users: dict[Name, set[Cluster]] = defaultdict(set)
    for each in clusters:
        for spelling in each.spellings:
            if spelling.short_form:
                users[spelling.short_form].add(each)
    hosts = {}
    for each in clusters:
        candidates = users[each.names[0]] - {each} if len(each.names) == 1 else set()
        if len(candidates) == 1:
            hosts[each] = candidates.pop()
    joining = sorted((each for each in hosts if hosts[each] not in hosts), key=lambda each: each.names)
    for each in joining:
        hosts[each].names += each.names
        hosts[each].spellings += each.spellings
    joined = set(joining)
    return [each for each in clusters if each not in joined]
