"""Groups spellings into entities. The result depends on the spellings and decisions, never on their order."""

from collections import Counter
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from itertools import product

from ...core.extraction import EntityType
from .canonical import Cluster
from .cores import Core, alike, by, by_address, by_bearer, is_told_apart
from .groups import Groups
from .identities import Identity, may_be_one
from .matching import match
from .names import Name, is_acronym
from .retyping import retypings
from .spellings import Spelling


@dataclass(frozen=True, order=True)
class Ruling:
    """A decision to merge or split. Each end is the id of a name, or of one of its bearers."""

    kind: str
    subject: str
    other: str
    decided_by: str = "person"


def cluster(
    spellings: list[Spelling], rulings: Iterable[Ruling] = (), crowded: Collection[str] = ()
) -> list[Cluster]:
    """Cluster spellings into entities. `crowded` has the short forms with too many names to give."""
    if not spellings:
        return []
    clustering = _Clustering(spellings, sorted(rulings))
    # What comes earlier outranks what comes later.
    clustering.obey("person")
    clustering.obey("model")
    clustering.join_the_same()
    clustering.join_short_forms(crowded)
    clustering.join_across_types()
    return clustering.clusters()


class _Clustering:
    def __init__(self, spellings: list[Spelling], rulings: list[Ruling]) -> None:
        self._workspace, self._rulings = spellings[0].workspace, rulings
        self._spellings = by(spellings, lambda spelling: spelling.identity)
        every = sorted(self._spellings, key=lambda identity: identity.fullness)
        self._free = [identity for identity in every if not identity.apart_in]
        self._namesakes = [by_bearer(identities) for identities in alike(self._free)]
        self._core_of = {each: core for cores in self._namesakes for core in cores for each in core}
        self._with_id = {identity.id(self._workspace): identity for identity in every if rulings}
        self._with_name = by(self._free if rulings else [], lambda each: each.name_id(self._workspace))
        self._groups = Groups(every)
        self._demoted: dict[Identity, int] = {}  # the higher, the less fit to name its entity

    def obey(self, decided_by: str) -> None:
        rulings = [ruling for ruling in self._rulings if ruling.decided_by == decided_by]
        ends = [(ruling.kind, self._meant(ruling.subject), self._meant(ruling.other)) for ruling in rulings]
        for _, subjects, others in (each for each in ends if each[0] == "split"):
            for pair in product(subjects, others):
                self._groups.keep_apart(*pair)
        for _, subjects, others in (each for each in ends if each[0] == "merge"):
            if subjects and others and self._groups.join(subjects[0], others[0]):
                self._groups.join_each(subjects + others)
                self._demoted |= dict.fromkeys(self._core_of.get(others[0], others), 1)

    def _meant(self, id: str) -> list[Identity]:
        """Find whom a decision's id means: all bearers of a name while they are one, else only its own."""
        bearers = self._with_name.get(id, [])
        if len({self._core_of[each][0] for each in bearers}) == 1:
            return bearers
        return [self._with_id[id]] if id in self._with_id else []

    def join_the_same(self) -> None:
        for cores in self._namesakes:
            for core in cores:
                self._groups.join_each(core)
        for identifier in ("doi", "arxiv"):
            known = by(self._free, lambda each, identifier=identifier: getattr(each.edition, identifier))
            for works in (works for value, works in known.items() if value):
                self._groups.join_each(works)
        for users in by_address(self._free).values():
            self._groups.join_each(users)
        for *bearers, last in self._namesakes:
            if bearers and not is_told_apart(last):
                self._join_the_only(last, [core[0] for core in bearers], demotion=0)

    def join_short_forms(self, crowded: Collection[str]) -> None:
        """Join a bare Smith or IBM to the one entity that it fits. Use in a document outranks initials."""
        used = [(each.short_form, each.identity) for group in self._spellings.values() for each in group]
        users = by([pair for pair in used if pair[0] and not pair[1].apart_in], lambda pair: pair[0])
        with_initials = by(self._free, lambda identity: identity.name.initials)
        cores = [core for cores in self._namesakes for core in cores]
        # "J. Smith" goes before "Smith", which then has one candidate rather than two.
        for core in sorted(cores, key=lambda core: (-len(core[0].name.words), core[0].fullness)):
            if self._spellings[core[0]][0].block in crowded:
                continue
            bare = _bare(core[0].name)
            hosts = [identity for _, identity in users.get(bare, ())]
            if not hosts and self._may_be_initials(core):
                hosts = with_initials.get(bare, [])
            self._join_the_only(core, [host for host in hosts if self._fits(core, host)], demotion=2)

    def join_across_types(self) -> None:
        groups = [sorted(group, key=lambda each: each.fullness) for group in self._groups.all()]
        free = [group for group in groups if not group[0].apart_in]
        spellings = [[each for identity in group for each in self._spellings[identity]] for group in free]
        members = {group[0]: group for group in free}
        for guess, host in retypings(spellings):
            if self._groups.join(host, guess):
                self._demoted |= dict.fromkeys(members[guess], 3)

    def _may_be_initials(self, core: Core) -> bool:
        written = [spelling.full_text for identity in core for spelling in self._spellings[identity]]
        return core[0].name.type is EntityType.PERSON or any(map(is_acronym, written))

    def _fits(self, core: Core, host: Identity) -> bool:
        others = self._core_of[host]
        if others is core:
            return False
        if host.name.type is not EntityType.PERSON:
            return not any(identity.name.suffix for identity in core)
        names = product({each.name for each in core}, {each.name for each in others})
        employed = list(product(*([each for each in side if each.employers] for side in (core, others))))
        is_colleague = not employed or any(may_be_one(*pair) for pair in employed)
        is_given_name = core[0].name.words == host.name.words[:1]  # by which a document knows the host
        return is_colleague and (is_given_name or all(match(*pair).decision == "same" for pair in names))

    def _join_the_only(self, core: Core, hosts: list[Identity], demotion: int) -> None:
        if not hosts or not self._groups.are_one(hosts):
            return
        for identity in core:
            if self._groups.join(hosts[0], identity) and demotion:
                self._demoted[identity] = demotion

    def clusters(self) -> list[Cluster]:
        groups = [
            sorted(group, key=lambda each: (self._demoted.get(each, 0), each.fullness))
            for group in self._groups.all()
        ]
        bearers = Counter(name for group in groups for name in {each.name for each in group})
        clusters = []
        for group in groups:
            first = group[0] if bearers[group[0].name] > 1 else Identity(group[0].name)
            spellings = [spelling for identity in group for spelling in self._spellings[identity]]
            clusters.append(Cluster(first.id(self._workspace), group, spellings))
        return clusters


def _bare(name: Name) -> Name:
    """The form under which the names that it may stand for have filed it."""
    if name.type is EntityType.PERSON:
        return Name(name.type, (name.words[0], name.words[-1]) if len(name.words) > 1 else name.words)
    return name
