"""MemNN's hashing: only the facts that share a bucket with the question are scored."""

import warnings
from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
from scipy.cluster.vq import kmeans2

from memviz.models.memnn import MemNN
from memviz.models.memnn_features import QUESTION
from memviz.stories.parsed import Clause


def word_buckets(model: MemNN) -> Mapping[str, int]:
    """One bucket a word. A fact that shares no word with the question is never found."""
    return model.vocabulary.index


def cluster_buckets(model: MemNN, clusters: int, rng: np.random.Generator) -> Mapping[str, int]:
    """k-means on the trained word vectors of U_O, so that words which mean alike share a bucket.

    A word has a vector as part of a question, and another as part of a fact. We cluster the direction of their sum.
    """
    vectors = model.sparse("O", ([f"{QUESTION}|{word}", f"y|{word}"] for word in model.vocabulary.words))
    points = vectors.matrix @ model.parameters["U_O"][vectors.used]
    points /= np.linalg.norm(points, axis=1, keepdims=True) + 1e-12
    with warnings.catch_warnings(action="ignore", category=UserWarning):  # an empty cluster does no harm
        _, labels = kmeans2(points, min(clusters, len(points)), minit="points", seed=rng)
    return dict(zip(model.vocabulary.words, labels.tolist(), strict=True))


class Found(NamedTuple):
    fact: int | None  # None if no fact shares a bucket with the question
    scored: int


class HashedMemory:
    """One hop by content alone, as in the paper's large-scale experiment. With no `buckets`, every fact is scored."""

    def __init__(self, model: MemNN, facts: Sequence[Clause], buckets: Mapping[str, int] | None = None) -> None:
        if model.config.context:
            raise ValueError("exact-match features depend on the question, so facts cannot be embedded beforehand")
        self.model, self.buckets = model, buckets
        x = model.input((), [])
        self.vectors, _ = model.embed("O", model.sparse("O", (x.candidate(model.bag(fact)) for fact in facts)))
        members: defaultdict[int, list[int]] = defaultdict(list)
        for number, fact in enumerate(facts):
            for bucket in self._buckets_of(fact):
                members[bucket].append(number)
        self.members = {bucket: np.array(numbers) for bucket, numbers in members.items()}

    def _buckets_of(self, clause: Clause) -> set[int]:
        return {self.buckets[word.key] for word in clause if word.key in self.buckets} if self.buckets else set()

    def find(self, question: Clause) -> Found:
        (query,), _ = self.model.embed("O", self.model.sparse("O", [self.model.input(question, []).features]))
        if self.buckets is None:
            return Found(int((self.vectors @ query).argmax()), len(self.vectors))
        filed = [self.members[bucket] for bucket in self._buckets_of(question) if bucket in self.members]
        if not filed:
            return Found(None, 0)
        ordered = np.sort(np.concatenate(filed))
        candidates = ordered[np.diff(ordered, prepend=-1) > 0]
        return Found(int(candidates[(self.vectors.take(candidates, 0) @ query).argmax()]), len(candidates))
