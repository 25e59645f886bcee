"""Tales as labelled arrays."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from random import Random
from typing import NamedTuple

import numpy as np

from memviz.models.any_words.response import FIXED_ANSWERS
from memviz.models.any_words.segmenter import LONGEST_NAME, PRONOUN, REACH, SUBJECT
from memviz.models.any_words.words import NEW_WORD, RESERVED, Words, as_text
from memviz.models.arrays import Bools, Ints
from memviz.simulator.mixture import make_tale, random_kind, sloppily_typed
from memviz.simulator.tale import REFERENCE, Tale
from memviz.simulator.teller import without_article
from memviz.simulator.wording import wording
from memviz.stories.tokens import Token, tokens
from memviz.stories.wording import LANGUAGES

HOPS = 3
NO_LABEL, NOTHING = -2, -1
COMMON = 300  # so many of the commonest words, of both languages together, are seldom hidden
MOST_REFERENCES = 6
_FIXED = {f"<{name}>": number for number, name in enumerate(FIXED_ANSWERS)}


def tales(seed: int) -> Iterator[Tale]:
    rng = Random(seed)
    while True:
        kind = random_kind(rng)
        english_share = 0.7 if kind.endswith(" tracking") and kind != "short tracking" else 0.5
        yield sloppily_typed(rng, make_tale(rng, wording(LANGUAGES[rng.random() > english_share]), kind))


def common_stems(sample: Sequence[Tale], at_least: int) -> tuple[str, ...]:
    """The commonest first. Invented words seldom come twice, so they stay out."""
    texts = (REFERENCE.sub("", " ".join([*tale.notes, tale.question])) for tale in sample)
    counts = Counter(stem for text in texts for stem in {token.key for token in tokens(text)})
    return (
        *RESERVED,
        *(stem for stem in sorted(counts, key=lambda stem: (-counts[stem], stem)) if counts[stem] >= at_least),
    )


class Reference(NamedTuple):
    note: int
    word: int  # the pronoun, or the first word of a note with no subject
    kind: int
    source: int  # the note that holds the name
    name: slice


def _occurrences(phrase: Sequence[Token], words: Sequence[Token]) -> list[int]:
    stems, wanted = [word.key for word in words], [word.key for word in phrase]
    return [i for i, stem in enumerate(stems) if wanted and stem == wanted[0] and stems[i : i + len(wanted)] == wanted]


def marked_up(tale: Tale) -> tuple[list[list[Token]], list[Reference]]:
    """The words of each note and of the question, and where each pronoun's name was last spelt out."""
    notes, references = list[list[Token]](), []
    for number, text in enumerate((*tale.notes, tale.question)):
        notes.append(tokens(REFERENCE.sub("", text)))
        for mark in REFERENCE.finditer(text):
            before, name = tokens(REFERENCE.sub("", text[: mark.start()])), tokens(without_article(mark[1]))
            word, kind = (len(before) - 1, PRONOUN) if before else (0, SUBJECT)
            for source, earlier in reversed(list(enumerate([*notes[:-1], before[:-1]]))):
                if found := _occurrences(name, earlier):
                    references.append(Reference(number, word, kind, source, slice(found[-1], found[-1] + len(name))))
                    break
    return notes, references


def hiding_words(words: Words, rng: np.random.Generator) -> Words:
    """Show some words as new ones, wherever they stand. Real stories are full of words that the simulator lacks."""
    share = rng.choice((0.03, 0.12, 0.25, 0.45))
    chance = np.where(words.stem < COMMON, share / 8, share) * (words.column > 0)
    hidden = rng.random(words.column.max() + 1)[words.column] < chance
    return words._replace(stem=np.where(hidden, NEW_WORD, words.stem))


class Example(NamedTuple):
    words: Words
    support: Ints  # [HOPS] notes, or NOTHING for a spare hop. NO_LABEL throughout if the story does not say
    fixed: Ints  # the fixed answer, or NO_LABEL
    starts: Bools  # [words] where the answer's phrase starts
    length: Ints


def example(tale: Tale, rows: Mapping[str, int], rng: np.random.Generator | None = None) -> Example | None:
    """The tale as the segmenter should hand it over. With `rng`, it has some of the segmenter's mistakes too."""
    typed, references = marked_up(tale)
    notes, support = [list(note) for note in typed], list(dict.fromkeys(tale.support))
    for note, word, kind, source, name in reversed(references):
        if rng is None or rng.random() > 0.04:
            place = word + (kind == PRONOUN)
            notes[note][place:place] = [token._replace(implied=True) for token in typed[source][name]]
        if note in tale.support and source not in support and len(support) < HOPS:
            support.append(source)  # the note that tells who "she" is counts as needed
    if rng is not None and len(notes) > 2 and rng.random() < 0.04:
        missed = int(rng.integers(len(notes) - 2))
        notes[missed : missed + 2] = [notes[missed] + notes[missed + 1]]
        support = list(dict.fromkeys(note - (note > missed) for note in support))

    words, flat, _columns = as_text(notes, rows, ends_in_question=True)
    phrase, starts = tokens(tale.answer), np.zeros(len(flat), bool)
    if tale.answer not in _FIXED:
        starts[[i for i in _occurrences(phrase, flat) if words.sentence[i] in support]] = True
        if not starts.any():
            return None
    labels = (support + [NOTHING] * HOPS)[:HOPS] if support else [NO_LABEL] * HOPS
    words = words if rng is None else hiding_words(words, rng)
    return Example(words, np.array(labels), np.array(_FIXED.get(tale.answer, NO_LABEL)), starts, np.array(len(phrase)))


class Stream(NamedTuple):
    """A tale as the segmenter meets it, in sentences."""

    words: Words
    note: Ints  # [words]
    cuts: Bools  # [words]
    points: Bools  # [words, 2]
    references: Ints  # [MOST_REFERENCES, 4] the word, its kind, and how far back the name starts and ends; or zeros


def stream(tale: Tale, rows: Mapping[str, int], rng: np.random.Generator) -> Stream:
    notes, references = marked_up(tale)
    one_a_line, joined_question = rng.random() < 0.3, rng.random() < 0.5
    sentences, offsets, total = list[list[Token]](), [], 0
    for number, note in enumerate(notes):
        last = sentences[-1][-1] if sentences else None
        stopped = (
            last is None or last.key in ".!?。" or (one_a_line and not last.is_punctuation and note[0].text.istitle())
        )
        if stopped or (number == len(notes) - 1 and not joined_question):
            sentences.append([])
            total += 1  # the sentence's mark
        elif last and not last.text.isascii() and (last.is_punctuation or rng.random() < 0.3):
            note = [note[0]._replace(spaced=False), *note[1:]]  # Chinese needs no space
        offsets.append(total)
        sentences[-1] += note
        total += len(note)
    words = as_text(sentences, rows).words
    cuts, points = np.zeros(total, bool), np.zeros((total, 2), bool)
    cuts[[offset + len(note) - 1 for offset, note in zip(offsets, notes, strict=True)]] = True
    table = []
    for number, word, kind, source, name in references:
        asking, first, last_word = offsets[number] + word, offsets[source] + name.start, offsets[source] + name.stop - 1
        if asking - first <= REACH and last_word - first < LONGEST_NAME:
            points[asking, kind] = True
            table.append((asking, kind, asking - first, asking - last_word))
    table = (table + [(0, 0, 0, 0)] * MOST_REFERENCES)[:MOST_REFERENCES]
    return Stream(hiding_words(words, rng), np.cumsum(cuts) - cuts, cuts, points, np.array(table))
