"""neomodel classes for the nodes and their relationships, for reading the graph from Python.

Numbered migrations own the schema, so do not call `install_labels`.
neomodel reserves the name `id`, so here it is `uid`.
"""

from weakref import WeakSet

from neomodel import (
    ArrayProperty,
    BooleanProperty,
    DateProperty,
    FloatProperty,
    IntegerProperty,
    JSONProperty,
    RelationshipFrom,
    RelationshipTo,
    StringProperty,
    StructuredNode,
    StructuredRel,
    db,
    get_config,
)
from neomodel.properties import validator

from ..core.errors import ConflictError
from .database import Database

_bound: WeakSet[Database] = WeakSet()


def bind(database: Database) -> None:
    """Point neomodel at this database.

    Its one connection serves the whole process, so the nodes of a database that was bound before would be
    read from this one, and saved to it. That is refused for as long as the other is open.
    """
    for other in _bound:
        if other.is_open and (other.uri, other.name) != (database.uri, database.name):
            raise ConflictError(
                f"neomodel works with one database at a time, and is in use for {other.name} at {other.uri}. "
                "Close that Evigraph first, or use `query`."
            )
    _bound.add(database)
    get_config().database_name = database.name
    db.set_connection(driver=database.driver)


class NativeDateProperty(DateProperty):
    """neomodel's own stores dates as text, and its filters would never match ours."""

    @validator
    def deflate(self, value: object) -> object:
        return value


class StatedRelationship(StructuredRel):
    confidence = FloatProperty()
    citations = ArrayProperty(StringProperty())
    statements = ArrayProperty(StringProperty())
    label = StringProperty()
    roles = ArrayProperty(StringProperty())
    count = IntegerProperty()
    first_seen = NativeDateProperty()
    last_seen = NativeDateProperty()
    since = NativeDateProperty()
    until = NativeDateProperty()
    ended = BooleanProperty()


class CrossReference(StructuredRel):
    confidence = FloatProperty()
    explanation = StringProperty()
    method = StringProperty()
    review = StringProperty()


class Node(StructuredNode):
    __abstract_node__ = True

    uid = StringProperty(db_property="id")
    workspace = StringProperty()
    name = StringProperty()


class Document(Node):
    key = StringProperty()
    title = StringProperty()
    sha256 = StringProperty()
    date = NativeDateProperty()
    kind = StringProperty()
    languages = ArrayProperty(StringProperty())
    tags = ArrayProperty(StringProperty())
    extractor = StringProperty()
    extractor_version = IntegerProperty()
    pending = BooleanProperty()
    effective = NativeDateProperty()
    expires = NativeDateProperty()
    term_months = FloatProperty()
    renewal = StringProperty()
    renewal_months = FloatProperty()
    notice_days = IntegerProperty()
    notice_business_days = IntegerProperty()
    governing_law = StringProperty()
    thread = StringProperty()

    passages = RelationshipTo("Passage", "CONTAINS")
    tables = RelationshipTo("Table", "CONTAINS")
    findings = RelationshipTo("Finding", "STATES")
    mentions = RelationshipTo("Mention", "NAMES")
    statements = RelationshipTo("Statement", "ASSERTS")
    entities = RelationshipTo("Entity", "MENTIONS")
    about = RelationshipTo("Entity", "ABOUT")
    authors = RelationshipFrom("Entity", "AUTHORED", model=StatedRelationship)
    parties = RelationshipFrom("Entity", "SIGNED", model=StatedRelationship)
    deadlines = RelationshipTo("Date", "DEADLINE", model=StatedRelationship)
    references = RelationshipTo("Document", "REFERENCES", model=StatedRelationship)
    outside_references = RelationshipTo("CitedDocument", "REFERENCES", model=StatedRelationship)
    referenced_by = RelationshipFrom("Document", "REFERENCES", model=StatedRelationship)
    supersedes = RelationshipTo("Document", "SUPERSEDES", model=StatedRelationship)
    superseded_by = RelationshipFrom("Document", "SUPERSEDES", model=StatedRelationship)
    duplicates = RelationshipTo("Document", "DUPLICATES")
    replies_to = RelationshipTo("Document", "REPLIES_TO")


class Passage(Node):
    text = StringProperty()
    page = IntegerProperty()
    section = StringProperty()
    language = StringProperty()
    model_read = BooleanProperty(default=False)
    position = IntegerProperty()

    documents = RelationshipFrom("Document", "CONTAINS")
    entities = RelationshipTo("Entity", "MENTIONS")
    about = RelationshipTo("Entity", "ABOUT")


class Table(Node):
    caption = StringProperty()
    description = StringProperty()
    kind = StringProperty()
    page = IntegerProperty()
    section = StringProperty()
    cells = JSONProperty()

    documents = RelationshipFrom("Document", "CONTAINS")
    entities = RelationshipTo("Entity", "MENTIONS")


class Citation(Node):
    quote = StringProperty()
    page = IntegerProperty()
    section = StringProperty()
    element = StringProperty()
    boxes = ArrayProperty(FloatProperty())
    model_read = BooleanProperty(default=False)
    start = IntegerProperty()
    end = IntegerProperty()

    passages = RelationshipTo("Passage", "IN")


class Finding(Node):
    claim = StringProperty()
    tier = StringProperty()
    salience = FloatProperty()
    confidence = FloatProperty()
    subject = StringProperty()
    measure = StringProperty()
    line = StringProperty()
    value = FloatProperty()
    unit = StringProperty()
    period_end = NativeDateProperty()
    duration_months = IntegerProperty()
    kind = StringProperty()
    owner_name = StringProperty()
    due_by = NativeDateProperty()

    documents = RelationshipFrom("Document", "STATES")
    citations = RelationshipTo("Citation", "CITES")
    about = RelationshipTo("Entity", "ABOUT")
    agrees = RelationshipTo("Finding", "AGREES", model=CrossReference)
    contradicts = RelationshipTo("Finding", "CONTRADICTS", model=CrossReference)
    contradicted_by = RelationshipFrom("Finding", "CONTRADICTS", model=CrossReference)
    extends = RelationshipTo("Finding", "EXTENDS", model=CrossReference)
    qualifies = RelationshipTo("Finding", "QUALIFIES", model=CrossReference)


class Mention(Node):
    type = StringProperty()
    spellings = ArrayProperty(StringProperty())
    confidence = FloatProperty()

    documents = RelationshipFrom("Document", "NAMES")
    entities = RelationshipTo("Entity", "REFERS_TO")


class Statement(Node):
    type = StringProperty()
    label = StringProperty()
    confidence = FloatProperty()

    heads = RelationshipTo("Mention", "HEAD")
    tails = RelationshipTo("Mention", "TAIL")
    citations = RelationshipTo("Citation", "CITES")


class Decision(Node):
    kind = StringProperty()
    document_key = StringProperty()
    value = StringProperty()


class Entity(Node):
    type = StringProperty()
    aliases = ArrayProperty(StringProperty())
    mentions = IntegerProperty()
    salience = FloatProperty()
    confidence = FloatProperty()
    first_seen = NativeDateProperty()
    last_seen = NativeDateProperty()

    documents = RelationshipFrom("Document", "MENTIONS")
    passages = RelationshipFrom("Passage", "MENTIONS")
    findings = RelationshipFrom("Finding", "ABOUT")
    authored = RelationshipTo("Document", "AUTHORED", model=StatedRelationship)
    signed = RelationshipTo("Document", "SIGNED", model=StatedRelationship)
    part_of = RelationshipTo("Entity", "PART_OF", model=StatedRelationship)
    located_in = RelationshipTo("Location", "LOCATED_IN", model=StatedRelationship)
    related_to = RelationshipTo("Entity", "RELATED_TO", model=StatedRelationship)


class Person(Entity):
    addresses = ArrayProperty(StringProperty())

    writes_to = RelationshipTo("Person", "CORRESPONDS_WITH", model=StatedRelationship)
    received = RelationshipFrom("Document", "SENT_TO", model=StatedRelationship)
    attended = RelationshipTo("Document", "ATTENDED", model=StatedRelationship)
    works_at = RelationshipTo("Organization", "WORKS_AT", model=StatedRelationship)
    reports_to = RelationshipTo("Person", "REPORTS_TO", model=StatedRelationship)
    manages = RelationshipFrom("Person", "REPORTS_TO", model=StatedRelationship)


class Organization(Entity):
    staff = RelationshipFrom("Person", "WORKS_AT", model=StatedRelationship)


class Project(Entity):
    budgets = RelationshipTo("Money", "BUDGET", model=StatedRelationship)
    deadlines = RelationshipTo("Date", "DEADLINE", model=StatedRelationship)


class Money(Entity):
    amount = FloatProperty()
    currency = StringProperty()


class Date(Entity):
    date = NativeDateProperty()
    precision = StringProperty()


class Location(Entity):
    pass


class Product(Entity):
    pass


class Concept(Entity):
    pass


class CitedDocument(Entity):
    cited_by = RelationshipFrom("Document", "REFERENCES", model=StatedRelationship)
