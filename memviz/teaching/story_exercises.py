"""Exercises on what the shipped models do with a story."""

from collections.abc import Sequence
from random import Random
from typing import Literal

from memviz.errors import InputError
from memviz.language import _, listed
from memviz.models.answering import WhatIf, answer
from memviz.models.registry import shipped
from memviz.models.trace import Trace
from memviz.stories.story import Story
from memviz.teaching.exercise import Exercise, Feedback
from memviz.teaching.patterns import Sentence, own_wording, read_patterns, rules, supporting_facts
from memviz.views import captions

ATTEMPTS = 50  # stories drawn for one exercise


def _sentences(rng: Random, about: Literal["people", "things"]) -> list[Sentence]:
    """Drawn by position in lists of equal length, so that a set is the same in every language."""
    wording = own_wording()
    people, thing = [rng.choice(wording.women), rng.choice(wording.men)], rng.choice(wording.things)
    facts = [Sentence("move", people[turn % 2], place) for turn, place in enumerate(rng.sample(wording.places, 4))]
    facts.insert(rng.randint(2, 4), Sentence("take", rng.choice(people), thing=thing))
    if about == "things":
        return [*facts, Sentence("where thing", thing=thing)]
    return [*facts, Sentence("where person", rng.choice(people))]


def _numbered(story: Story) -> list[str]:
    return [*(f"{number}. {fact}" for number, fact in enumerate(story.facts, 1)), story.questions[-1].text]


def _choice(
    title: str, prompt: str, given: list[str], hints: dict[str, str], right: str, solution: list[str]
) -> Exercise:
    def check(entries: Sequence[str]) -> Feedback:
        if entries[0] == right:
            return Feedback(True, _("Right."))
        return Feedback(False, hints.get(entries[0], _("Choose an answer first.")))

    return Exercise(title, prompt, given, "choice", list(hints), solution, [right], check)


def _no_story() -> InputError:
    return InputError(_("No story was found for this exercise. Choose another set."))


def _followed_chain(rng: Random) -> tuple[list[Sentence], Trace]:
    """A story whose two supporting facts a MemNN finds in order. The first paper's stands in if ours finds none."""
    for name in ("memnn", "memnn-plain"):
        for _attempt in range(ATTEMPTS):
            sentences = _sentences(rng, "things")
            trace = answer(shipped(name), own_wording().story(sentences))
            if [hop.top for hop in trace.hops[:2]] == supporting_facts(sentences):
                return sentences, trace
    raise _no_story()


def next_hop(rng: Random) -> Exercise:
    sentences, trace = _followed_chain(rng)
    story, (first, second) = own_wording().story(sentences), supporting_facts(sentences)
    holder = sentences[first].person

    def hint(fact: Sentence) -> str:
        if fact.kind == "take":
            return _("That one has been read already, and it names no place.")
        if fact.person != holder:
            return _("That note is about {other}. The first look found {person}.", other=fact.person, person=holder)
        return _("That is the right person, but {person} went somewhere else later.", person=holder)

    hints = {str(number): hint(fact) for number, fact in enumerate(sentences[:-1], 1)}
    prompt = _("MemNN's first look finds note {fact}. Which note does its second look find?", fact=first + 1)
    solution = [captions.look(trace, number, maths=False) for number in (0, 1)]
    return _choice(_("Predict the next look"), prompt, _numbered(story), hints, str(second + 1), solution)


def g_or_attention(rng: Random) -> Exercise:
    story, forgetting = own_wording().story(_sentences(rng, "people")), rng.random() < 0.5
    there, gone = _("Yes: it can still be read"), _("No: it is gone")
    trace = answer(shipped("memn2n"), story, WhatIf(capacity=rng.randint(2, 4) if forgetting else None))
    if forgetting:
        fact = rng.randrange(len(story.facts))
        setup = _(
            "Memory has {count} slots. When it is full, writing (G) replaces the oldest note.", count=len(trace.slots)
        )
        why_not_gone = _("Count the slots: the newest notes are still in them.")
    else:
        fact = int(trace.hops[0].weights.argmin())
        setup = _("Memory has room for every note. This question gives note {fact} almost no attention.", fact=fact + 1)
        why_not_gone = _("A note goes only when G overwrites it.")
    kept = sorted(one + 1 for slot in trace.slots for one in slot)
    why = _("Only G changes the memory; attention changes nothing. The slots hold notes {facts}.", facts=listed(kept))
    prompt = f"{setup} " + _("Is note {fact} there for the next question?", fact=fact + 1)
    hints = {there: _("Count the slots: the oldest notes were overwritten."), gone: why_not_gone}
    right = there if fact + 1 in kept else gone
    return _choice(_("Writing or looking?"), prompt, _numbered(story), hints, right, [why])


def _judge_story(entries: Sequence[str]) -> Feedback:
    try:
        wording, sentences = read_patterns(entries[0])
        support = supporting_facts(sentences)
    except InputError as error:
        return Feedback(False, str(error))
    truth = sentences[support[-1]].place
    guess = answer(shipped("memn2n-paper-1"), wording.story(sentences)).answer
    if guess != truth:
        return Feedback(True, _("Right. One look says “{wrong}”, but the answer is “{word}”.", wrong=guess, word=truth))
    if len(support) == 1:
        return Feedback(False, _("One note answers that. Ask where a thing is."))
    if all(later.place in ("", truth) for later in sentences[support[-1] :]):
        return Feedback(False, _("One look still guesses “{word}”. Add someone who goes elsewhere, later.", word=guess))
    return Feedback(False, _("One look guesses “{word}”, which happens to be right. Try another order.", word=guess))


def defeat_one_hop(rng: Random) -> Exercise:
    for _attempt in range(ATTEMPTS):
        example = own_wording().story(_sentences(rng, "things"))
        if _judge_story([example.text()]).right:
            break
    else:
        raise _no_story()
    solution = [
        _("The thing's note names no place, so one look can only guess among the places. For example:"),
        *example.lines(),
    ]
    prompt = _("Write a story that the one-look network gets wrong, and end with a question. Use only these patterns.")
    return Exercise(
        _("Defeat one look"), prompt, rules(), "story", [_("Your story")], solution, [example.text()], _judge_story
    )
