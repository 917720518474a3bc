"""How much each mention matters in its document. An entity has the sum of its mentions' saliences."""

import math
from collections import Counter

from ...core.extraction import Doubt, EntityType, Extraction

# Places and cited works are mostly named in passing, and amounts and dates always are.
TYPE_WEIGHTS = {
    EntityType.PRODUCT: 0.8,
    EntityType.CONCEPT: 0.7,
    EntityType.LOCATION: 0.5,
    EntityType.DOCUMENT: 0.5,
    EntityType.MONEY: 0.05,
    EntityType.DATE: 0.05,
}
DOUBT_WEIGHTS = {Doubt.NONE: 1.0, Doubt.SLIGHT: 0.8, Doubt.STRONG: 0.7, Doubt.ENTIRE: 0.15}
# Multiples of a power of two add up exactly, so the sum does not depend on the order of the documents.
STEP = 1 / 64


def saliences(extraction: Extraction) -> list[float]:
    """Rate each mention by the passages that name it, if only as "we", and by its relations."""
    relations = Counter(end for each in extraction.statements for end in (each.head, each.tail))
    meant = {(number, each.citation.passage) for each in extraction.findings for number in each.about}
    meant |= {(number, at) for number, each in enumerate(extraction.mentions) for at in each.passages}
    passages = Counter(number for number, _ in meant)
    found = []
    for number, mention in enumerate(extraction.mentions):
        uses = passages[number] + relations[number] + 2 * mention.is_document_subject
        weight = TYPE_WEIGHTS.get(mention.type, 1.0) * DOUBT_WEIGHTS[mention.doubt]
        weight *= 1.0 if mention.doubt else mention.confidence
        # Neither a long document nor a name in every footer may outweigh all else.
        found.append(round(weight * math.log2(1 + uses) ** 1.5 / STEP) * STEP)
    return found
