"""The other documents that this one cites, replaces or is replaced by."""

import re
from collections.abc import Iterator

from ...core.extraction import EntityType, Relation
from ...core.names import name_key
from ..entities.links import replaced_version
from ..entities.names import Names, Occurrence
from ..profile import Profile
from .edges import Edge, Line, is_asserted
from .wording import PATTERNS

_THIS_DOCUMENT = re.compile(r"(?i)^(?:it|this(?: [\w.]+){0,3}?|supersedes|replaces)\b")


def reference_edges(lines: list[Line], profile: Profile, names: Names) -> Iterator[Edge]:
    own = {_key(name) for name in profile.cited_as}
    others = {
        number
        for number, mention in enumerate(names.mentions)
        if mention.type is EntityType.DOCUMENT and _key(mention.name) not in own and number != names.subject
    }
    versions = [
        *_header_versions(profile, names),
        *(edge for line in lines for edge in _stated_versions(line, others)),
        *(edge for line in lines for edge in _own_versions(line, profile)),
    ]
    versions = [edge for edge in versions if {edge.head, edge.tail} <= {None, *others}]
    yield from versions
    cited = others - {
        end for edge in versions if None in (edge.head, edge.tail) for end in (edge.head, edge.tail)
    }
    for line in lines:
        for number in [*(o.mention for o in line.occurrences), *names.links.get(line.sentence, ())]:
            if number in cited and names.mentions[number].confidence > 0.6:
                yield Edge(
                    None, Relation.REFERENCES, number, line.sentence, names.mentions[number].confidence
                )


def _key(name: str) -> str:
    return re.sub(r"\b0+(?=\d)", "", name_key(name))


def _header_versions(profile: Profile, names: Names) -> Iterator[Edge]:
    for field in profile.fields:
        if field.purpose not in ("supersedes", "superseded_by"):
            continue
        offset = field.sentence.span.start_char
        for other in Line(field.sentence, names).within(offset + field.start, offset + field.end):
            head, tail = (None, other.mention) if field.purpose == "supersedes" else (other.mention, None)
            yield Edge(head, Relation.SUPERSEDES, tail, field.sentence, 0.95)


def _own_versions(line: Line, profile: Profile) -> Iterator[Edge]:
    for number in line.names.links.get(line.sentence, ()):
        if replaced_version(line.sentence, profile) in line.names.mentions[number].spellings:
            yield Edge(None, Relation.SUPERSEDES, number, line.sentence, 0.85)


def _stated_versions(line: Line, others: set[int]) -> Iterator[Edge]:
    documents = line.of_type(EntityType.DOCUMENT)
    for position, document in enumerate(documents):
        before = line.before(document)
        replaces = PATTERNS["replaces"].search(before)
        cue = replaces or PATTERNS["replaced_by"].search(before)
        if not cue or not _is_stated(line, cue):
            continue
        subject = _subject(line, documents[:position], cue)
        if subject is None and not _THIS_DOCUMENT.match(before):
            continue
        first = subject.mention if subject and subject.mention in others else None
        head, tail = (first, document.mention) if replaces else (document.mention, first)
        yield Edge(head, Relation.SUPERSEDES, tail, line.sentence, 0.85)


def _subject(line: Line, earlier: list[Occurrence], cue: re.Match[str]) -> Occurrence | None:
    """The document that is named just before the verb."""
    verb = line.sentence.span.start_char + cue.start()
    is_near = earlier and re.fullmatch(
        r",? (?:which |has |now )*", line.sentence.block.text[earlier[-1].span.end_char : verb]
    )
    return earlier[-1] if is_near else None


def _is_stated(line: Line, cue: re.Match[str]) -> bool:
    offset = line.sentence.span.start_char
    words = [token for token in line.sentence.span if offset + cue.start() <= token.idx < offset + cue.end()]
    is_intention = re.search(r"\b(?:to|will) $", cue.string[: cue.start()])
    return not is_intention and all(map(is_asserted, words))
