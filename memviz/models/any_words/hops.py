"""O: the hops. A vector has a column for each word of the story, with WIDTH numbers in it.

    u = Σ B h over the question's words, each added into its own column; m_i and c_i likewise, with A and C
    p = softmax(u · m_i + time_i)      o = Σ p_i c_i      next u = H u + o

A note has few words, so m_i and c_i are kept word by word, and only written out in full to be shown.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from memviz.models.arrays import Bools, Floats, Ints, Parameters, namespace, sigmoid, softplus, sum_by

WIDTH = 4
TIME_PARTS = ("before", "after", "read", "superseded", "preceded")
ABSENT = -1e4  # the score of a slot that holds no note


def shapes(dim: int) -> dict[str, tuple[int, ...]]:
    return {
        **{f"hop.{name}": (dim, WIDTH) for name in "ABC"},
        "hop.H": (WIDTH, WIDTH),
        "time.up": (2 * dim, dim),
        "time.down": (dim, len(TIME_PARTS) + 2),
        "time.offset": (len(TIME_PARTS) + 2,),
    }


class Memory(NamedTuple):
    keys: Floats  # [words, WIDTH]  what each word adds to its note's m_i
    values: Floats  # [words, WIDTH]  and to its c_i
    column: Ints  # [words]
    slot: Ints  # [words]  the question's words come after the last slot
    gists: Floats  # [slots, dim]  each note's mean h, which only the time term uses
    present: Bools  # [slots]


class WordHop(NamedTuple):
    query: Floats  # [columns, WIDTH]
    time_parts: Floats  # [TIME_PARTS, slots]
    scores: Floats  # [slots + 1]  the last one is "nothing"
    weights: Floats  # [slots + 1]
    readout: Floats  # [columns, WIDTH]
    next_query: Floats  # [columns, WIDTH]


def _entries(numbers: Floats, column: Ints) -> Floats:
    """A word's first number is how much it matters, and is never negative. The other three tell its role."""
    xp = namespace(numbers)
    return xp.where((xp.arange(WIDTH) == 0) & (column > 0)[:, None], softplus(numbers), numbers)


def store(parameters: Parameters, h: Floats, column: Ints, slot: Ints, share: Floats, slots: int) -> Memory:
    """`share` is 1, unless G blended several notes into one slot."""
    xp, share = namespace(h), share[:, None]
    keys = share * _entries(h @ parameters["hop.A"], column)
    values = share * (h @ parameters["hop.C"])
    lengths = sum_by(slot, share, slots + 2)[:slots]
    gists = sum_by(slot, share * h, slots + 2)[:slots] / xp.maximum(lengths, 1)
    return Memory(keys, values, column, slot, gists, lengths[:, 0] > 0)


def ask(parameters: Parameters, h: Floats, column: Ints, in_question: Bools, columns: int) -> tuple[Floats, Floats]:
    """The first query u, and the question's mean h."""
    entries = _entries(h @ parameters["hop.B"], column)
    asked = in_question[:, None].astype(h.dtype)
    return sum_by(column, asked * entries, columns), (asked * h).sum(0) / asked.sum()


def run_hops(
    parameters: Parameters,
    memory: Memory,
    query: Floats,
    gist: Floats,
    readouts: Sequence[Callable[[Floats], Floats]],
    time: bool = True,
) -> list[WordHop]:
    """One hop for each of the `readouts`, which turn scores into weights: softmax, or one-hot at the argmax."""
    xp, slots, hops = namespace(query), len(memory.present), list[WordHop]()
    last_read = all_read = xp.zeros(slots, query.dtype)
    for choose in readouts:
        products = (query[memory.column] * memory.keys).sum(-1)  # [words]
        match = xp.where(memory.present, sum_by(memory.slot, products, slots + 2)[:slots], ABSENT)  # u · m_i

        # What was asked, and what has been read, set the time term's coefficients and the score of "nothing".
        gist = gist + xp.tanh(xp.concatenate([gist, last_read @ memory.gists]) @ parameters["time.up"])
        settings = gist @ parameters["time.down"] + parameters["time.offset"]
        time_parts = _time_parts(match, last_read, all_read, settings[:-1], time)

        scores = xp.concatenate([match + time_parts.sum(0), settings[-1:]])
        weights = choose(scores)  # p
        of_word = xp.concatenate([weights[:slots], xp.zeros(2, query.dtype)])[memory.slot]
        readout = sum_by(memory.column, of_word[:, None] * memory.values, len(query))  # o = Σ p_i c_i
        next_query = query @ parameters["hop.H"] + readout  # H u + o, with one H for every column

        hops.append(WordHop(query, time_parts, scores, weights, readout, next_query))
        query, last_read, all_read = next_query, weights[:slots], all_read + weights[:slots]
    return hops


def _time_parts(match: Floats, last_read: Floats, all_read: Floats, settings: Floats, time: bool) -> Floats:
    """Each part compares a note with other notes, and none counts its age, so they hold at any length of story."""
    xp = namespace(match)
    read_so_far = xp.cumsum(last_read)
    before = time * settings[0] * (read_so_far[-1] - read_so_far)  # told before the note that the last hop read
    after = time * settings[1] * (read_so_far - last_read)
    read = settings[2] * all_read  # an earlier hop has read it

    score, leeway = match + before + after + read, settings[5]
    superseded = time * settings[3] * _rivalry(score[::-1], leeway)[::-1]
    preceded = time * settings[4] * _rivalry(score, leeway)
    return xp.stack([before, after, read, superseded, preceded])


def _rivalry(score: Floats, leeway: Floats) -> Floats:
    """0 unless a note further up the list scores about as well. Then 1, and more if several of those are near the best."""
    xp = namespace(score)
    best_above = xp.maximum.accumulate(xp.concatenate([xp.full(1, ABSENT, score.dtype), score[:-1]]))
    near_best = sigmoid(score - score.max() + leeway)
    return sigmoid(best_above - score + leeway) * (1 + xp.log1p(xp.cumsum(near_best) - near_best))
