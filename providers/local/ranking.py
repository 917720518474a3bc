"""The two models of retrieval: one places texts by meaning, one scores a passage against a question."""

from collections.abc import Sequence

import numpy as np

from ...core.settings import Settings
from ..cache import ModelCache
from .choice import MULTILINGUAL, load_if_possible, may_switch, needs_multilingual
from .encoder import Encoder, load_encoder

EMBEDDED_TOKENS, RERANKED_TOKENS = 256, 320
# Without the multilingual reranker a cosine stands in: the one that counts as a logit of 0, and the slope.
EVEN_COSINE, LOGITS_A_COSINE = 0.5, 20


def embedder(settings: Settings) -> Encoder:
    """The one that every passage of the workspace has a vector of."""
    return load_encoder(settings.downloads, settings.embedding_model, EMBEDDED_TOKENS)


def multilingual_embedder(settings: Settings) -> Encoder | None:
    """Load the multilingual embedder. None if the workspace has no use for it, or it cannot be had."""
    if not may_switch(settings, "embedding_model"):
        return None
    consequence = "Texts in other languages will be found by their words alone."
    return load_if_possible(settings.downloads, MULTILINGUAL["embedding_model"], EMBEDDED_TOKENS, consequence)


def vectors_by(encoder: Encoder, texts: Sequence[str]) -> list[np.ndarray]:
    """Embed texts as vectors of length 1."""
    means = [tokens.mean(axis=0) for tokens in encoder.run([encoder.encode(text) for text in texts])]
    return [mean / np.linalg.norm(mean) for mean in means]


def embed(settings: Settings, texts: Sequence[str]) -> list[np.ndarray]:
    """Vectors to compare with each other. Those of another call may be another model's."""
    return vectors_by(embedder_for(settings, texts), texts)


def embed_cached(
    settings: Settings, cache: ModelCache, texts: Sequence[str], encoder: Encoder | None = None
) -> list[np.ndarray]:
    """Vectors to store: by the workspace's embedder, unless another is given."""

    def compute(missing: list[str]) -> list[bytes]:
        return [vector.tobytes() for vector in vectors_by(encoder or embedder(settings), missing)]

    name = encoder.name if encoder else settings.embedding_model
    return [np.frombuffer(raw, np.float32) for raw in cache.outputs(name, texts, compute)]


def cosines(settings: Settings, question: str, texts: Sequence[str]) -> list[float]:
    """How near each text is to the question, by the embedder that knows the languages of both."""
    encoders = [embedder_for(settings, [question, text]) for text in texts]
    found = {}
    for encoder in dict.fromkeys(encoders):
        own = [text for text, each in zip(texts, encoders, strict=True) if each is encoder]
        asked, *vectors = vectors_by(encoder, [question, *own])
        found |= {text: float(vector @ asked) for text, vector in zip(own, vectors, strict=True)}
    return [found[text] for text in texts]


def rerank(settings: Settings, question: str, passages: Sequence[str]) -> list[float]:
    """Logits: above 0, a passage more likely than not answers the question."""
    foreign = [text for text in passages if needs_multilingual(settings, "reranking_model", [question, text])]
    logits = dict(zip(foreign, _rerank_foreign(settings, question, foreign), strict=True)) if foreign else {}
    if english := [text for text in passages if text not in logits]:
        encoder = load_encoder(settings.downloads, settings.reranking_model, RERANKED_TOKENS)
        logits |= zip(english, _logits(encoder, question, english), strict=True)
    return [logits[text] for text in passages]


def embedder_for(settings: Settings, texts: Sequence[str]) -> Encoder:
    is_needed = needs_multilingual(settings, "embedding_model", texts)
    return (is_needed and multilingual_embedder(settings)) or embedder(settings)


def _rerank_foreign(settings: Settings, question: str, passages: Sequence[str]) -> list[float]:
    consequence = "The embedder will rank texts in other languages."
    name = MULTILINGUAL["reranking_model"]
    if encoder := load_if_possible(settings.downloads, name, RERANKED_TOKENS, consequence):
        return _logits(encoder, question, passages)
    return [LOGITS_A_COSINE * (cosine - EVEN_COSINE) for cosine in cosines(settings, question, passages)]


def _logits(encoder: Encoder, question: str, passages: Sequence[str]) -> list[float]:
    return [float(logits[0]) for logits in encoder.run([encoder.encode(question, text) for text in passages])]
