"""What a document's structure says of people: who wrote to whom, who signed as what, and who was present."""

from collections.abc import Iterator

from ...core.extraction import EntityType, Relation
from ..entities.names import Names
from ..entities.roles import is_role
from ..entities.signatures import parts_of
from ..profile import Profile
from ..profile.fields import Field
from .edges import Edge, Line, post_edge


def named_in(field: Field, names: Names, *types: EntityType) -> list[int]:
    line, offset = Line(field.sentence, names), field.sentence.span.start_char
    found = line.within(offset + field.start, offset + field.end)
    return [each.mention for each in found if line.type_of(each) in types and not each.is_stand_in]


def recipient_edges(profile: Profile, names: Names) -> Iterator[Edge]:
    """Read the recipients of a mail, or of a memo with the same header."""
    for field in profile.fields if profile.sender else ():
        if field.purpose != "recipients":
            continue
        for recipient in named_in(field, names, EntityType.PERSON, EntityType.ORGANIZATION):
            yield Edge(None, Relation.SENT_TO, recipient, field.sentence, 0.95, field.plain_name)
            if names.sender is not None and names.mentions[recipient].type is EntityType.PERSON:
                yield Edge(names.sender, Relation.CORRESPONDS_WITH, recipient, field.sentence, 0.95)


def sender_edges(names: Names) -> Iterator[Edge]:
    """The job title and the company in a mail's signature."""
    if names.sender is None:
        return
    titles = [(line, part[1]) for line in names.signature for part in parts_of(line)]
    line, role = next(((line, text) for line, text in titles[1:] if is_role(text)), (None, None))
    companies = [
        (each, name.mention)
        for each in names.signature
        for name in Line(each, names).of_type(EntityType.ORGANIZATION)
    ]
    company_line, company = companies[0] if companies else (None, names.owner)
    for cited in dict.fromkeys(filter(None, (line, company_line))):
        yield post_edge(names.sender, company, cited, 0.9, role)


def attendance_edges(profile: Profile, names: Names) -> Iterator[Edge]:
    for field in profile.fields:
        if field.purpose == "attendees":
            for person in named_in(field, names, EntityType.PERSON):
                yield Edge(person, Relation.ATTENDED, None, field.sentence, 0.9)
        elif field.plain_name == "chair":
            for person in named_in(field, names, EntityType.PERSON):
                yield post_edge(person, names.body, field.sentence, 0.85, "Chair")
