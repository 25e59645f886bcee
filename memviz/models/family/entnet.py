"""The Recurrent Entity Network (Henaff et al., 2017), with a slot for each name in the story.

It reads the story once, without the question, and learns what to write where: G, learned. The blocks (see mentions.py)
are ours, and so are the factors a and b, by which a slot writes differently when the sentence is about its own name.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from memviz.models.arrays import namespace, sigmoid
from memviz.models.base import UNSTEERED, Steering
from memviz.models.episode import Episode
from memviz.models.family.layers import Array, Loop, Weights, scan
from memviz.models.family.mentions import FLOOR, NEVER, MentionModel, Mentions, by_slot, embed, respond
from memviz.models.hop import Readout, softmax
from memviz.models.trace import Candidate, Hop, Term


@dataclass(frozen=True)
class EntNetConfig:
    hops: int = 1
    dim: int = 16  # of each block
    hidden: int = 32


class Write(NamedTuple):
    gates: Array  # [slots]  g
    sizes: Array  # [slots]  |g h~|, beside an old state of length 1


def prelu(x: Array, slopes: Array) -> Array:
    return namespace(x).where(x > 0, x, slopes * x)


def length(states: Array) -> Array:
    return namespace(states).sqrt((states**2).sum(axis=(1, 2)) + 1e-12)


def write(weights: Weights, states: Array, sentence: Array, share: Array) -> tuple[Array, Write]:
    """All slots at once. `states` is [slots, blocks, dim]. Slot j's key w_j is one learned vector, in block j."""
    own = namespace(states).eye(len(states), dtype=states.dtype)[..., None]
    content = states.reshape(len(states), -1) @ sentence.ravel()
    gates = share * sigmoid(content + sentence @ weights["key"] + weights["gate_bias"])  # g = σ(s · h + s · w)
    a, b = (1 + (sentence @ weights[name])[:, None] for name in ("a", "b"))
    mixed = a * (states @ weights["U"]) + own * (weights["key"] @ weights["V"]) + b * (sentence @ weights["W"])
    change = gates[:, None, None] * prelu(mixed, weights["write_slopes"])  # g h~, with h~ = φ(U h + V w + W s)
    states = states + change
    return states / length(states)[:, None, None], Write(gates, length(change))  # h / |h|: this is what forgets


class Run(NamedTuple):
    query: Array  # [blocks, dim]
    states: Array  # [slots, blocks, dim]  after the story. Slot 0 belongs to no name, and is never read
    writes: Write  # [clauses, slots]  clause 0, the question, writes nothing
    attention: Array  # [slots]
    output: Array
    final: Array
    logits: Array


def forward(weights: Weights, mentions: Mentions, choose: Readout = softmax, loop: Loop = scan) -> Run:
    xp = namespace(mentions.words)
    roles, blocks = embed(weights, mentions)
    sentences = blocks.mT @ (roles @ weights["A_story"])  # [clauses, blocks, dim]  s
    query = blocks[0].T @ (roles[0] @ weights["A_question"])
    keys = xp.eye(len(query), dtype=query.dtype)[..., None] * weights["key"]
    states, writes = loop(
        lambda states, clause: write(weights, states, sentences[clause], mentions.shares[clause] * (clause > 0)),
        keys / length(keys)[:, None, None],
        xp.arange(len(sentences)),
    )
    attention = choose(xp.where(mentions.named, (states * query).sum(axis=(1, 2)), NEVER))  # p = softmax(q · h)
    output = (attention[:, None, None] * states).sum(axis=0)  # u = Σ p h
    final = prelu(query + output @ weights["H"], weights["read_slopes"])  # y = R φ(q + H u)
    return Run(query, states, writes, attention, output, final, respond(weights, final, mentions.named))


def authorship(sizes: Array) -> Array:
    """[clauses, slots]  How much of each final state each clause wrote; the first row is what is left of the key.

    A write of size z takes the share z / (1 + z) of its slot, and shrinks the older shares to make room.
    """
    taken = np.concatenate([np.ones_like(sizes[:1]), sizes[1:] / (1 + sizes[1:])]).astype(float)
    surviving = np.concatenate([np.cumprod(1 - taken[:0:-1], axis=0)[::-1], np.ones_like(taken[:1])])
    return taken * surviving


class Entities(NamedTuple):
    names: list[str]
    gates: Array  # [entries, names]
    holds: Array  # [names, names]  the share of a slot's squared length that lies in each name's block
    attention: Array  # [names]
    ranking: tuple[Candidate, ...]


class EntNet(MentionModel):
    kind = "entnet"
    Config = EntNetConfig
    config: EntNetConfig

    def shapes(self) -> dict[str, tuple[int, ...]]:
        dim = self.config.dim
        return {
            **super().shapes(),
            **dict.fromkeys(("A_story", "A_question"), (self.config.hidden, dim)),
            **dict.fromkeys(("U", "V", "W", "H", "a", "b"), (dim, dim)),
            **dict.fromkeys(("key", "write_slopes", "read_slopes"), (dim,)),
            "gate_bias": (1,),
        }

    def entities(self, episode: Episode) -> Entities:
        mentions, names = self.mentions(episode)
        run = forward(self.parameters, mentions)
        holds = (run.states**2).sum(axis=-1)[1:, 1:]
        return Entities(names, run.writes.gates[1:, 1:], holds, run.attention[1:], self.ranking(run.logits, names))

    def explain(self, episode: Episode, steering: Steering = UNSTEERED) -> list[Hop]:
        """The network attends to entities, not sentences. A sentence's weight is its authorship of what was read,
        and its score is the logarithm of that. Forcing shuts the gates for every other sentence. With time off, the
        sentences are read in alphabetical order, so that the story's own order cannot matter."""
        mentions, names = self.mentions(episode)
        order = np.arange(len(mentions.shares))
        if not steering.time:
            order[1:] = sorted(order[1:], key=lambda clause: [word.key for word in episode.entries[clause - 1].clause])
        if 0 in steering.forced:
            mentions.shares[1:] *= np.isin([entry.slot for entry in episode.entries], steering.forced[0])
        reordered = Mentions(mentions.words[order], mentions.blocks[order], mentions.shares[order], mentions.named)
        run = forward(self.parameters, reordered, steering.choose)
        shares = (authorship(run.writes.sizes) @ run.attention)[order.argsort()]
        logarithms = np.log(np.maximum(shares, np.exp(FLOOR)))
        scores, weights = by_slot(episode, logarithms[1:], shares[1:])
        return [
            Hop(
                query=run.query,
                scores=scores,
                weights=weights,
                nothing_score=float(logarithms[0]),
                nothing_weight=float(shares[0]),
                readout=run.output,
                next_query=run.final,
                rank=lambda: self.ranking(run.logits, names),
                terms=lambda slot: [Term("share", "", float(scores[slot]))],
            )
        ]
