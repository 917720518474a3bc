"""Cuts a name free of the capitalised words around it, by how the document uses them.

A model takes any run of capitals for one name: "Tarn Homepage", "Tarn Foundation Audit Committee".
"""

import re
from collections import Counter
from dataclasses import replace

from ...core.extraction import EntityType
from ...core.names import is_body
from .candidates import Candidate, Source, Spotted
from .lexicon import HEADS, head_type
from .vocabulary import Vocabulary

FEWEST_USES = 2
_COINED = re.compile(r"(?!Ma?c|De|La|Le|Di)[A-Z][a-z]+[A-Z]\w+")


def trimmed(spotted: Spotted, vocabulary: Vocabulary) -> Spotted:
    uses = Counter(each.text for found in spotted.values() for each in found)
    known = {name for name in uses if vocabulary.count([name]) >= FEWEST_USES or uses[name] >= FEWEST_USES}

    def parts(candidate: Candidate) -> list[Candidate]:
        if candidate.source not in (Source.MODEL, Source.CAPITALS) or candidate.type is EntityType.PERSON:
            return [candidate]
        return [_retyped(_core(each, known, vocabulary), vocabulary) for each in parent_and_body(candidate)]

    return {sentence: [part for each in found for part in parts(each)] for sentence, found in spotted.items()}


def parent_and_body(candidate: Candidate) -> list[Candidate]:
    """Split a name into an organisation and its body, such as Tarn Foundation and Audit Committee."""
    written = candidate.sentence.text[candidate.start : candidate.end]
    for word in [*re.finditer(r"(\w+) ", written)][1:]:
        rest = written[word.end() :]
        is_parent = HEADS.get(word[1].lower()) is EntityType.ORGANIZATION or word[1] in ("Ltd", "Inc")
        if is_parent and " of " not in written[: word.end() + 3] and " " in rest and is_body(rest):
            ends = candidate.start + word.end(1), candidate.start + word.end()
            return [replace(candidate, end=ends[0]), replace(candidate, start=ends[1])]
    return [candidate]


def _core(candidate: Candidate, known: set[str], vocabulary: Vocabulary) -> Candidate:
    """The name within it that also stands alone, if only ordinary words are left over."""
    written = candidate.sentence.text[candidate.start : candidate.end]
    if candidate.type is EntityType.LOCATION or head_type(written) or is_body(written):
        return candidate
    places = [word.span() for word in re.finditer(r"\S+", written)]
    cuts = [(0, end) for _, end in reversed(places[:-1])] + [(start, len(written)) for start, _ in places[1:]]
    for start, end in cuts:
        name, rest = written[start:end], written[:start] + written[end:]
        is_a_label = rest.istitle() or rest.isupper()
        if name in known and is_a_label and vocabulary.is_plain(rest) and not vocabulary.is_plain(name):
            return replace(candidate, start=candidate.start + start, end=candidate.start + end)
    return candidate


def _retyped(candidate: Candidate, vocabulary: Vocabulary) -> Candidate:
    """Retype a phrase that is also written in lower case as a concept, and a coined place as a product."""
    if candidate.type is EntityType.LOCATION and _COINED.fullmatch(candidate.text):
        return replace(candidate, type=EntityType.PRODUCT, confidence=0.6)
    is_typed = is_body(candidate.text) or head_type(candidate.text) or candidate.text.lower() in HEADS
    is_phrase = " " in candidate.text or (
        candidate.type is EntityType.ORGANIZATION and candidate.text.istitle()
    )
    if is_phrase and not is_typed and vocabulary.has_in_lower_case(candidate.text):
        return replace(candidate, type=EntityType.CONCEPT, confidence=0.6)
    return candidate
