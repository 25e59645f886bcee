"""MemNN's word and cluster hashing on a memory of 100,000 facts: `python -m benchmarks.hashing`.

A fact is "subject relation value". A question names a subject and a relation, each half the time by a synonym that
no fact uses. MemNN learns from other questions than the ones that it is tested on.
"""

import time
from itertools import product
from random import Random
from statistics import mean

import numpy as np
from threadpoolctl import threadpool_limits

from benchmarks.tables import publish
from memviz.models.hashing import HashedMemory, cluster_buckets, word_buckets
from memviz.models.memnn import MemNN, MemNNConfig
from memviz.stories.story import Question, Story
from memviz.stories.words import plain_words
from memviz.training import supervised
from memviz.training.course import course
from memviz.training.results import write_table

SUBJECTS, RELATIONS, VALUES = 1000, 100, 10
LESSONS, TESTS, CLUSTERS = 30_000, 2000, 200


def main() -> None:
    rng = Random(0)
    pairs = list(product(range(SUBJECTS), range(RELATIONS)))
    facts = [f"subject{subject} relation{relation} value{rng.randrange(VALUES)}" for subject, relation in pairs]

    def question(fact: int) -> str:
        subject, relation = pairs[fact]
        return f"{rng.choice(('subject', 'nickname'))}{subject} {rng.choice(('relation', 'paraphrase'))}{relation}?"

    def lesson(fact: int) -> Story:
        """The right fact among wrong ones, which share its subject or its relation."""
        subject, relation = pairs[fact]
        wrong = {subject * RELATIONS + other for other in rng.sample(range(RELATIONS), 8)}
        wrong |= {other * RELATIONS + relation for other in rng.sample(range(SUBJECTS), 24)}
        told = [facts[number] for number in (fact, *sorted(wrong - {fact}))]
        return Story(tuple(told), (Question(question(fact), len(told), facts[fact].split()[-1], (0,)),))

    asked = rng.sample(range(len(facts)), LESSONS + TESTS)
    lessons = course([[lesson(fact) for fact in asked[:LESSONS]]])
    *_, last = supervised.fit(lessons, MemNNConfig(hops=1, dim=64, time=False), supervised.Schedule(epochs=4), seed=0)
    model = last.model()
    assert isinstance(model, MemNN)

    clauses = [plain_words(fact, ()) for fact in facts]
    tests = {fact: plain_words(question(fact), ()) for fact in asked[LESSONS:]}
    clusters = cluster_buckets(model, CLUSTERS, np.random.default_rng(0))
    rows = []
    for name, buckets in {"none": None, "word": word_buckets(model), "cluster": clusters}.items():
        memory, start = HashedMemory(model, clauses, buckets), time.process_time()
        found = {fact: memory.find(words) for fact, words in tests.items()}
        milliseconds = 1000 * (time.process_time() - start) / TESTS
        right = mean(one.fact == fact for fact, one in found.items())
        rows.append((name, f"{mean(one.scored for one in found.values()):,.0f}", f"{milliseconds:.2f}", f"{right:.1%}"))
    headings = ("hashing", "facts scored", "ms a question", "right fact found")
    table = {heading: list(cells) for heading, *cells in zip(headings, *rows, strict=True)}
    write_table("hashing", table)
    publish("hashing", table)


if __name__ == "__main__":
    with threadpool_limits(1):
        main()
