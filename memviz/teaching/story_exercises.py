"""Exercises on what the shipped models do with a story."""

from collections.abc import Sequence
from random import Random
from typing import Literal

from memviz.language import _
from memviz.models.answering import WhatIf, answer
from memviz.models.registry import shipped
from memviz.stories.grader import grade
from memviz.stories.lexicon import lexicon, story_language
from memviz.stories.reader import read_story
from memviz.stories.story import Question, Story
from memviz.stories.writer import plain_sentence
from memviz.teaching.exercise import Exercise, Feedback
from memviz.views import captions


def _story(rng: Random, about: Literal["people", "things"]) -> Story:
    """Drawn by number and only then put into words, so that a set is the same in every language."""
    language = story_language()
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


def next_hop(rng: Random) -> Exercise:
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


def g_or_attention(rng: Random) -> Exercise:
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


def defeat_one_hop(rng: Random) -> Exercise:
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
