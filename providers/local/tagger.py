"""The BERT tagger, which finds the names of people, organisations and places."""

import json
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from tokenizers import Encoding

from ...core.settings import Settings
from ..cache import ModelCache
from . import foreign_tagger
from .encoder import load_encoder, softmax


class Tag(NamedTuple):
    start: int
    end: int
    label: str  # PER, ORG, LOC or MISC
    confidence: float


def tag(
    settings: Settings, cache: ModelCache, texts: Sequence[str], is_foreign: bool = False
) -> list[list[Tag]]:
    """Texts that are not in English go to the multilingual embedder, unless the user has set a tagger."""

    def in_english(missing: list[str]) -> list[bytes]:
        encoder = load_encoder(settings.downloads, settings.tagging_model, 512)
        encodings = [encoder.encode(text) for text in missing]
        outputs = zip(encodings, encoder.run(encodings), strict=True)
        return [json.dumps(_tags(*output, encoder.labels)).encode() for output in outputs]

    def in_any_language(missing: list[str]) -> list[bytes]:
        return [json.dumps(names).encode() for names in foreign_tagger.names_in(settings.downloads, missing)]

    if is_foreign and "tagging_model" not in settings.model_fields_set:
        if not (texts and foreign_tagger.is_ready(settings.downloads)):
            return [[] for _ in texts]
        stored = cache.outputs(foreign_tagger.NAME, texts, in_any_language)
    else:
        stored = cache.outputs(settings.tagging_model, texts, in_english)
    return [[Tag(*fields) for fields in json.loads(raw)] for raw in stored]


def _tags(encoding: Encoding, logits: np.ndarray, labels: dict[int, str]) -> list[Tag]:
    """Join pieces into tags. A word takes the label of its first piece."""
    tags: list[Tag] = []
    previous_word, previous_label = None, ""
    for word, (start, end), chances in zip(encoding.word_ids, encoding.offsets, softmax(logits), strict=True):
        if word is None:
            continue
        position, _, label = labels[int(chances.argmax())].partition("-")
        if word == previous_word:
            position, label = "I", previous_label
        if label and position == "I" and label == previous_label:
            tags[-1] = tags[-1]._replace(end=end)
        elif label:
            tags.append(Tag(start, end, label, round(float(chances.max()), 3)))
        previous_word, previous_label = word, label
    return tags
