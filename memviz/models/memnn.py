"""MemNN (Weston, Chopra and Bordes, 2015), with the extensions of the bAbI paper.

    o_k = argmax_i s_O([x, m_o1, ..., m_o(k-1)], m_i)        r = argmax_w s_R([x, m_o1, ...], w)
    s(x, y) = E(x) · E(y)        E(x) = U Φ(x), or tanh(W tanh(U Φ(x))) with the nonlinearity

Write time makes each argmax a series of duels. The three time flags are ±1 where the paper has 0 and 1, since in
the first hop's scan 0/1 flags are all zero and could never favour the newer fact.

With adaptive memory, the latest fact found has a block of Φ to itself. That is ours: the papers give found facts one block.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property, partial
from typing import NamedTuple, Self

import numpy as np
from scipy.sparse import csr_array

from memviz.models.arrays import Floats, Gradients, Ints, Rows, gaussian, summing
from memviz.models.base import UNSTEERED, Model, Prediction, Steering, Vocabulary, ranked
from memviz.models.episode import Entry, Episode
from memviz.models.memnn_features import STOP, Bag, Input, bag, numbered
from memviz.models.trace import Candidate, Hop, Term
from memviz.stories.parsed import Clause
from memviz.stories.tokens import Token
from memviz.turns import paced


@dataclass(frozen=True)
class MemNNConfig:
    """The defaults are the first paper's plain model."""

    hops: int = 2  # with a stop fact, the most that it may take
    dim: int = 100
    stop: bool = False  # adaptive memory: hop until the stop fact wins
    ngrams: int = 1
    nonlinear: bool = False
    context: int = 0  # exact-match features, telling this many places each side apart; 0 for none
    time: bool = True  # the write-time flags
    features: dict[str, list[str]] = field(default_factory=dict, repr=False)  # the rows of U_O and U_R


class Sparse(NamedTuple):
    """Φ for many texts, over only the features that they use."""

    matrix: csr_array  # [texts, used]
    used: Ints


def duel(content: Floats, flags: Floats, timing: Floats) -> Floats:
    """s_Ot(x, y, y'), given content = s(x, y) - s(x, y'). Positive prefers y."""
    return content + (flags * timing).sum(-1)


def time_flags(x: Ints | int, y: Ints | int, other: Ints | int) -> Floats:
    """Is x older than y, x older than y', y older than y'? The stop fact, at -1, has no age."""
    ages = np.array(np.broadcast_arrays(x, y, other))
    first, second = ages[[0, 0, 1]], ages[[1, 2, 2]]
    flags = np.where(first < second, 1, -1) * (np.minimum(first, second) >= 0)
    return np.moveaxis(flags, 0, -1).astype(np.float32, order="C")


def scan(content: Floats, age: int, timing: Floats, slots: list[int]) -> int:
    """The winner stays: each slot in turn challenges it, and a tie keeps the older one.

    A challenger is always the newer, so a duel is one number of its own less one of the holder's.
    """
    ages = np.append(np.arange(len(content) - 1), -1)
    attack = duel(content, time_flags(age, ages, -1), timing).tolist()
    defence = duel(content, -time_flags(age, len(content), ages) * np.array([0, 1, 1], np.float32), timing).tolist()
    winner = slots[0]
    for challenger in slots[1:]:
        if attack[challenger] > defence[winner]:
            winner = challenger
    return winner


class MemNN(Model):
    kind = "memnn"
    Config = MemNNConfig
    hard = True
    config: MemNNConfig

    @property
    def takes_new_words(self) -> bool:
        return self.config.context > 0

    @property
    def uses_time(self) -> bool:
        return self.config.time

    def shapes(self) -> dict[str, tuple[int, ...]]:
        dim = self.config.dim
        shapes: dict[str, tuple[int, ...]] = {f"U_{part}": (len(self.config.features[part]), dim) for part in "OR"}
        return shapes | {"U_time": (3, dim)} | dict.fromkeys(("W_O", "W_R") * self.config.nonlinear, (dim, dim))

    @classmethod
    def untrained(cls, config: MemNNConfig, vocabulary: Vocabulary, rng: np.random.Generator) -> Self:
        model = cls(config, vocabulary, {})
        for name, shape in model.shapes().items():
            model.parameters[name] = gaussian(rng, config.dim**-0.5 if name[0] == "W" else 0.03, *shape)
        return model

    @cached_property
    def _index(self) -> dict[str, dict[str, int]]:
        return {part: {name: i for i, name in enumerate(names)} for part, names in self.config.features.items()}

    # I

    def bag(self, clause: Clause) -> Bag:
        return bag(clause, self.config.ngrams, self.config.context)

    def input(self, question: Clause, found: Sequence[Sequence[Bag]]) -> Input:
        return Input.of(self.bag(question), found, latest_apart=self.config.stop)

    def sparse(self, part: str, rows: Iterable[Iterable[str]]) -> Sparse:
        columns, starts = numbered(rows, self._index[part])
        used, column = np.unique(np.array(columns, np.int32), return_inverse=True)
        parts = np.ones(len(columns), np.float32), column.astype(np.int32), np.array(starts, np.int32)
        return Sparse(csr_array(parts, shape=(len(starts) - 1, len(used))), used)

    def embed(self, part: str, features: Sparse) -> tuple[Floats, Callable[[Floats, Gradients], None]]:
        """E, with U_O or U_R."""
        inner = embedded = features.matrix @ self.parameters[f"U_{part}"][features.used]  # [texts, dim]
        if self.config.nonlinear:
            inner = np.tanh(inner)
            embedded = np.tanh(inner @ self.parameters[f"W_{part}"])

        def backward(gradient: Floats, gradients: Gradients) -> None:
            if self.config.nonlinear:
                gradient = gradient * (1 - embedded**2)
                gradients[f"W_{part}"] = inner.T @ gradient
                gradient = (gradient @ self.parameters[f"W_{part}"].T) * (1 - inner**2)
            gradients[f"U_{part}"] = Rows(features.used, features.matrix.T @ gradient)

        return embedded, backward

    # O

    def _hop(self, x: Input, age: int, entries: Sequence[Entry], open_slots: list[int], time: bool) -> "_Duels":
        rows = [x.features, *(x.candidate(self.bag(entry.clause)) for entry in paced(entries)), [STOP]]
        embedded, _ = self.embed("O", self.sparse("O", rows))
        query, candidates = embedded[0], embedded[1:]
        if len(entries) > (slots := entries[-1].slot + 1 if entries else 0):  # G has blended some
            shares = np.array([*(entry.share for entry in entries), 1], np.float32)
            candidates = summing(np.array([*(entry.slot for entry in entries), slots]), slots + 1) @ (
                candidates * shares[:, None]
            )
        content, timing = candidates @ query, self.parameters["U_time"] @ query * time

        winner = scan(content, age, timing, [-1] * (self.config.stop or not open_slots) + open_slots)
        return _Duels(x, age, query, candidates, content, timing, winner)

    def _hops(self, episode: Episode, steering: Steering) -> tuple[list["_Duels"], list[Input]]:
        """Each hop, and x after it."""
        hops, inputs, found = [], [], list[int]()
        x, age = self.input(episode.question, []), episode.slots
        for number in range(self.config.hops):
            open_slots = [slot for slot in range(episode.slots) if slot not in found or not self.config.stop]
            hop = self._hop(x, age, episode.entries, open_slots, steering.time and self.config.time)
            if number in steering.forced:
                hop = hop._replace(winner=max(steering.forced[number], key=lambda slot: hop.content[slot]))
            if hop.winner >= 0:
                found.append(age := hop.winner)
                facts = [[self.bag(entry.clause) for entry in episode.entries if entry.slot == slot] for slot in found]
                x = self.input(episode.question, facts)
            hops.append(hop)
            inputs.append(x)
            if hop.winner < 0:
                break
        return hops, inputs

    # R

    def answers(self, x: Input) -> dict[str, list[str]]:
        """Each word that could be the answer, with its features: the fixed answers, and any name in x."""
        words = dict.fromkeys([*self.vocabulary.answers, *(name for _, part in x.parts for name in part.names)])
        return {word: x.candidate(self.bag((Token(word, word),))) for word in words}

    def _respond(self, x: Input) -> tuple[Candidate, ...]:
        answers = self.answers(x)
        embedded, _ = self.embed("R", self.sparse("R", [x.features, *answers.values()]))
        return ranked(list(answers), embedded[1:] @ embedded[0])

    def predict(self, episodes: Sequence[Episode]) -> list[Prediction]:
        runs = (self._hops(episode, UNSTEERED) for episode in episodes)
        return [
            Prediction(self._respond(inputs[-1])[0].word, [h.winner for h in hops if h.winner >= 0])
            for hops, inputs in runs
        ]

    def explain(self, episode: Episode, steering: Steering = UNSTEERED) -> list[Hop]:
        hops, inputs = self._hops(episode, steering)
        slots, traced = np.arange(episode.slots), []
        for number, (hop, x) in enumerate(zip(hops, inputs, strict=True)):
            scores = duel(
                hop.content[:-1] - hop.content[hop.winner], time_flags(hop.age, slots, hop.winner), hop.timing
            )
            scores[slots == hop.winner] = 0
            stop = duel(hop.content[-1] - hop.content[hop.winner], time_flags(hop.age, -1, hop.winner), hop.timing)
            following = (
                hops[number + 1].query if hop is not hops[-1] else self.embed("O", self.sparse("O", [x.features]))[0][0]
            )
            traced.append(
                Hop(
                    query=hop.query,
                    scores=scores,
                    weights=(slots == hop.winner).astype(np.float32),
                    nothing_score=float(stop) * (hop.winner >= 0) if self.config.stop else None,
                    nothing_weight=float(hop.winner < 0),
                    readout=hop.candidates[hop.winner],
                    next_query=following,
                    rank=partial(self._respond, x),
                    terms=partial(self._terms, episode, hop, scores),
                )
            )
        return traced

    def _terms(self, episode: Episode, hop: "_Duels", scores: Floats, slot: int) -> list[Term]:
        """A word's part is what the fact's own score loses without it. The rest is mostly the winner's score."""
        clause = max((entry for entry in episode.entries if entry.slot == slot), key=lambda entry: entry.share).clause
        whole, words = self.bag(clause), list(dict.fromkeys(word.key for word in clause))
        without = [
            Bag(
                tuple(gram for gram in whole.grams if gram != word and word not in gram.split()),
                {name: around for name, around in whole.names.items() if name != word},
            )
            for word in words
        ]
        full, *rest = (
            self.embed("O", self.sparse("O", map(hop.x.candidate, [whole, *without])))[0] @ hop.query
        ).tolist()
        terms = [Term("word", word, full - lacking) for word, lacking in zip(words, rest, strict=True)]
        terms.append(
            Term("order", "", float(time_flags(hop.age, slot, hop.winner) @ hop.timing) * (slot != hop.winner))
        )
        return [*terms, Term("rest", "", float(scores[slot]) - sum(term.value for term in terms))]

    def word_row(self, word: str) -> tuple[str, tuple[int, ...]] | None:
        row = self._index["O"].get(f"y|{word}")
        return None if row is None else ("U_O", (row,))


class _Duels(NamedTuple):
    x: Input
    age: int  # the slot of the last fact found; for the question, one past the newest
    query: Floats  # E(x)
    candidates: Floats  # [slots + 1, dim] E(y), the stop fact last
    content: Floats
    timing: Floats  # [3] what each time flag is worth to this x
    winner: int  # -1 for the stop fact
