"""I: each word gets a vector h from the words of its own sentence, and from no others."""

from itertools import pairwise

import numpy as np

from memviz.models.any_words.words import ENDINGS, PLACES, SHAPES, Words
from memviz.models.arrays import Floats, Ints, Parameters, namespace, sum_by
from memviz.turns import paced

NEIGHBOURS = (-3, -2, -1, 1, 2, 3)
PART = 1000  # words


def shapes(vocabulary: int, dim: int, layers: int) -> dict[str, tuple[int, ...]]:
    return {
        "embed.stem": (vocabulary, dim),
        "embed.ending": (ENDINGS, dim),
        "embed.shape": (SHAPES, dim),
        "embed.from_start": (PLACES, dim),
        "embed.from_end": (PLACES, dim),
        "encoder.neighbours": (layers, len(NEIGHBOURS), dim),
        "encoder.up": (layers, dim, 2 * dim),
        "encoder.whole": (layers, dim, 2 * dim),
        "encoder.bias": (layers, 2 * dim),
        "encoder.down": (layers, 2 * dim, dim),
    }


def normalised(h: Floats) -> Floats:
    return h * ((h * h).mean(-1, keepdims=True) + 1e-5) ** -0.5


def with_neighbours(h: Floats, sentence: Ints, filters: Floats, offsets: tuple[int, ...] = NEIGHBOURS) -> Floats:
    """A convolution that stops at the sentence's ends."""
    xp, reach, size = namespace(h), max(offsets), len(h)
    padded, padded_sentence = xp.pad(h, ((reach, reach), (0, 0))), xp.pad(sentence, reach, constant_values=-1)
    for number, offset in enumerate(offsets):
        shifted = slice(reach + offset, reach + offset + size)
        h = h + (padded_sentence[shifted] == sentence)[:, None] * padded[shifted] * filters[number]
    return h


def encode(parameters: Parameters, words: Words, sentences: int) -> Floats:
    """[words, dim]"""
    p, xp = parameters, namespace(parameters["embed.stem"])
    h = p["embed.stem"][words.stem] + p["embed.ending"][words.ending] + p["embed.shape"][words.shape]
    h = h + p["embed.from_start"][words.from_start] + p["embed.from_end"][words.from_end]
    lengths = xp.maximum(sum_by(words.sentence, xp.ones_like(h[:, :1]), sentences), 1)  # [sentences, 1]
    for layer in range(len(p["encoder.up"])):
        x = normalised(h)
        nearby = with_neighbours(x, words.sentence, p["encoder.neighbours"][layer]) @ p["encoder.up"][layer]
        whole = (sum_by(words.sentence, x, sentences) / lengths) @ p["encoder.whole"][layer] + p["encoder.bias"][layer]
        h = h + xp.maximum(nearby + whole[words.sentence], 0) @ p["encoder.down"][layer]
    return normalised(h)


def encode_in_parts(parameters: Parameters, words: Words) -> Floats:
    """The same vectors, a few sentences at a time, so that a long story needs little memory."""
    cuts = np.unique(words.sentence.searchsorted(words.sentence[::PART]))
    vectors = []
    for start, end in paced(pairwise([*cuts, len(words.sentence)])):
        part = Words(*(array[start:end] for array in words))
        sentence = part.sentence - part.sentence[0]
        vectors.append(encode(parameters, part._replace(sentence=sentence), sentence[-1] + 1))
    return np.concatenate(vectors)
