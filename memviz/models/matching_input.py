"""I for the matching model: each name becomes a vector made from the words around it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy.sparse import csc_array, csr_array

from memviz.models.arrays import Bools, Floats, Gradients, Ints, Parameters, Rows, summing
from memviz.models.base import Vocabulary
from memviz.models.episode import Episode
from memviz.stories.lexicon import Kind

NEW, START = -2, -1  # the last two rows of the embedding: any new word, and the start of a clause
WINDOW = 11  # words further away than this are not seen


class Encoded(NamedTuple):
    """One episode as arrays with an entry a word. Each clause opens with START, and the question comes first."""

    word: Ints
    row: Ints  # the word's row in the query: 0 for START, -1 for a word that is no name
    clause: Ints
    slot: Ints  # [clauses], -1 for the question
    share: Floats  # [clauses]
    names: list[str]  # rows 1, 2, ...
    column: Ints  # [rows] where each name stands among the candidate answers
    target: int


def encode(episode: Episode, vocabulary: Vocabulary) -> Encoded:
    index, answers = vocabulary.index, vocabulary.answers
    rows: dict[str, int] = {}
    tokens: list[tuple[int, int, int]] = []
    for number, clause in enumerate(episode.clauses()):
        tokens.append((START, 0, number))
        for _, key, kind in clause:
            named = kind is Kind.NOUN or key not in index
            tokens.append((index.get(key, NEW), rows.setdefault(key, len(rows) + 1) if named else -1, number))
    word, row, clause_of = np.array(tokens, np.int32).T
    columns = {answer: number for number, answer in enumerate(answers)}
    column = [-1, *(columns.setdefault(name, len(columns)) for name in rows)]
    slot = np.array([-1, *(entry.slot for entry in episode.entries)], np.int32)
    share = np.array([1, *(entry.share for entry in episode.entries)], np.float32)
    return Encoded(word, row, clause_of, slot, share, list(rows), np.array(column), columns.get(episode.answer, 0))


@dataclass(frozen=True)
class Batch:
    """A mention is one use of a name, or the start of a clause. The questions' mentions come first."""

    context: csr_array  # [mentions, pairs] which (word, place) pairs surround each mention
    pair_word: Ints
    pair_place: Ints
    asked: csc_array  # [rows, mentions in questions]
    told: csc_array  # [rows, mentions in facts]
    row: Ints  # [mentions in facts]
    cell: Ints  # [mentions in facts] episode * slots + slot
    share: Floats  # [mentions in facts, 1]
    filled: Bools  # [batch, slots]
    owner: Ints  # [rows] the episode that each row of the query belongs to
    owned: csc_array  # [batch, rows]
    gist: Ints  # [batch] each episode's row 0
    column: Ints  # [rows]
    candidates: Bools  # [batch, columns]
    target: Ints


def make_batch(encoded: Sequence[Encoded], vocabulary: Vocabulary, reach: int) -> Batch:
    size = len(encoded)
    word, row, clause, slot, share, column = (
        np.concatenate([getattr(one, name) for one in encoded])
        for name in ("word", "row", "clause", "slot", "share", "column")
    )
    tokens, clauses, rows = (
        np.array([len(getattr(one, name)) for one in encoded]) for name in ("word", "slot", "column")
    )
    episode, gist = np.repeat(np.arange(size), tokens), np.cumsum(rows) - rows
    clause = clause + (np.cumsum(clauses) - clauses)[episode]

    in_question = slot[clause] < 0
    asked, told = np.flatnonzero((row >= 0) & in_question), np.flatnonzero((row >= 0) & ~in_question)
    mention = np.concatenate([asked, told])
    offsets = np.arange(-WINDOW, WINDOW + 1)
    edge = np.full(WINDOW, -1)
    inside = np.concatenate([edge, clause, edge])[mention[:, None] + offsets + WINDOW] == clause[mention, None]
    which, offset = np.nonzero(inside)
    # A neighbour's place is its distance, up to `reach`. The start of a clause has places of its own.
    place = offsets[offset].clip(-reach, reach) + reach + (reach + 1) * (row[mention[which]] == 0)
    places = 3 * reach + 2
    neighbour = word[mention[which] + offsets[offset]] % (len(vocabulary.words) + 2)
    pairs, pair = np.unique(neighbour * places + place, return_inverse=True)
    starts = np.concatenate([[0], np.cumsum(inside.sum(1))])

    slots = np.array([one.slot[-1] + 1 for one in encoded])
    widths = np.array([max(one.column.max() + 1, len(vocabulary.answers)) for one in encoded])
    row, owner, width = row + gist[episode], np.repeat(np.arange(size), rows), max(slots.max(), 1)
    return Batch(
        context=csr_array((np.ones(len(pair), np.float32), pair, starts), shape=(len(mention), len(pairs))),
        pair_word=pairs // places,
        pair_place=pairs % places,
        asked=summing(row[asked], len(owner)),
        told=summing(row[told], len(owner)),
        row=row[told],
        cell=episode[told] * width + slot[clause[told]],
        share=share[clause[told], None],
        filled=np.arange(width) < slots[:, None],
        owner=owner,
        owned=summing(owner, size),
        gist=gist,
        column=column,
        candidates=np.arange(widths.max()) < widths[:, None],
        target=np.array([one.target for one in encoded]),
    )


def embed(parameters: Parameters, batch: Batch) -> tuple[Floats, Callable[[Floats, Gradients], None]]:
    """h = relu(Σ_j l_j * E x_j): position encoding, with each l_j learned and counted from the mention.

    The result is h + relu(h M).
    """
    words, places = parameters["E"][batch.pair_word], parameters["L"][batch.pair_place]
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
