"""Makes any number of documents from the extractions that a home has stored, without running a model.

Each is a run of ten passages of a real document, with its mentions, statements, findings and tables.
Dates, amounts, and the names and measures that many of the real ones share stay as they are, and so become
hubs. The others are respelled in one of many ways, of which a few are common and most are rare.
"""

import random
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import count

import numpy as np
from pydantic import TypeAdapter

from evigraph import extraction
from evigraph.core.documents import ReadDocument, in_context
from evigraph.core.extraction import Citation, Extraction
from evigraph.core.ids import make_id
from evigraph.core.settings import Settings
from evigraph.core.text import STOP_WORDS, WORD_LISTS, word_list
from evigraph.providers.cache import ModelCache
from evigraph.providers.local.ranking import embed_cached

PASSAGES = 10
SPELLINGS = 2000
HUB_SHARE = 0.02  # of the excerpts, that name it
NOISE = 0.02  # in each dimension of a vector, which leaves a cosine of about 0.93
KEPT_WORDS = STOP_WORDS | word_list(WORD_LISTS / "legal_forms.txt")
_WORD = re.compile(r"[A-Za-z]{2,}")


@dataclass(frozen=True)
class Excerpt:
    extraction: Extraction
    vectors: np.ndarray


def stored_excerpts(settings: Settings) -> list[Excerpt]:
    """Their vectors come from the home's cache."""
    reader, excerpts = TypeAdapter(Extraction), []
    for original in sorted(settings.home.glob("files/*/*/*.original")):
        whole = reader.validate_json(original.with_suffix(".json").read_bytes())
        texts = [in_context(whole.title, passage) for passage in whole.passages]
        vectors = np.array(embed_cached(settings, ModelCache(settings.home), texts))
        for start in range(0, len(whole.passages) - PASSAGES + 1, PASSAGES):
            excerpts.append(Excerpt(_cut(whole, start), vectors[start : start + PASSAGES]))
    return excerpts


def replay(excerpts: Sequence[Excerpt], settings: Settings, seed: int) -> Iterator[ReadDocument]:
    dice, noise = random.Random(seed), np.random.default_rng(seed)
    named = Counter(mention.name for each in excerpts for mention in each.extraction.mentions)
    for each in excerpts:
        named.update({finding.fact.measure for finding in each.extraction.findings if finding.fact})
    hubs = [name for name, times in named.items() if times >= HUB_SHARE * len(excerpts)]
    kept = KEPT_WORDS | {word.lower() for name in hubs for word in _WORD.findall(name)}
    for number in count():
        excerpt, spelling = dice.choice(excerpts), int(SPELLINGS ** dice.random())
        vectors = excerpt.vectors + noise.normal(0, NOISE, excerpt.vectors.shape)
        name = f"replayed-{number}.txt"
        yield ReadDocument(
            key=f"upload:{name}",
            name=name,
            parent=None,
            sha256=make_id(name),
            extractor="local",
            extractor_version=extraction.VERSION,
            embedding_model=settings.embedding_model,
            extraction=_Respelling(excerpt.extraction, spelling, kept).applied(),
            embeddings=(vectors / np.linalg.norm(vectors, axis=1, keepdims=True)).tolist(),
        )


def _cut(whole: Extraction, start: int) -> Extraction:
    """Its parts point at each other by position, so all are numbered anew."""

    def within(passages: Sequence[int]) -> tuple[int, ...]:
        return tuple(each - start for each in passages if 0 <= each - start < PASSAGES)

    def moved(*citations: Citation) -> tuple[Citation, ...]:
        return tuple(replace(each, passage=new) for each in citations for new in within([each.passage]))

    def renumbered(mentions: Sequence[int]) -> tuple[int, ...]:
        return tuple(position[each] for each in mentions if each in position)

    named = [number for number, each in enumerate(whole.mentions) if within(each.passages)]
    position = {old: new for new, old in enumerate(named)}
    ends = position | {None: None}
    title = f"{whole.title}, part {start // PASSAGES + 1}" if start else whole.title
    return Extraction(
        title,
        whole.date,
        whole.kind,
        whole.passages[start : start + PASSAGES],
        cited_as=(title,) if start else whole.cited_as,
        mentions=tuple(
            replace(each, passages=within(each.passages), subject_of=within(each.subject_of))
            for each in (whole.mentions[number] for number in named)
        ),
        statements=tuple(
            replace(each, head=ends[each.head], tail=ends[each.tail], citations=citations)
            for each in whole.statements
            if each.head in ends and each.tail in ends and (citations := moved(*each.citations))
        ),
        findings=tuple(
            replace(each, citation=citation, about=renumbered(each.about), subject=ends.get(each.subject))
            for each in whole.findings
            for citation in moved(each.citation)
        ),
        tables=tuple(
            replace(
                each,
                passages=within(each.passages),
                cells=tuple(replace(cell, mentions=renumbered(cell.mentions)) for cell in each.cells),
            )
            for each in whole.tables
            if within(each.passages[:1])
        ),
    )


class _Respelling:
    """Swaps letters for others, so that offsets stay right and an acronym still fits its name."""

    def __init__(self, original: Extraction, number: int, kept: frozenset[str]) -> None:
        self._original, self._number, self._kept = original, number, kept
        names = [text for each in original.mentions if not each.value for text in each.spellings]
        words = {word for name in [*names, *original.cited_as] for word in _WORD.findall(name)}
        self._words = {word: word.translate(_letters(number)) for word in words if word.lower() not in kept}

    def applied(self) -> Extraction:
        old, text = self._original, self._text
        return replace(
            old,
            title=text(old.title),
            cited_as=tuple(map(text, old.cited_as)),
            passages=tuple(replace(each, text=text(each.text)) for each in old.passages),
            mentions=tuple(
                replace(each, name=text(each.name), spellings=tuple(map(text, each.spellings)))
                for each in old.mentions
            ),
            statements=tuple(
                replace(each, citations=tuple(map(self._citation, each.citations))) for each in old.statements
            ),
            findings=tuple(
                replace(
                    each,
                    claim=text(each.claim),
                    citation=self._citation(each.citation),
                    fact=each.fact and replace(each.fact, measure=self._measure(each.fact.measure)),
                )
                for each in old.findings
            ),
        )

    def _citation(self, citation: Citation) -> Citation:
        return replace(citation, quote=self._text(citation.quote))

    def _measure(self, measure: str) -> str:
        letters = _letters(self._number)
        return " ".join(term if term in self._kept else term.translate(letters) for term in measure.split())

    def _text(self, text: str) -> str:
        return _WORD.sub(lambda word: self._words.get(word[0], word[0]), text)


@cache
def _letters(number: int) -> dict[int, int]:
    dice, groups = random.Random(number), ("aeiou", "bcdfghjklmnpqrstvwxyz")
    before, after = "".join(groups), "".join("".join(dice.sample(each, len(each))) for each in groups)
    return str.maketrans(before + before.upper(), after + after.upper())
