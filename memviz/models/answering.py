"""Story -> Trace: I, G, O and R in turn, with any what-if edits."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import get_args

import numpy as np

from memviz.errors import InputError
from memviz.language import _
from memviz.models.arrays import Floats
from memviz.models.base import Model, Steering
from memviz.models.episode import Entry, Episode
from memviz.models.hop import at_temperature
from memviz.models.memory import Policy, Slots
from memviz.models.trace import Candidate, Changes, Hop, Term, Trace, Vectors
from memviz.stories.parsed import Parsed
from memviz.stories.story import Story
from memviz.turns import paced


@dataclass(frozen=True)
class WhatIf:
    policy: Policy = "append"
    capacity: int | None = None
    time: bool = True
    temperature: float = 1.0
    hidden: frozenset[int] = frozenset()
    forced: Mapping[int, int] = field(default_factory=dict)  # hop -> fact
    word_vectors: Mapping[str, Sequence[float]] = field(default_factory=dict)

    def __post_init__(self) -> None:
        if self.policy not in get_args(Policy):
            raise InputError(f"the policy must be one of: {', '.join(get_args(Policy))}")
        if not self.temperature >= 0 or (self.capacity is not None and self.capacity < 1):
            raise InputError("the temperature must be at least 0, and the capacity at least 1")


AS_TRAINED = WhatIf()
COUNTED_QUESTIONS = 20  # "least used" runs the model on the latest so many of the earlier questions


def answer(
    model: Model, story: Story, what_if: WhatIf = AS_TRAINED, name: str = "", parsed: Parsed | None = None
) -> Trace:
    """Answer the story's last question."""
    if not story.questions:
        raise InputError(_("The story has no question. End it with one, such as: Where is Mary?"))
    parsed = parsed or model.read(story.up_to(len(story.questions) - 1))  # I
    story = parsed.story
    facts = story.facts[: story.questions[-1].position]
    if not facts:
        raise InputError(_("The story has no facts. Start it with one, such as: Mary went to the kitchen."))
    as_trained = model
    edits = {model.key_of(word): vector for word, vector in what_if.word_vectors.items()}
    if edits:
        model = model.with_word_vectors(edits)
    memory = _remember(model, story, parsed, what_if)  # G
    episode = Episode(memory.entries(what_if.hidden), parsed.questions[-1])

    forced = {hop: [e.slot for e in episode.entries if e.fact == fact] for hop, fact in what_if.forced.items()}
    steering = Steering(
        what_if.time, {hop: slots for hop, slots in forced.items() if slots}, at_temperature(what_if.temperature)
    )
    by_slot = model.explain(episode, steering)  # O and R

    spelling: dict[str, str] = {}  # each word as it was first typed
    for clause in paced(parsed.clauses()):
        for word in clause:
            if not word.is_punctuation:
                spelling.setdefault(word.key, word.text)
    hops = tuple(map(_Sentences(episode.entries, len(facts), model.hard, spelling).hop, by_slot))
    return Trace(
        model=name or model.kind,
        kind=model.kind,
        hard=model.hard,
        timed=model.uses_time and what_if.time,
        facts=facts,
        question=story.questions[-1].text,
        hops=hops,
        unknown_words=tuple(text.lower() for key, text in spelling.items() if key not in model.vocabulary.index),
        slots=tuple(map(tuple, memory.slots)),
        writes=tuple(memory.writes),
        changes=_changes(what_if, model, memory, hops, _edited_words(edits, as_trained, model, spelling)),
        skipped=story.skipped,
        parsed=parsed,
    )


def _edited_words(edits: Iterable[str], before: Model, after: Model, in_story: Mapping[str, str]) -> tuple[str, ...]:
    return tuple(
        in_story[word].lower()
        for word in edits
        if word in in_story and not np.array_equal(before.word_vector(word), after.word_vector(word))  # type: ignore[arg-type]
    )


def _changes(what_if: WhatIf, model: Model, memory: Slots, hops: Sequence[Hop], edited: tuple[str, ...]) -> Changes:
    """What was asked for, less whatever had nothing to act on."""
    facts = range(len(memory.writes))
    return Changes(
        hidden=frozenset(fact for fact in what_if.hidden if fact in facts),
        forced={
            hop: fact
            for hop, fact in sorted(what_if.forced.items())
            if hop in range(len(hops)) and fact in facts and not np.isnan(hops[hop].scores[fact])
        },
        time_off=model.uses_time and not what_if.time,
        policy=what_if.policy if len(memory.slots) < len(facts) else None,
        capacity=what_if.capacity if memory.overflowed else None,
        temperature=None if model.hard or what_if.temperature == 1 else what_if.temperature,
        edited_words=edited,
    )


def _remember(model: Model, story: Story, parsed: Parsed, what_if: WhatIf) -> Slots:
    memory = Slots(parsed, what_if.policy, what_if.capacity)
    counting = what_if.policy == "least_used" and memory.capacity < len(parsed.facts)
    for number, question in enumerate(story.questions, 1):
        for fact in paced(range(len(memory.writes), question.position)):
            memory.write(fact)
        if counting and 0 < len(story.questions) - number <= COUNTED_QUESTIONS:
            episode = Episode(memory.entries(frozenset()), parsed.questions[number - 1])
            attention = sum(hop.weights for hop in model.explain(episode, Steering(what_if.time)))
            np.add.at(memory.used, np.array([memory.writes[entry.fact] for entry in episode.entries], int), attention)
    return memory


class _Sentences:
    """From slots to the story's sentences. Weights add up, and scores combine so that their softmax still gives them."""

    def __init__(self, entries: Sequence[Entry], facts: int, hard: bool, spelling: Mapping[str, str]) -> None:
        self.facts, self.hard, self.spelling = facts, hard, spelling
        self.one_each = [entry[1:3] for entry in entries] == [(fact, fact) for fact in range(facts)]
        if not self.one_each:
            table = np.array([entry[1:] for entry in entries]).reshape(-1, 3)
            (self.fact, self.slot), share = table[:, :2].T.astype(int), table[:, 2]
            self.share = share / np.bincount(self.slot, share)[self.slot]

    def _parts(self, hop: Hop) -> Floats:
        """[entries] each one's part of its slot's score."""
        return hop.scores[self.slot] + (0 if self.hard else np.log(self.share))

    def hop(self, by_slot: Hop) -> Hop:
        if self.one_each:
            scores, weights = by_slot.scores.astype(float), by_slot.weights.astype(float)
        else:
            scores = np.full(self.facts, -np.inf)
            (np.maximum if self.hard else np.logaddexp).at(scores, self.fact, self._parts(by_slot))
            weights = np.bincount(self.fact, by_slot.weights[self.slot] * self.share, self.facts).astype(float)
        scores[scores == -np.inf] = np.nan
        same = by_slot.nothing_score, by_slot.nothing_weight, by_slot.readout, by_slot.next_query
        later = partial(self._rank, by_slot), partial(self._terms, by_slot, scores)
        write_out = partial(self._vectors, by_slot) if by_slot.write_out else None
        return Hop(by_slot.query, scores, weights, *same, *later, write_out)

    def _vectors(self, hop: Hop) -> Vectors:
        """A fact that is not in memory has zeros. One that shares a slot has the slot's vectors."""
        if self.one_each:
            return hop.vectors
        keys, values = np.zeros((2, self.facts, len(hop.query)), np.float32)
        time = np.zeros(self.facts)
        keys[self.fact], values[self.fact] = hop.keys[self.slot], hop.values[self.slot]
        time[self.fact] = hop.time[self.slot] + self._parts(hop) - hop.scores[self.slot]
        return Vectors(hop.columns, keys, values, time)

    def _rank(self, hop: Hop) -> tuple[Candidate, ...]:
        return tuple(Candidate(self._as_typed(word), value) for word, value in hop.rank())

    def _as_typed(self, word: str) -> str:
        """The papers' models read in lower case. A stem, such as "coach" for "coaches", is not a spelling."""
        typed = self.spelling.get(word, word)
        return typed if typed.lower() == word else word

    def _terms(self, hop: Hop, scores: Floats, fact: int) -> list[Term]:
        slot = fact
        if not self.one_each:
            own = np.flatnonzero(self.fact == fact)
            if not len(own):
                return []
            slot = self.slot[own[self._parts(hop)[own].argmax()]]
        listed = [
            term._replace(word=self._as_typed(term.word), keys=term.keys or (term.word,)) for term in hop.terms(slot)
        ]
        rest = float(scores[fact]) - sum(term.value for term in listed)  # its other clauses, or its share of a blend
        return listed + [Term("rest", "", rest)] * bool(abs(rest) > 1e-3)
