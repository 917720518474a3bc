"""Turns an extraction into the rows that the stated layer is written from."""

from dataclasses import asdict

from ...core.documents import ReadDocument, in_context
from ...core.extraction import (
    CalendarDate,
    Citation,
    EntityType,
    Fact,
    Finding,
    Kind,
    Mention,
    Money,
    Relation,
    Statement,
)
from ...core.ids import document_id, make_id, workspace_id
from ...core.keywords import indexed_terms
from ...core.pages import boxes_between, flat
from ...core.text import shortened
from ..database import Row
from ..tables.rows import table_rows, tables_by_mention
from .salience import saliences


class StatedRows:
    def __init__(self, workspace: str, document: ReadDocument) -> None:
        self._workspace, self._document, self._extraction = workspace, document, document.extraction
        self.id = document_id(workspace, document.key)
        self._tables_of = tables_by_mention(self.id, self._extraction.tables)
        self._saliences = saliences(self._extraction)
        # Whoever holds a post is a person, whatever else bears the name.
        posts = (Relation.WORKS_AT, Relation.HOLDS_ROLE, Relation.REPORTS_TO)
        self._people = {each.head for each in self._extraction.statements if each.type in posts}

    def by_query(self) -> dict[str, list[Row]]:
        """Give the rows for each query, in the order in which they must be written."""
        extraction = self._extraction
        cited = [finding.citation for finding in extraction.findings]
        cited += [citation for statement in extraction.statements for citation in statement.citations]
        cited += [provision.citation for provision in extraction.provisions]
        citations = {self._citation_id(citation): citation for citation in cited}
        return {
            "documents/create": [self._document_row()],
            "documents/create_passages": [self._passage(n) for n in range(len(extraction.passages))],
            "tables/create": table_rows(self.id, extraction.tables),
            "documents/create_citations": [self._citation(citation) for citation in citations.values()],
            "documents/create_provisions": [
                {"document": self.id, "name": each.name, "citation": self._citation_id(each.citation)}
                for each in extraction.provisions
            ],
            "documents/create_mentions": [self._mention(*each) for each in enumerate(extraction.mentions)],
            "documents/create_findings": [self._finding(*each) for each in enumerate(extraction.findings)],
            "documents/create_statements": [
                self._statement(*each) for each in enumerate(extraction.statements)
            ],
        }

    def _part_id(self, part: str, position: int | None) -> str | None:
        return None if position is None else make_id(self.id, part, position)

    def _citation_id(self, citation: Citation) -> str:
        return make_id(self.id, "citation", citation.passage, citation.start, citation.end)

    def _owned(self, id: str | None, name: str) -> Row:
        return {"id": id, "document": self.id, "name": name}

    def _document_row(self) -> Row:
        document, extraction = self._document, self._extraction
        return {
            "id": self.id,
            "key": document.key,
            "name": document.name,
            "parent": document.parent,
            "sha256": document.sha256,
            "extractor": document.extractor,
            "extractor_version": document.extractor_version,
            "embedding_model": document.embedding_model,
            "title": extraction.title,
            "date": extraction.date,
            "kind": extraction.kind.value,
            "languages": extraction.languages,
            **(asdict(extraction.contract) if extraction.contract else {}),
            "cited_as": list(extraction.cited_as),
            **(extraction.work.properties() if extraction.work else {}),
            **self._threading(),
            "warnings": list(extraction.warnings),
            "dropped_quotes": extraction.dropped_quotes,
        }

    def _threading(self) -> Row:
        """Hashed, so that equal ids are of one workspace."""
        ids = asdict(self._extraction.threading) if self._extraction.threading else {}
        return {name: id and make_id(self._workspace, "message", id) for name, id in ids.items()}

    def _passage(self, position: int) -> Row:
        passage = self._extraction.passages[position]
        properties = {
            **self._owned(self._part_id("passage", position), shortened(passage.text)),
            **asdict(passage),
            "boxes": flat(each.box for each in passage.boxes),
            "box_spans": [offset for each in passage.boxes for offset in (each.start, each.end)] or None,
            "position": position,
            "indexed": indexed_terms(in_context(self._extraction.title, passage), passage.language),
            "workspace_id": workspace_id(self._workspace),
        }
        vectors = {"embedding": self._document.embeddings[position]}
        if multilingual := self._document.multilingual_embeddings:
            vectors["multilingual_embedding"] = multilingual[position]
        return {"properties": properties, "vectors": vectors}

    def _citation(self, citation: Citation) -> Row:
        passage = self._extraction.passages[citation.passage]
        properties = {
            **self._owned(self._citation_id(citation), shortened(citation.quote)),
            "quote": citation.quote,
            "start": citation.start,
            "end": citation.end,
            "element": citation.element,
            "page": passage.page,
            "section": passage.section,
            "boxes": flat(boxes_between(passage.boxes, citation.start, citation.end)),
            "model_read": passage.model_read,
        }
        return {"properties": properties, "passage": self._part_id("passage", citation.passage)}

    def _mention(self, position: int, mention: Mention) -> Row:
        return {
            **self._owned(self._part_id("mention", position), mention.name),
            **_value(mention.value),
            **(mention.work.properties() if mention.work else {}),
            "type": mention.type.value,
            "spellings": list(mention.spellings),
            "passages": [self._part_id("passage", number) for number in mention.passages],
            "subject_of": [self._part_id("passage", number) for number in mention.subject_of],
            "tables": self._tables_of.get(position),
            "is_document_subject": mention.is_document_subject,
            "confidence": mention.confidence,
            "salience": self._saliences[position],
            "doubt": None if position in self._people else int(mention.doubt) or None,
        }

    def _finding(self, position: int, finding: Finding) -> Row:
        properties = {
            **self._owned(self._part_id("finding", position), shortened(finding.claim)),
            "claim": finding.claim,
            "tier": finding.tier.value,
            "salience": finding.salience,
            "confidence": finding.confidence,
            "subject": None if finding.subject is None else self._extraction.mentions[finding.subject].name,
        }
        if finding.fact:
            properties |= asdict(finding.fact)
            properties["measure_id"] = make_id(self._workspace, "measure", finding.fact.measure)
        if finding.fact and self._is_the_writers_figure(finding.fact, finding.subject):
            properties["unsaid_id"] = make_id(self._workspace, "unsaid", finding.fact.measure)
        if finding.outcome:
            properties |= asdict(finding.outcome)
        if finding.topic:
            properties["topic_id"] = make_id(self._workspace, "topic", finding.topic)
        about = {*finding.about, finding.subject} - {None}
        return {
            "properties": properties,
            "citation": self._citation_id(finding.citation),
            "about": [self._part_id("mention", number) for number in about],
            "subject": self._part_id("mention", finding.subject),
        }

    def _is_the_writers_figure(self, fact: Fact, subject: int | None) -> bool:
        """Whether a figure is the writer's own company's, which one memo names and the next does not."""
        is_owners = subject is None or self._extraction.mentions[subject].type is EntityType.ORGANIZATION
        is_internal = self._extraction.kind not in (Kind.FILING, Kind.PAPER, Kind.CONTRACT)
        return is_internal and is_owners and fact.subject_is_implied and fact.value is not None

    def _statement(self, position: int, statement: Statement) -> Row:
        properties = {
            **self._owned(self._part_id("statement", position), statement.type.value),
            "type": statement.type.value,
            "label": statement.label,
            "confidence": statement.confidence,
            **{name: value or None for name, value in asdict(statement.tenure).items()},
        }
        return {
            "properties": properties,
            "head": self._part_id("mention", statement.head),
            "tail": self._part_id("mention", statement.tail),
            "citations": sorted({self._citation_id(citation) for citation in statement.citations}),
        }


def _value(value: Money | CalendarDate | None) -> Row:
    if isinstance(value, Money):
        return {"amount": float(value.amount), "currency": value.currency}
    return {"date": value.start, "precision": value.precision} if value else {}
