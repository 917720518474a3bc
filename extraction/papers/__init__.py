"""What is particular to papers, and to any document with a bibliography."""

import datetime
from dataclasses import replace

from ...core.extraction import EntityType, Extraction, Kind, Mention, Passage, Relation, Statement
from ...core.works import Work
from ..entities.names import Names, Occurrence
from ..profile import Profile
from ..relations import MOST_CITATIONS
from ..sentences import Sentence
from .bibliography import find_bibliography
from .citing import Citing, find_citing, quote_of
from .cues import CUES
from .front import OPENING_SENTENCES, find_authors, find_byline, find_imprint, is_misread, year_of
from .identifiers import find_arxiv, find_doi
from .lineage import debts, with_proposal
from .markers import Markers
from .naming import AUTHOR_CONFIDENCE, with_authors, without
from .terms import noise, with_methods_as_concepts

ENTRY_CONFIDENCE = 0.9


class PaperParts:
    """A document's byline, bibliography and citations. One without any is left as it is."""

    def __init__(self, passages: list[Passage], sentences: list[Sentence], profile: Profile) -> None:
        self._passages = passages
        self._bibliography = find_bibliography(sentences)
        has_abstract = any(CUES["abstract"].match(each.text) for each in sentences[:OPENING_SENTENCES])
        if self._bibliography.entries and has_abstract and profile.kind is not Kind.EMAIL:
            profile = replace(profile, kind=Kind.PAPER)
        self.profile = profile
        is_paper = profile.kind is Kind.PAPER
        self._markers = Markers(self._bibliography.entries)
        body = [sentence for sentence in sentences if sentence not in self._bibliography.sentences]
        cites = is_paper or self._bibliography.entries
        self._citing = find_citing(passages, body, self._markers) if cites else Citing()
        self._byline = find_byline(sentences, profile.title) if is_paper else []
        self._imprint = find_imprint(sentences) if is_paper else []
        self._authors = find_authors(self._byline)
        self._author_mentions: list[int] = []

    def is_own(self, sentence: Sentence) -> bool:
        """False for the bibliography, and for what a paper reports of others' work."""
        is_reported = self.profile.kind is Kind.PAPER and sentence in self._citing.reporting
        return sentence not in self._bibliography.sentences and not is_reported

    def corrected(self, names: Names) -> Names:
        if not (self._bibliography.entries or self.profile.kind is Kind.PAPER):
            return names
        kept = without(names, lambda sentence, each: self._is_no_name(sentence, each, names.mentions))
        if self.profile.kind is Kind.PAPER:
            kept = with_methods_as_concepts(kept)
            unwanted = noise(kept, self._markers.is_cited_author)
            kept = without(kept, lambda _, each: each.mention in unwanted)
        kept, self._author_mentions = with_authors(kept, self._authors)
        return kept

    def _is_no_name(self, sentence: Sentence, occurrence: Occurrence, mentions: list[Mention]) -> bool:
        if sentence in self._bibliography.sentences or sentence in self._imprint:
            return True
        start, end = occurrence.span.start_char, occurrence.span.end_char
        if self._authors and sentence in self._byline:
            is_person = mentions[occurrence.mention].type is EntityType.PERSON
            return is_person or is_misread(occurrence.span, self._authors)
        shift = sentence.start - sentence.span.start_char
        marked = self._citing.marked.get(sentence, ())
        return any(marker.start < end + shift and start + shift < marker.end for marker in marked)

    def completed(
        self, extraction: Extraction, sentences: list[Sentence], created: datetime.date | None
    ) -> Extraction:
        """Add the cited works and the authors to an extraction, and drop the findings of others."""
        foreign = {(each.passage, each.start) for each in sentences if not self.is_own(each)}
        findings = [f for f in extraction.findings if (f.citation.passage, f.citation.start) not in foreign]
        cited = [entry.work for entry in self._bibliography.entries]
        findings += debts(extraction.title, cited, self._citing, self._passages)
        extraction = self._with_references(replace(extraction, findings=tuple(findings)))
        if self.profile.kind is not Kind.PAPER:
            return extraction
        extraction = self._with_authors(extraction)
        work = self._own_work(extraction, created)
        return replace(extraction, work=work, findings=with_proposal(extraction.findings, work))

    def _with_references(self, extraction: Extraction) -> Extraction:
        mentions, statements = list(extraction.mentions), list(extraction.statements)
        for number, entry in enumerate(self._bibliography.entries):
            listed = quote_of(entry.sentences, self._passages[entry.sentences[0].passage])
            quotes = tuple(dict.fromkeys(self._citing.quotes.get(number, [listed])))
            title = entry.work.title
            spellings = tuple(dict.fromkeys([title, *self._citing.spellings.get(number, ())]))
            passages = tuple(sorted({quote.passage for quote in quotes}))
            statements.append(
                Statement(None, Relation.REFERENCES, len(mentions), quotes[:MOST_CITATIONS], ENTRY_CONFIDENCE)
            )
            mentions.append(
                Mention(
                    EntityType.DOCUMENT,
                    title,
                    spellings,
                    passages,
                    confidence=ENTRY_CONFIDENCE,
                    work=entry.work,
                )
            )
        return replace(extraction, mentions=tuple(mentions), statements=tuple(statements))

    def _with_authors(self, extraction: Extraction) -> Extraction:
        """Add the byline's authors. They overrule the file's properties, which name whoever typeset it."""
        if not self._authors:
            return extraction
        others = [
            each for each in extraction.statements if (each.type, each.tail) != (Relation.AUTHORED, None)
        ]
        authored = [
            Statement(number, Relation.AUTHORED, None, (author.sentence.cite(),), AUTHOR_CONFIDENCE)
            for author, number in zip(self._authors, self._author_mentions, strict=True)
        ]
        return replace(extraction, statements=(*authored, *others))

    def _own_work(self, extraction: Extraction, created: datetime.date | None) -> Work:
        heads = [s.head for s in extraction.statements if (s.type, s.tail) == (Relation.AUTHORED, None)]
        authors = tuple(extraction.mentions[head].name for head in heads if head is not None)
        lines = list(dict.fromkeys(sentence.block.text for sentence in self._imprint))
        imprint = "\n".join(lines)
        # A file may have been made long after the paper.
        stated = extraction.date if extraction.date != created else None
        year = year_of(imprint) or (stated.year if stated else None)
        venue = next((found[0] for line in lines if (found := CUES["venue"].match(line))), None)
        return Work(extraction.title, authors, year, venue, find_doi(imprint), find_arxiv(imprint))
