"""Endless exercises. A seed and a number fix one, and the core works out its answer."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Literal, NamedTuple

import numpy as np

from memviz.document.sheet import read_number
from memviz.document.vectors import EXAMPLES, HandSet, Row
from memviz.language import _, current
from memviz.models.answering import WhatIf, answer
from memviz.models.by_hand import Worked, tied_for_first
from memviz.models.registry import shipped
from memviz.stories.grader import grade
from memviz.stories.lexicon import lexicon, story_language
from memviz.stories.reader import read_story
from memviz.stories.story import Question, Story
from memviz.stories.writer import plain_sentence
from memviz.views import captions, working

TOLERANCE = 0.0011  # three decimals, from exponentials rounded as course handouts round them


class Feedback(NamedTuple):
    right: bool
    text: str


@dataclass(frozen=True)
class Exercise:
    title: str
    prompt: str
    given: Sequence[str]
    form: Literal["numbers", "choice", "story"]
    fields: Sequence[str]  # a label for each number, or the choices
    solution: Sequence[str]
    model_answer: Sequence[str]  # entries that `check` accepts
    check: Callable[[Sequence[str]], Feedback] = field(repr=False)


def exercise(seed: int, number: int) -> Exercise:
    """Number 1 is always the course's own exercise. After it the kinds come round in turn."""
    if number == 1:
        return _weights(EXAMPLES["exercise"])
    return _KINDS[(number - 2) % len(_KINDS)](Random(f"{seed}/{number}"))


def _vectors(rng: Random) -> HandSet:
    """Three memories with clearly different scores."""
    while True:
        query, *keys = (Row(label="", vector=tuple(rng.randint(-5, 10) / 10 for _i in range(3))) for _row in range(4))
        vectors = HandSet(query=query, keys=tuple(keys))
        if np.diff(np.sort(vectors.work()[0].scores)).min() > 0.1:
            return vectors


def _given(vectors: HandSet) -> list[str]:
    rows = {"u": vectors.query} | {f"m{i}": row for i, row in enumerate(vectors.keys, 1)}
    key = _("u is the question, and each m is a memory.")
    return [key, *(f"{name} = {working.vector(row.vector)}" for name, row in rows.items())]


def _steps(vectors: HandSet, hop: Worked) -> list[str]:
    """The worked solution: three scores, their exponentials, three weights, the readout."""
    fixed, total = working.fixed, hop.exponentials.sum()
    return [
        *(
            f"u · m{i + 1} = {working.products(hop.query, row.vector)} = {working.short(hop.scores[i])}"
            for i, row in enumerate(vectors.keys)
        ),
        working.formula(vectors, hop, "exponentials"),
        *(
            f"p{i + 1} = {fixed(hop.exponentials[i])} / {fixed(total)} = {fixed(weight)}"
            for i, weight in enumerate(hop.weights)
        ),
        "o = "
        + " + ".join(f"{fixed(p)} m{i}" for i, p in enumerate(hop.weights, 1))
        + f" = {working.vector(hop.output)}",
    ]


def _numbers(entries: Sequence[str], names: Sequence[str]) -> list[float]:
    return [read_number(entry, name) for entry, name in zip(entries, names, strict=True)]


def _by_hand(
    title: str,
    prompt: str,
    given: list[str],
    sign: str,
    right: np.ndarray,
    slips: dict[str, np.ndarray],
    solution: list[str],
) -> Exercise:
    names = [f"{sign}{i}" for i in (1, 2, 3)]

    def check(entries: Sequence[str]) -> Feedback:
        numbers = np.array(_numbers(entries, names))
        errors = np.abs(numbers - right)
        if errors.max() <= TOLERANCE:
            return Feedback(True, _("Right."))
        if errors.max() < 0.011:
            return Feedback(False, _("Very close. Keep four decimals as you work, and give three."))
        for hint, slip in slips.items():
            if np.abs(numbers - slip).max() < 0.011:
                return Feedback(False, hint)
        wrong = ", ".join(name for name, error in zip(names, errors, strict=True) if error > TOLERANCE)
        return Feedback(False, _("Not yet. Check {names} again.", names=wrong))

    return Exercise(title, prompt, given, "numbers", names, solution, [f"{value:.3f}" for value in right], check)


def _scores(vectors: HandSet) -> Exercise:
    (hop,) = vectors.work()
    slips = {
        _("Those are the weights. The scores come before the softmax."): hop.weights,
        _("Mind the signs: a negative number times a positive one is negative."): np.abs(hop.products).sum(1),
    }
    prompt = _("Work out each memory's score, u · m.")
    return _by_hand(_("Scores"), prompt, _given(vectors), "s", hop.scores, slips, _steps(vectors, hop)[:3])


def _weights(vectors: HandSet) -> Exercise:
    (hop,) = vectors.work()
    slips = {
        _("That divides the scores by their sum, or leaves them as they are. Take exponentials first."): hop.scores
        / (hop.scores.sum() or 1),
        _("Those are the scores. Take exponentials, then divide by their sum."): hop.scores,
        _("Those are the exponentials. Now divide each by their sum."): hop.exponentials,
        _("That is the argmax. A softmax gives every memory some weight."): hop.scores == hop.scores.max(),
    }
    prompt = _("Work out the three attention weights, to three decimals.")
    return _by_hand(_("Weights"), prompt, _given(vectors), "p", hop.weights, slips, _steps(vectors, hop)[:-1])


def _readout(vectors: HandSet) -> Exercise:
    (hop,) = vectors.work()
    keys = np.array([row.vector for row in vectors.keys])
    slips = {
        _("That is the best memory alone. The readout blends all three."): keys[hop.scores.argmax()],
        _("That blends by the scores. Use the weights."): hop.scores @ keys,
        _("That is u + o, the next query. The readout is o alone."): hop.next_query,
    }
    given = [*_given(vectors), f"p = {working.vector(hop.weights)}"]
    prompt = _("Blend the memories by the weights p. Give the three entries of the readout o, to three decimals.")
    return _by_hand(_("Readout"), prompt, given, "o", hop.output, slips, _steps(vectors, hop)[-1:])


def _move_the_query(rng: Random) -> Exercise:
    def winners(vectors: HandSet, query: Sequence[float]) -> list[int]:
        return tied_for_first(vectors.replace(query=Row(label="", vector=tuple(query))).work()[0].scores)

    while True:
        vectors = _vectors(rng)
        target = int(vectors.work()[0].scores.argmin())
        if winners(vectors, vectors.keys[target].vector) == [target]:
            break
    names, example = ["u1", "u2", "u3"], vectors.keys[target].vector

    def check(entries: Sequence[str]) -> Feedback:
        best = winners(vectors, _numbers(entries, names))
        if best == [target]:
            return Feedback(True, _("Right."))
        if target in best:
            return Feedback(False, _("That is a tie. Move a little further."))
        return Feedback(
            False,
            _(
                "Memory {winner} wins with that. Try pointing u the same way as m{target}.",
                winner=best[0] + 1,
                target=target + 1,
            ),
        )

    moved = vectors.replace(query=Row(label="", vector=example))
    solution = [_("One way is to set u = m{target}.", target=target + 1), *_steps(moved, moved.work()[0])[:3]]
    prompt = _("Memory {target} scores lowest. Give a new u for which it wins.", target=target + 1)
    return Exercise(
        _("Move the query"), prompt, _given(vectors), "numbers", names, solution, list(map(str, example)), check
    )


def _story(rng: Random, about: Literal["people", "things"]) -> Story:
    """Drawn by number and only then put into words, so that a set is the same in every language."""
    language = story_language(current.get())
    nouns = lexicon(language).nouns
    people, thing = [nouns[group][rng.randrange(6)] for group in ("women", "men")], nouns["things"][rng.randrange(6)]
    places = [nouns["places"][number] for number in rng.sample(range(8), 4)]
    events = [("move", people[turn % 2], place) for turn, place in enumerate(places)]
    events.insert(rng.randint(2, 4), ("take", rng.choice(people), thing))
    question = plain_sentence(language, "where", thing if about == "things" else rng.choice(people), "")
    return Story(tuple(plain_sentence(language, *event) for event in events), (Question(question, len(events)),))


def _numbered(story: Story) -> list[str]:
    return [f"{number}. {fact}" for number, fact in enumerate(story.facts, 1)]


def _choice(
    title: str, prompt: str, given: list[str], hints: dict[str, str], right: str, solution: list[str]
) -> Exercise:
    def check(entries: Sequence[str]) -> Feedback:
        return (
            Feedback(True, _("Right."))
            if entries[0] == right
            else Feedback(False, hints.get(entries[0], _("Choose an answer first.")))
        )

    return Exercise(title, prompt, given, "choice", list(hints), solution, [right], check)


def _next_hop(rng: Random) -> Exercise:
    while True:
        story = _story(rng, "things")
        trace, support = answer(shipped("memnn"), story), grade(story).support
        if len(support) == 2 and tuple(hop.top for hop in trace.hops[:2]) == support:
            break
    first, second = support
    hints = dict.fromkeys(
        (str(fact + 1) for fact in range(len(story.facts))),
        _("Look for the place that the person was in with the thing."),
    )
    hints[str(first + 1)] = _("That one has been read already, and it names no place.")
    prompt = _("MemNN's first look finds note {fact}. Which note does its second look find?", fact=first + 1)
    solution = [captions.look(trace, number, maths=False) for number in (0, 1)]
    return _choice(
        _("Predict the next look"), prompt, [*_numbered(story), trace.question], hints, str(second + 1), solution
    )


def _g_or_attention(rng: Random) -> Exercise:
    story, forgetting = _story(rng, "people"), rng.random() < 0.5
    model, changed, same = shipped("memn2n"), _("Yes: it can still be read"), _("No: it is gone")
    trace = answer(model, story, WhatIf(capacity=rng.randint(2, 4) if forgetting else None))
    if forgetting:
        fact = rng.randrange(len(story.facts))
        setup = _(
            "Memory has {count} slots. When it is full, writing (G) replaces the oldest note.", count=len(trace.slots)
        )
    else:
        fact = int(trace.hops[0].weights.argmin())
        setup = _("Memory has room for every note. This question gives note {fact} almost no attention.", fact=fact + 1)
    kept = sorted(one + 1 for slot in trace.slots for one in slot)
    why = _(
        "Only G changes the memory; attention changes nothing. The slots hold notes {facts}.",
        facts=", ".join(map(str, kept)),
    )
    prompt = f"{setup} " + _("Is note {fact} there for the next question?", fact=fact + 1)
    hints = {
        changed: _("Count the slots: the oldest notes were overwritten."),
        same: _("A note goes only when G overwrites it."),
    }
    return _choice(
        _("Writing or looking?"),
        prompt,
        [*_numbered(story), trace.question],
        hints,
        changed if fact + 1 in kept else same,
        [why],
    )


def _defeat_one_hop(rng: Random) -> Exercise:
    def check(entries: Sequence[str]) -> Feedback:
        story = read_story(entries[0])
        one, several = (answer(shipped(name), story) for name in ("memn2n-paper-1", "memn2n"))
        truth = grade(story)
        if one.unknown_words:
            return Feedback(
                False,
                _(
                    "The one-look network has never seen {words}. Use the words above.",
                    words=", ".join(one.unknown_words[:5]),
                ),
            )
        if truth.answer is None or truth.answer in captions.UNKNOWN:
            return Feedback(False, _("The story must hold the answer, in plain sentences like those above."))
        if len(truth.support) < 2:
            return Feedback(False, _("One note answers that. Ask where a thing is."))
        if captions.is_right(one, truth.answer):
            return Feedback(
                False, _("One look still guesses “{word}”. Add someone who goes elsewhere, later.", word=one.answer)
            )
        return Feedback(
            True, _("Right. One look says “{wrong}”; three looks say “{word}”.", wrong=one.answer, word=several.answer)
        )

    while not check([(example := _story(rng, "things")).text()]).right:
        pass
    solution = [
        _("The thing's note names no place, so one look can only guess among the places. For example:"),
        *example.lines(),
    ]
    prompt = _("Write a story that the one-look network gets wrong. Use sentences like these, and end with a question.")
    return Exercise(
        _("Defeat one look"),
        prompt,
        sorted(example.facts),
        "story",
        [_("Your story")],
        solution,
        [example.text()],
        check,
    )


_KINDS: list[Callable[[Random], Exercise]] = [
    _next_hop,
    lambda rng: _scores(_vectors(rng)),
    _g_or_attention,
    lambda rng: _readout(_vectors(rng)),
    _defeat_one_hop,
    _move_the_query,
    lambda rng: _weights(_vectors(rng)),
]
SET_SIZE = len(_KINDS) + 1
