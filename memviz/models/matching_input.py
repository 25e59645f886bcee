"""I for the matching model: each name becomes a vector made from the words around it."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from memviz.models.arrays import Bools, Floats, Gradients, Ints, Matrix, Parameters, Rows, counting, summing
from memviz.models.base import Vocabulary
from memviz.models.episode import Episode
from memviz.turns import paced

NEW, START = -2, -1  # the last two rows of the embedding: any new word, and the start of a clause
WINDOW = 11  # words further away than this are not seen
SHORT = 80  # words. For one such story, sparse matrices and merging equal pairs cost more than they save
_OFFSETS = np.arange(-WINDOW, WINDOW + 1)
_BEYOND = np.full(WINDOW, -1)  # the clause of a place past either end, since a negative index wraps round


class Encoded(NamedTuple):
    """One episode as arrays with an entry a word. Each clause opens with START, and the question comes first."""

    word: Ints
    row: Ints  # the word's row in the query: 0 for START
    clause: Ints
    slot: Ints  # [clauses], -1 for the question
    share: Floats  # [clauses]
    column: Ints  # [rows] where each name stands among the candidate answers
    names: list[str]  # rows 1, 2, ...
    candidates: int
    target: int


def encode(episode: Episode, vocabulary: Vocabulary) -> Encoded:
    index = vocabulary.index
    rows: dict[str, int] = {}
    tokens: list[int] = []
    for number, clause in enumerate(paced(episode.clauses())):
        tokens += START, 0, number
        for mention in clause:
            key = mention.key
            tokens += index.get(key, NEW), rows.setdefault(key, len(rows) + 1), number
    word, row, clause_of = np.array(tokens, np.int32).reshape(-1, 3).T
    columns = dict(vocabulary.answer_index)
    column = np.array([-1] + [columns.setdefault(name, len(columns)) for name in rows])
    slot = np.array([-1] + [entry.slot for entry in episode.entries], np.int32)
    share = np.array([1] + [entry.share for entry in episode.entries], np.float32)
    return Encoded(word, row, clause_of, slot, share, column, list(rows), len(columns), columns.get(episode.answer, 0))


class Batch(NamedTuple):
    """A mention is one use of a name, or the start of a clause. The questions' mentions come first."""

    context: Matrix  # [mentions, pairs] which (word, place) pairs surround each mention
    pair_word: Ints
    pair_place: Ints
    asked: Matrix  # [rows, mentions in questions]
    told: Matrix  # [rows, mentions in facts]
    row: Ints  # [mentions in facts]
    cell: Ints  # [mentions in facts] episode * slots + slot
    share: Floats  # [mentions in facts, 1]
    filled: Bools  # [batch, slots]
    owner: Ints  # [rows] the episode that each row of the query belongs to
    owned: Matrix  # [batch, rows]
    gist: Ints  # [batch] each episode's row 0
    column: Ints  # [rows]
    candidates: Bools  # [batch, columns]
    target: Ints


@cache
def _places(reach: int) -> Ints:
    """[2, window]  A neighbour's place is its distance, up to `reach`. The start of a clause has places of its own."""
    return _OFFSETS.clip(-reach, reach) + np.array([[reach], [2 * reach + 1]])


def make_batch(encoded: Sequence[Encoded], vocabulary: Vocabulary, reach: int) -> Batch:
    size, fields = len(encoded), list(zip(*encoded, strict=True))
    word, row, clause, slot, share, column = map(np.concatenate, fields[:6])
    sizes = np.array([(len(one.word), len(one.slot), len(one.column)) for one in encoded]).T
    (tokens, _, rows), (_, first_clause, gist) = sizes, sizes.cumsum(1) - sizes
    episode, owner = np.arange(size).repeat(tokens), np.arange(size).repeat(rows)
    clause = clause + first_clause[episode]

    mention = (row >= 0).nonzero()[0]
    in_fact = slot[clause[mention]] >= 0
    asked, told = mention[~in_fact], mention[in_fact]
    mention = np.concatenate([asked, told])

    around = mention[:, None] + _OFFSETS  # [mentions, window]
    inside = np.concatenate([clause, _BEYOND])[around] == clause[mention][:, None]
    places, kinds = _places(reach).take(row[mention] == 0, 0)[inside], 3 * reach + 2
    pairs = word[around[inside]] % (len(vocabulary.words) + 2) * kinds + places
    dense = size == 1 and len(word) <= SHORT
    pairs, pair = (pairs, np.arange(len(pairs))) if dense else np.unique(pairs, return_inverse=True)
    pair_word, pair_place = np.divmod(pairs, kinds)

    slots, candidates = [int(one.slot[-1]) + 1 for one in encoded], [one.candidates for one in encoded]
    row, width, told_clause = row + gist[episode], max(*slots, 1), clause[told]

    def adding(groups: Ints, count: int) -> Matrix:
        return counting(np.arange(len(groups)), groups, (len(groups), count), dense).T

    return Batch(
        context=counting(inside.nonzero()[0], pair, (len(mention), len(pairs)), dense),
        pair_word=pair_word,
        pair_place=pair_place,
        asked=adding(row[asked], len(owner)),
        told=adding(row[told], len(owner)),
        row=row[told],
        cell=episode[told] * width + slot[told_clause],
        share=share[told_clause][:, None],
        filled=np.greater.outer(slots, np.arange(width)),
        owner=owner,
        owned=adding(owner, size),
        gist=gist,
        column=column,
        candidates=np.greater.outer(candidates, np.arange(max(candidates))),
        target=np.array([one.target for one in encoded]),
    )


def embed(parameters: Parameters, batch: Batch) -> tuple[Floats, Callable[[Floats, Gradients], None]]:
    """h = relu(Σ_j l_j * E x_j): position encoding, with each l_j learned and counted from the mention.

    The result is h + relu(h M).
    """
    words, places = parameters["E"].take(batch.pair_word, 0), parameters["L"].take(batch.pair_place, 0)
    first = np.maximum(batch.context @ (words * places), 0)  # [mentions, hidden]
    second = np.maximum(first @ parameters["M"], 0)

    def backward(d_hidden: Floats, gradients: Gradients) -> None:
        d_second = d_hidden * (second > 0)
        gradients["M"] = first.T @ d_second
        d_pairs = batch.context.T @ ((d_hidden + d_second @ parameters["M"].T) * (first > 0))
        used, which = np.unique(batch.pair_word, return_inverse=True)
        gradients["E"] = Rows(used, summing(which, len(used)) @ (d_pairs * places))
        gradients["L"] = summing(batch.pair_place, len(parameters["L"])) @ (d_pairs * words)

    return first + second, backward
