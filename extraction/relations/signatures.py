"""The officers who sign for a contract's party, or for a filer."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field

from ...core.contracts import SIGNATORY
from ...core.extraction import EntityType, Relation
from ..entities.names import Occurrence
from ..entities.roles import ROLE
from .edges import Edge, Line
from .wording import PATTERNS

LONGEST_LINE = 60  # in tokens
_ROLE = re.compile(ROLE + r"(?=\s*$|[,.;/\n|)]| [A-Z]\w+:| for\b| on behalf\b)")
_TITLE_LABEL = re.compile(r"\b(?:Title|Its|Position)\b:?\s*")


@dataclass
class _Block:
    """The signatures beneath one party, or beneath several that stand side by side."""

    companies: list[int]
    lines: list[Line] = field(default_factory=list)


def signature_lines(lines: list[Line]) -> list[Line]:
    marks = [i for i, line in enumerate(lines) if PATTERNS["signature"].search(line.sentence.text)]
    near = {position for mark in marks for position in range(max(0, mark - 2), min(len(lines), mark + 4))}
    return [
        lines[position] for position in sorted(near) if len(lines[position].sentence.span) <= LONGEST_LINE
    ]


def party_officers(lines: list[Line], parties: Collection[int]) -> Iterator[Edge]:
    for block in _blocks([line for line in signature_lines(lines) if not _is_prose(line)], parties):
        people = _people(block, parties)
        signatures = max(line.sentence.text.count("/s/") for line in block.lines)
        columns = len(block.companies)
        if signatures > columns or (columns > 1 and len(people) < columns):
            continue
        titles = [title for line in block.lines for title in _titles(line)]
        for position, (company, (line, name)) in enumerate(zip(block.companies, people, strict=False)):
            following = block.lines[block.lines.index(line) + 1 :][:3]
            has_own_title = len(titles) >= columns
            role = titles[position] if has_own_title else role_of(line, name, following)
            yield Edge(name.mention, Relation.WORKS_AT, company, line.sentence, 0.8, role)
            yield Edge(name.mention, Relation.RELATED_TO, None, line.sentence, 0.85, SIGNATORY)


def filer_officers(lines: list[Line], filer: int) -> Iterator[Edge]:
    """Read whoever signs a filing as working for the filer."""
    block = signature_lines(lines)
    for position, line in enumerate(block):
        for name in line.of_type(EntityType.PERSON):
            if role := role_of(line, name, block[position + 1 : position + 3]):
                yield Edge(name.mention, Relation.WORKS_AT, filer, line.sentence, 0.85, role)


def _is_prose(line: Line) -> bool:
    text = line.sentence.text
    if "/s/" in text or PATTERNS["signed_for"].search(text):
        return False
    return sum(token.is_lower for token in line.sentence.span) > 6


def _blocks(lines: list[Line], parties: Collection[int]) -> list[_Block]:
    blocks: list[_Block] = []
    for line in lines:
        named = [name for name in line.of_type(EntityType.ORGANIZATION) if not name.is_stand_in]
        companies = list(dict.fromkeys(name.mention for name in named if name.mention in parties))
        if companies and not (blocks and blocks[-1].companies == companies):
            blocks.append(_Block(companies))
        elif named and not companies and named[0].span.text == line.sentence.text:
            blocks.append(_Block([]))  # some other company's
        if blocks and not PATTERNS["not_a_signer"].match(line.sentence.text):
            blocks[-1].lines.append(line)
    return [
        block
        for block in blocks
        if block.companies and any(PATTERNS["signature"].search(line.sentence.text) for line in block.lines)
    ]


def _people(block: _Block, parties: Collection[int]) -> list[tuple[Line, Occurrence]]:
    first_places: dict[int, tuple[Line, Occurrence]] = {}
    for line in block.lines:
        for name in line.of_type(EntityType.PERSON):
            is_full_name = 2 <= len(name.span.text.split()) <= 4 and ":" not in name.span.text
            if is_full_name and name.mention not in parties and not name.is_stand_in:
                first_places.setdefault(name.mention, (line, name))
    return list(first_places.values())


def _titles(line: Line) -> list[str]:
    """List the job titles of a line such as "Title: President Title: Counsel", which has two columns."""
    values = _TITLE_LABEL.split(line.sentence.text)[1:]
    titles = [re.split(r"\n|\s*\b\w+:", value)[0].strip(" _,.|").removesuffix(" and") for value in values]
    return [title for title in titles if title[:1].isalpha()]


def role_of(line: Line, name: Occurrence, following: list[Line]) -> str | None:
    texts = [line.after(name)]
    for other in following:
        people = other.of_type(EntityType.PERSON)
        if any(person.mention != name.mention for person in people):
            break
        texts.append(other.after(people[-1]) if people else other.sentence.text)
    for text in texts:
        if role := _ROLE.match(re.sub(r"(?i)^[\s,(]*(?:(?:title|its|position):?\s*)?", "", text)):
            return role[0]
    return None
