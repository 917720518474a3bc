"""The two models of retrieval: one places texts by meaning, one scores a passage against a question."""

from collections.abc import Sequence

import numpy as np

from ...core.settings import Settings
from ..cache import ModelCache
from .encoder import load_encoder


def embed(settings: Settings, texts: Sequence[str]) -> list[np.ndarray]:
    """Vectors of length 1."""
    encoder = load_encoder(settings.downloads, settings.embedding_model, 256)
    means = [tokens.mean(axis=0) for tokens in encoder.run([encoder.encode(text) for text in texts])]
    return [mean / np.linalg.norm(mean) for mean in means]


def embed_cached(settings: Settings, cache: ModelCache, texts: Sequence[str]) -> list[np.ndarray]:
    def compute(missing: list[str]) -> list[bytes]:
        return [vector.tobytes() for vector in embed(settings, missing)]

    return [np.frombuffer(raw, np.float32) for raw in cache.outputs(settings.embedding_model, texts, compute)]


def rerank(settings: Settings, question: str, passages: Sequence[str]) -> list[float]:
    """Logits: above 0, a passage more likely than not answers the question."""
    encoder = load_encoder(settings.downloads, settings.reranking_model, 320)
    return [float(logits[0]) for logits in encoder.run([encoder.encode(question, text) for text in passages])]
