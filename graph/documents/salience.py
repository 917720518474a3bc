"""How much each mention matters in its document. An entity has the sum of its mentions' saliences."""

import math
from collections import Counter

from ...core.extraction import EntityType, Extraction

# Places and cited works are mostly named in passing, and amounts and dates always are.
TYPE_WEIGHTS = {
    EntityType.PRODUCT: 0.8,
    EntityType.CONCEPT: 0.7,
    EntityType.LOCATION: 0.5,
    EntityType.DOCUMENT: 0.5,
    EntityType.MONEY: 0.1,
    EntityType.DATE: 0.1,
}
# Multiples of a power of two add up exactly, so the sum does not depend on the order of the documents.
STEP = 1 / 64


def saliences(extraction: Extraction) -> list[float]:
    """A mention gains from the passages that name it or are about it, and from its relations."""
    relations = Counter(end for each in extraction.statements for end in (each.head, each.tail))
    found = []
    for number, mention in enumerate(extraction.mentions):
        uses = len(mention.passages) + len(mention.subject_of) + relations[number]
        weight = TYPE_WEIGHTS.get(mention.type, 1.0) * mention.confidence * math.log2(1 + uses)
        found.append(round(weight / STEP) * STEP)
    return found
