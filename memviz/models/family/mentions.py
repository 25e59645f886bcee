"""I and R for the key-value and entity networks, written so that NumPy runs them and JAX can differentiate them.

A vector here is [blocks, dim]: block 0 is the gist, and each name in the story has a block of its own. Every matrix
acts on each block alike, so a name matches only itself, whether or not training ever saw it.
The vocabulary holds only words of grammar, such as "went" and "the". Any other word counts as a name.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from memviz.errors import InputError
from memviz.language import _
from memviz.models.arrays import namespace
from memviz.models.base import Model, ranked
from memviz.models.episode import Episode
from memviz.models.family.layers import Array, Weights
from memviz.models.hop import softmax
from memviz.models.trace import Candidate
from memviz.stories.parsed import Parsed, parse_plainly
from memviz.stories.story import Story
from memviz.stories.words import words_and_names
from memviz.turns import paced

NAME, START = -2, -1  # the last two rows of E: any name, and the mark that opens a clause
BLANK = -3  # pads a short clause
REACH = 4  # how many words each side of a name are seen
MAX_NAMES = 120
MAX_WORDS = 40  # in a clause
NEVER = -1e9  # a score that gets no weight. Minus infinity would give JAX gradients that are not numbers
FLOOR = -30.0  # the score shown for a clause that can get no weight


class Mentions(NamedTuple):
    """Clause 0 is the question. Each clause opens with a mark that stands for its gist."""

    words: Array  # [clauses, places]  rows of E
    blocks: Array  # [clauses, places]  the block that a word fills; -1 for a word that is no name
    shares: Array  # [clauses]  1, less in a blended slot, and 0 for padding
    named: Array  # [blocks]  True for a name; False for the gist and for padding


def embed(weights: Weights, mentions: Mentions) -> tuple[Array, Array]:
    """Each word's role [clauses, places, hidden], from the words around it, and its block, one-hot."""
    xp, places = namespace(mentions.words), mentions.words.shape[1]
    vectors = weights["E"][mentions.words] * (mentions.words != BLANK)[..., None]
    padded = xp.pad(vectors, ((0, 0), (REACH, REACH), (0, 0)))
    around = sum(weights["F"][i] * padded[:, i : i + places] for i in range(2 * REACH + 1))  # Σ f_i * e_i
    return xp.maximum(around, 0), (mentions.blocks[..., None] == xp.arange(len(mentions.named))).astype(vectors.dtype)


def respond(weights: Weights, state: Array, named: Array) -> Array:
    """[fixed answers + names]  The gist scores the fixed answers, and each name is scored from its own block."""
    xp = namespace(state)
    return xp.concat([state[0] @ weights["W_fixed"], xp.where(named, state @ weights["W_name"], NEVER)[1:]])


class MentionModel(Model):
    """What the two networks share as models."""

    @property
    def takes_new_words(self) -> bool:
        return True

    def read(self, story: Story) -> Parsed:
        return parse_plainly(story, self.vocabulary.index, words_and_names)

    def shapes(self) -> dict[str, tuple[int, ...]]:
        return {
            "E": (len(self.vocabulary.words) + 2, self.config.hidden),
            "F": (2 * REACH + 1, self.config.hidden),
            "W_fixed": (self.config.dim, len(self.vocabulary.answers)),
            "W_name": (self.config.dim,),
        }

    def mentions(self, episode: Episode) -> tuple[Mentions, list[str]]:
        """The episode as arrays, and the names of blocks 1, 2, ..."""
        clauses, index = episode.clauses(), self.vocabulary.index
        longest = max(map(len, clauses))
        if longest > MAX_WORDS:
            raise InputError(
                _("This model reads at most {limit} words at a stretch. Shorten the longest sentence.", limit=MAX_WORDS)
            )
        names: dict[str, int] = {}
        words, blocks = [], []
        for clause in paced(clauses):
            keys, spare = [word.key for word in clause], longest - len(clause)
            words.append([START, *[index.get(key, NAME) for key in keys], *[BLANK] * spare])
            own = [-1 if key in index else names.setdefault(key, len(names) + 1) for key in keys]
            blocks.append([0, *own, *[-1] * spare])
        if len(names) > MAX_NAMES:
            raise InputError(_("This model can follow at most {limit} different names.", limit=MAX_NAMES))
        shares = np.array([1, *(entry.share for entry in episode.entries)], np.float32)
        return Mentions(np.array(words), np.array(blocks), shares, np.arange(len(names) + 1) > 0), list(names)

    def ranking(self, logits: Array, names: Sequence[str]) -> tuple[Candidate, ...]:
        return ranked([*self.vocabulary.answers, *names], softmax(logits))

    def word_row(self, word: str) -> tuple[str, tuple[int, ...]]:
        return "E", (self.vocabulary.index.get(word, NAME),)


def by_slot(episode: Episode, scores: Array, weights: Array) -> tuple[Array, Array]:
    """From clauses to slots, of which a blended one holds several."""
    slots = np.array([entry.slot for entry in episode.entries], int)
    joined = np.full(episode.slots, -np.inf)
    np.logaddexp.at(joined, slots, scores)
    return joined, np.bincount(slots, weights, episode.slots)
