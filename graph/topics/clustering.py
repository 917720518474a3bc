"""Groups documents by their meaning and their wording. The same documents always give the same groups."""

import math
from dataclasses import dataclass

import numpy as np
from sklearn.cluster import AgglomerativeClustering
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.metrics import silhouette_score
from sklearn.preprocessing import normalize

from ...core.text import STOP_WORDS, stem, words

MOST_TOPICS = 20
# Clustering takes the square of this in time and memory. Further documents join the nearest group.
MOST_CLUSTERED = 1500
# The weaker axes tell single documents apart, and not groups.
DIMENSIONS = 64


@dataclass(frozen=True)
class Sample:
    """What is read of a document. `meaning` is the mean of its passages' embeddings."""

    id: str
    title: str
    file_name: str
    headings: list[str]
    text: str
    meaning: np.ndarray
    stop_words: frozenset[str] = STOP_WORDS


def group(samples: list[Sample]) -> list[list[Sample]]:
    """The groups, each with its most typical document first."""
    if len(samples) <= 2:
        return [[each] for each in samples]
    chosen = np.unique(np.linspace(0, len(samples) - 1, MOST_CLUSTERED).astype(int))
    likeness = _likeness(samples, chosen)
    labels = _clusters(likeness[chosen])
    fit = np.column_stack([likeness[:, labels == label].mean(axis=1) for label in np.unique(labels)])
    nearest = fit.argmax(axis=1)
    nearest[chosen] = labels
    typical_first = np.argsort(-fit[np.arange(len(samples)), nearest].round(6), kind="stable")
    return [[samples[n] for n in typical_first if nearest[n] == label] for label in np.unique(labels)]


def _likeness(samples: list[Sample], chosen: np.ndarray) -> np.ndarray:
    """Compare each document with each chosen one: the mean of the cosines by meaning and by wording."""
    meanings = np.array([each.meaning for each in samples])
    # What all the documents have in common tells none apart.
    meanings = np.asarray(normalize(meanings - meanings.mean(axis=0)))
    wording = TfidfVectorizer(analyzer=_terms, sublinear_tf=True).fit_transform(samples).tocsr()  # pyright: ignore
    return (meanings @ meanings[chosen].T + (wording @ wording[chosen].T).toarray()) / 2


def _terms(sample: Sample) -> list[str]:
    found = words(" ".join([*[sample.title] * 3, sample.file_name, *sample.headings, sample.text]))
    return [stem(word) for word in found if word not in sample.stop_words and not word.isdigit()] or [""]


def _clusters(likeness: np.ndarray) -> np.ndarray:
    """Ward's method, with the number of clusters whose silhouette is best."""
    values, axes = np.linalg.eigh(likeness)
    points = (axes * np.sqrt(values.clip(0)))[:, -DIMENSIONS:]
    count = len(points)
    most = min(MOST_TOPICS, count - 1, round(2 * math.sqrt(count)))
    least = min(max(2, round(math.sqrt(count / 2))), MOST_TOPICS // 2)
    cuts = [AgglomerativeClustering(number).fit_predict(points) for number in range(least, most + 1)]
    return max(cuts, key=lambda labels: silhouette_score(points, labels))
