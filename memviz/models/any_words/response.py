"""R: reads the question beside the notes that the hops attended to. It points to a phrase, or gives a fixed answer."""

from collections.abc import Sequence
from typing import NamedTuple

from memviz.models.any_words.encoder import normalised, with_neighbours
from memviz.models.any_words.hops import ABSENT, WIDTH, WordHop
from memviz.models.any_words.words import Words
from memviz.models.arrays import Floats, Ints, Parameters, namespace
from memviz.models.hop import softmax

LEAST_ATTENTION = 0.02  # R never sees a note that got less than this from all hops together
LONGEST_PHRASE = 20  # words
HEADS, RELATIONS, BESIDE = 4, 6, (-1, 1)

_COMPASS = {"n": "北", "s": "南", "e": "东", "w": "西"}
_COUNTS = ("none", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
# Each fixed answer: its name in the simulator -> how it is said in English and in Chinese.
FIXED_ANSWERS = {
    "unknown": ("unknown", "不知道"),
    "yes": ("yes", "是"),
    "no": ("no", "不是"),
    "maybe": ("maybe", "可能"),
    "nobody": ("nobody", "没有人"),
    "nothing": ("nothing", "什么都没有"),
    **{str(count): (word, str(count)) for count, word in enumerate(_COUNTS)},
    **{f"{a},{b}": (f"{a},{b}", f"{_COMPASS[a]},{_COMPASS[b]}") for a in _COMPASS for b in _COMPASS},
}


def shapes(dim: int, layers: int, hops: int) -> dict[str, tuple[int, ...]]:
    return {
        "response.cues": (hops + 2 * WIDTH + 3, dim),
        "response.attend": (layers, dim, 3 * dim),
        "response.relations": (layers, HEADS, RELATIONS),
        "response.merge": (layers, dim, dim),
        "response.neighbours": (layers, len(BESIDE), dim),
        "response.up": (layers, dim, 2 * dim),
        "response.down": (layers, 2 * dim, dim),
        "answer.ends": (dim, 2 * 17),
        "answer.fixed": (dim, len(FIXED_ANSWERS)),
        "answer.temperature": (1,),
    }


class Response(NamedTuple):
    seen: Ints  # [seen] which words R looked at
    phrases: Floats  # [seen, seen] the score of the phrase from one word to another
    fixed: Floats  # [FIXED_ANSWERS]


def respond(
    parameters: Parameters,
    h: Floats,
    words: Words,
    asked: Floats,
    attention: Floats,
    hops: Sequence[WordHop],
    most_words: int,
) -> Response:
    """`asked` is 1 for the question's words. `attention` is [words, hops]: each hop's weight on the word's note."""
    p, xp = parameters, namespace(h)
    weight = xp.minimum(attention.sum(-1), 1) + 2 * asked
    seen = xp.sort(xp.argsort(-weight, stable=True)[:most_words])
    h, asked, attention, weight = h[seen], asked[seen], attention[seen], xp.minimum(weight[seen], 1)
    column, sentence, from_start = words.column[seen], words.sentence[seen], words.from_start[seen]
    visible = weight >= LEAST_ATTENTION
    prominence = xp.where(visible, xp.log(xp.maximum(weight, LEAST_ATTENTION)), ABSENT)

    # R needs no word to be familiar: it is told which words are the same word, and where they stand.
    same_sentence = sentence[:, None] == sentence
    echoes = ((column[:, None] == column) & (column > 0) & ~same_sentence).astype(h.dtype)  # [seen, seen]
    in_question, in_other_notes = xp.minimum(echoes @ asked, 1), xp.minimum(echoes @ (weight * visible - asked), 1)
    told_earlier = (sentence[:, None] > sentence) * (1 - asked[:, None])
    word_order = same_sentence * xp.sign(seen[:, None] - seen)
    relations = [echoes, same_sentence, told_earlier, word_order, asked[:, None] * asked, asked + 0 * echoes]
    related = xp.stack([relation.astype(h.dtype) for relation in relations])  # [RELATIONS, seen, seen]

    queries = xp.tanh(xp.concatenate([hops[0].query[column], hops[-1].next_query[column]], -1) / 2)
    flags = xp.stack([asked, in_question, in_other_notes], -1)
    h = h + xp.concatenate([attention, queries, flags], -1) @ p["response.cues"]
    for layer in range(len(p["response.up"])):
        x = with_neighbours(normalised(h), sentence, p["response.neighbours"][layer], BESIDE)
        bias = 4 * xp.tensordot(p["response.relations"][layer], related, 1) + prominence
        h = h + _attend(x @ p["response.attend"][layer], bias) @ p["response.merge"][layer]
        h = h + xp.maximum(normalised(h) @ p["response.up"][layer], 0) @ p["response.down"][layer]
    h = normalised(h)

    starts, ends = xp.split(h @ p["answer.ends"], 2, -1)
    phrases = starts[:, :1] + ends[:, 0] + starts[:, 1:] @ ends[:, 1:].T / 4 + prominence[:, None]
    length = seen - seen[:, None]
    possible = same_sentence & (length >= 0) & (length < LONGEST_PHRASE) & ((from_start > 0) & (asked == 0))[:, None]
    fixed = (asked * (from_start == 0)) @ h @ p["answer.fixed"]  # from the mark that opens the question
    temperature = p["answer.temperature"][0]
    return Response(seen, xp.where(possible, phrases, ABSENT) / temperature, fixed / temperature)


def _attend(projected: Floats, bias: Floats) -> Floats:
    """Self-attention. `projected` is [words, 3 dim], and `bias` is [HEADS, words, words]."""
    queries, keys, values = projected.reshape(len(projected), 3, HEADS, -1).transpose(1, 2, 0, 3)
    weights = softmax(queries @ keys.transpose(0, 2, 1) * queries.shape[-1] ** -0.5 + bias)
    return (weights @ values).transpose(1, 0, 2).reshape(len(projected), -1)
