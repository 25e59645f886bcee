"""Story -> Trace: I, G, O and R in turn, with any what-if edits."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from memviz.errors import InputError
from memviz.language import _
from memviz.models.base import Model, Steering
from memviz.models.episode import Entry, Episode
from memviz.models.hop import at_temperature
from memviz.models.memory import Policy, Slots
from memviz.models.trace import Candidate, Hop, Term, Trace
from memviz.stories.clauses import Parsed
from memviz.stories.story import Story


@dataclass(frozen=True)
class WhatIf:
    policy: Policy = "append"
    capacity: int | None = None
    time: bool = True
    temperature: float = 1.0
    hidden: frozenset[int] = frozenset()
    forced: Mapping[int, int] = field(default_factory=dict)  # hop -> fact
    word_vectors: Mapping[str, Sequence[float]] = field(default_factory=dict)


AS_TRAINED = WhatIf()


def answer(
    model: Model, story: Story, what_if: WhatIf = AS_TRAINED, name: str = "", parsed: Parsed | None = None
) -> Trace:
    """Answer the story's last question."""
    if not story.questions:
        raise InputError(_("The story has no question. End it with one, such as: Where is Mary?"))
    story = story.up_to(len(story.questions) - 1)
    parsed = parsed or model.vocabulary.parse(story)  # I
    if what_if.word_vectors:
        model = model.with_word_vectors(what_if.word_vectors)

    memory = _remember(model, story, parsed, what_if)  # G
    episode = Episode(memory.entries(what_if.hidden), parsed.questions[-1])
    forced = {hop: [e.slot for e in episode.entries if e.fact == fact] for hop, fact in what_if.forced.items()}
    steering = Steering(
        what_if.time, {hop: slots for hop, slots in forced.items() if slots}, at_temperature(what_if.temperature)
    )
    hops = model.explain(episode, steering)  # O and R

    words = [word for clause in parsed.clauses() for word in clause]
    spelling = {word.key: word.text for word in reversed(words) if word.text.lower() == word.key}
    return Trace(
        model=name or model.kind,
        hard=model.hard,
        facts=story.facts,
        question=story.questions[-1].text,
        hops=tuple(_by_fact(hop, episode.entries, len(story.facts), model.hard, spelling) for hop in hops),
        unknown_words=tuple(dict.fromkeys(word.key for word in words if word.key not in model.vocabulary.index)),
        slots=tuple(tuple(slot.facts) for slot in memory.slots),
        writes=tuple(memory.writes),
        hidden=what_if.hidden,
        parsed=parsed,
    )


def _remember(model: Model, story: Story, parsed: Parsed, what_if: WhatIf) -> Slots:
    memory = Slots(parsed, what_if.policy, what_if.capacity)
    written = 0
    for number, question in enumerate(story.questions, 1):
        for fact in range(written, question.position):
            memory.write(fact)
        written = question.position
        if what_if.policy == "least_used" and what_if.capacity and number < len(story.questions):
            episode = Episode(memory.entries(frozenset()), parsed.questions[number - 1])
            attention = sum(hop.weights for hop in model.explain(episode, Steering(what_if.time)))
            slot_of = {slot.written: slot for slot in memory.slots}
            for entry, weight in zip(episode.entries, np.ravel(attention).tolist(), strict=False):
                slot_of[entry.fact].used += weight
    return memory


def _by_fact(hop: Hop, entries: Sequence[Entry], facts: int, hard: bool, spelling: Mapping[str, str]) -> Hop:
    """From slots to the story's sentences. Weights add up, and scores combine so that their softmax still gives them."""
    fact, slot = (np.array([getattr(entry, name) for entry in entries], int) for name in ("fact", "slot"))
    share = np.array([entry.share for entry in entries])
    share = share / np.bincount(slot, share)[slot]
    parts = hop.scores[slot] + (0 if hard else np.log(share))
    scores = np.full(facts, -np.inf)
    (np.maximum if hard else np.logaddexp).at(scores, fact, parts)
    scores[np.isneginf(scores)] = np.nan

    def terms(of: int) -> list[Term]:
        own = np.flatnonzero(fact == of)
        if not len(own):
            return []
        listed = [
            term._replace(word=spelling.get(term.word, term.word)) for term in hop.terms(slot[own[parts[own].argmax()]])
        ]
        rest = float(scores[of]) - sum(term.value for term in listed)  # its other clauses, or its share of a blend
        return listed + [Term("rest", "", rest)] * bool(abs(rest) > 1e-3)

    ranking = tuple(Candidate(spelling.get(word, word), value) for word, value in hop.ranking)
    weights = np.bincount(fact, hop.weights[slot] * share, facts).astype(float)
    return replace(hop, scores=scores, weights=weights, ranking=ranking, terms=terms)
