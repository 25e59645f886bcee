"""I, O and R put together, as the two shipped models. They differ only in the readout: softmax, or argmax with a stop."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from itertools import dropwhile
from typing import NamedTuple

import numpy as np

from memviz.models.any_words import encoder, hops, response, segmenter
from memviz.models.any_words.hops import ABSENT, TIME_PARTS, WIDTH, Memory, WordHop
from memviz.models.any_words.words import Text, as_text
from memviz.models.arrays import Floats, Ints, Parameters, sum_by
from memviz.models.base import UNSTEERED, Model, Steering
from memviz.models.episode import Episode
from memviz.models.hop import TIE, argmax, softmax
from memviz.models.trace import Candidate, Hop, Term, Vectors
from memviz.stories.parsed import Clause, Parsed
from memviz.stories.sentences import question_start
from memviz.stories.story import Question, Story, within_word_limit
from memviz.stories.tokens import Token, is_chinese, spelled, stem, tokens
from memviz.turns import paced

MOST_WORDS = 256  # that R sees, those with the most attention first
RANKED = 20
SEGMENTER = "segmenter."  # how the names of its parameters start


@dataclass(frozen=True)
class AnyWordsConfig:
    hops: int = 3
    dim: int = 96
    encoder_layers: int = 3
    response_layers: int = 3
    segmenter_dim: int = 64


class _Run(NamedTuple):
    text: Text
    h: Floats
    share: Floats
    memory: Memory
    hops: list[WordHop]


class AnyWordsMemN2N(Model):
    kind = "any-words-memn2n"
    Config = AnyWordsConfig

    @property
    def takes_new_words(self) -> bool:
        return True

    def shapes(self) -> dict[str, tuple[int, ...]]:
        config, words = self.config, len(self.vocabulary.words)
        cutting = segmenter.shapes(words, config.segmenter_dim, config.encoder_layers)
        return (
            encoder.shapes(words, config.dim, config.encoder_layers)
            | hops.shapes(config.dim)
            | response.shapes(config.dim, config.response_layers, config.hops)
            | {SEGMENTER + name: shape for name, shape in cutting.items()}
        )

    def word_row(self, word: str) -> tuple[str, tuple[int, ...]] | None:
        row = self.vocabulary.index.get(self.key_of(word))
        return None if row is None else ("embed.stem", (row,))

    @cached_property
    def _segmenter(self) -> Parameters:
        return {
            name.removeprefix(SEGMENTER): array for name, array in self.parameters.items() if name.startswith(SEGMENTER)
        }

    def key_of(self, word: str) -> str:
        return word if word in self.vocabulary.index else stem(word)

    def read(self, story: Story) -> Parsed:
        """Cut the story into notes. Facts that run on into a question are notes too."""
        lines = within_word_limit(map(tokens, story.lines()), _words_in)
        cut = segmenter.notes_of(self._segmenter, self.vocabulary.index, lines)
        asked_at = {question.position + number: question for number, question in enumerate(story.questions)}
        notes, asking, questions = list[list[Token]](), list[Clause](), list[Question]()
        sentences, last_notes = list[int](), list[int]()  # of each note, and of each sentence
        for line, own in enumerate(paced(cut)):
            told = own[: question_start(list(map(_typed, own)))] if line in asked_at else own
            notes += told
            sentences += [-1 if line in asked_at else len(last_notes)] * len(told)
            if question := asked_at.get(line):
                asking.append(_joined(own[len(told) :]))
                support = tuple(last_notes[fact] for fact in question.support)
                questions.append(replace(question, text=_typed(asking[-1]), position=len(notes), support=support))
            else:
                last_notes.append(len(notes) - 1)
        within_word_limit(notes, _words_in)  # again, with the names that were written in
        as_notes = replace(story, facts=tuple(map(_typed, paced(notes))), questions=tuple(questions))
        return Parsed(list(map(tuple, notes)), asking, as_notes, sentences)

    def explain(self, episode: Episode, steering: Steering = UNSTEERED) -> list[Hop]:
        entries, slots = episode.entries, max(episode.slots, 1)  # an empty memory is one empty slot
        text = as_text([*(entry.clause for entry in entries), episode.question], self.vocabulary.index, True)
        sentence, column = text.words.sentence, text.words.column
        slot = np.array([*(entry.slot for entry in entries), slots])[sentence]
        share = np.array([*(entry.share for entry in entries), 1], np.float32)[sentence]

        h = encoder.encode_in_parts(self.parameters, text.words)  # I
        memory = hops.store(self.parameters, h, column, slot, share, slots)  # G
        query, gist = hops.ask(self.parameters, h, column, slot == slots, len(text.columns))
        steering = replace(steering, choose=_first_of_the_best) if self.hard else steering
        readouts = [steering.readout(hop) for hop in range(self.config.hops)]
        found = hops.run_hops(self.parameters, memory, query, gist, readouts, steering.time)  # O
        if self.hard:  # MemNN stops when it first picks "nothing"
            found = found[: next((number for number, hop in enumerate(found, 1) if hop.weights[-1]), None)]

        run = _Run(text, h, share, memory, found)
        return [
            Hop(
                query=hop.query.ravel(),
                scores=hop.scores[: episode.slots],
                weights=hop.weights[: episode.slots],
                nothing_score=float(hop.scores[-1]),
                nothing_weight=float(hop.weights[-1]),
                readout=hop.readout.ravel(),
                next_query=hop.next_query.ravel(),
                rank=partial(self._answers, run, number + 1),
                terms=partial(_terms, run, hop),
                write_out=partial(_written_out, run, hop),
            )
            for number, hop in enumerate(found)
        ]

    def _answers(self, run: _Run, hops_done: int) -> tuple[Candidate, ...]:
        """R. Phrases with the same words are one answer."""
        slots, done = len(run.memory.present), run.hops[:hops_done]
        weights = np.zeros((slots + 1, self.config.hops), np.float32)
        weights[:slots, :hops_done] = np.stack([hop.weights[:-1] for hop in done], -1)
        attention, asked = weights[run.memory.slot] * run.share[:, None], run.memory.slot == slots
        visible = int((asked | (attention.sum(-1) >= response.LEAST_ATTENTION)).sum())
        seen, phrases, fixed = response.respond(
            self.parameters, run.h, run.text.words, asked.astype(np.float32), attention, done, min(visible, MOST_WORDS)
        )
        scores = np.concatenate([fixed, phrases.ravel()])
        chances = softmax(scores.astype(float))
        chinese = any(is_chinese(run.text.tokens[word].text) for word in np.flatnonzero(asked))
        sayings = [both[chinese] for both in response.FIXED_ANSWERS.values()]
        totals, spellings = dict[str, float](), dict[str, str]()
        for best in np.argsort(-scores, kind="stable")[: 2 * RANKED].tolist():
            if scores[best] > ABSENT / 10:
                first, last = divmod(best - len(fixed), len(seen))
                said = sayings[best] if best < len(fixed) else spelled(run.text.tokens[seen[first] : seen[last] + 1])
                answer = spellings.setdefault(said.lower(), said)
                totals[answer] = totals.get(answer, 0) + float(chances[best])
        return tuple(Candidate(*pair) for pair in sorted(totals.items(), key=lambda pair: -pair[1])[:RANKED])


class AnyWordsMemNN(AnyWordsMemN2N):
    kind = "any-words-memnn"
    hard = True


def _first_of_the_best(scores: Floats) -> Floats:
    """Two copies of a note can differ in the last bit of their scores, and that is still a tie."""
    return argmax(np.minimum(scores, scores.max() - TIE))


def _words_in(sentence: Sequence[Token]) -> int:
    """Towards the limit. Two Chinese characters make a word, and punctuation counts only if it is most of the text."""
    halves = sum(1 if is_chinese(word.text) else 2 for word in sentence if not word.is_punctuation)
    return max(halves, len(sentence)) // 2


def _joined(pieces: list[list[Token]]) -> Clause:
    """A question stays whole, so its later pieces lack no subject."""
    later = (word for piece in pieces[1:] for word in dropwhile(lambda word: word.implied, piece))
    return (*pieces[0], *later)


def _typed(note: Sequence[Token]) -> str:
    return spelled(word for word in note if not word.implied)


def _terms(run: _Run, hop: WordHop, slot: int) -> list[Term]:
    """What makes up one note's score."""
    own = np.flatnonzero(run.memory.slot == slot)
    columns = run.memory.column[own]
    products = (hop.query[columns] * run.memory.keys[own]).sum(-1)
    terms = [Term("sentence", "", float(products[columns == 0].sum()))]
    for places in _names(run, own, products):
        if columns[places[0]]:
            name = [run.text.tokens[word] for word in own[places]]
            terms.append(Term("word", spelled(name), float(products[places].sum()), tuple(word.key for word in name)))
    parts = dict(zip(TIME_PARTS, hop.time_parts[:, slot].tolist(), strict=True))
    order, recency = parts["before"] + parts["after"], parts["superseded"] + parts["preceded"]
    return [*terms, Term("order", "", order), Term("recency", "", recency), Term("read", "", parts["read"])]


def _names(run: _Run, own: Ints, products: Floats) -> list[Ints]:
    """A note's words in groups, for showing 小明 or New York as one term: neighbours that both match, and that stand
    side by side elsewhere in the story too."""
    column, texts = run.memory.column, [run.text.tokens[word].text for word in own]
    pairs = np.append(column[:-1].astype(int) * len(run.text.columns) + column[1:], -1)
    matches = (column[own] > 0) & (products > 0.05 * products.max(where=column[own] > 0, initial=0))
    in_name = matches & [is_chinese(text) or text.istitle() for text in texts]
    joined = in_name[:-1] & in_name[1:] & np.isin(pairs[own[:-1]], np.delete(pairs, own))
    return np.split(np.arange(len(own)), np.flatnonzero(~joined) + 1)


def _written_out(run: _Run, hop: WordHop) -> Vectors:
    slots, columns = len(run.memory.present), len(run.text.columns)
    cell = run.memory.slot * columns + run.memory.column
    keys, values = (
        sum_by(cell, entries, (slots + 1) * columns).reshape(slots + 1, columns * WIDTH)[:slots]
        for entries in (run.memory.keys, run.memory.values)
    )
    spellings = {0: ""}
    for column, word in zip(run.memory.column.tolist(), run.text.tokens, strict=True):
        spellings.setdefault(column, word.text)
    labels = tuple(spellings[column] for column in range(columns) for _entry in range(WIDTH))
    return Vectors(labels, keys, values, hop.time_parts.sum(0))
