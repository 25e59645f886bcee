"""Exercises in the arithmetic of one hop."""

from collections.abc import Sequence
from random import Random

import numpy as np

from memviz.document.numbers import read_number
from memviz.document.vectors import HandSet, Row
from memviz.language import _, listed
from memviz.models.by_hand import Worked, tied_for_first
from memviz.teaching.exercise import Exercise, Feedback
from memviz.views import working

TOLERANCE = 0.0011  # three decimals, from exponentials rounded as course handouts round them
ROUNDING = 0.0051  # what writing only two decimals can change


def random_vectors(rng: Random) -> HandSet:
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
    # No exercise reaches a thousand, so the comma of 1,185 marks decimals.
    return [read_number(entry, name, marks=".,") for entry, name in zip(entries, names, strict=True)]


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
        missed = numbers[errors > TOLERANCE]
        if errors.max() < ROUNDING and np.allclose(missed, missed.round(2)):
            return Feedback(False, _("Very close. Keep four decimals as you work, and give three."))
        for hint, slip in slips.items():
            if np.abs(numbers - slip).max() < ROUNDING:
                return Feedback(False, hint)
        wrong = ", ".join(name for name, error in zip(names, errors, strict=True) if error > TOLERANCE)
        return Feedback(False, _("Not yet. Check {names} again.", names=wrong))

    return Exercise(title, prompt, given, "numbers", names, solution, [f"{value:.3f}" for value in right], check)


def find_scores(vectors: HandSet) -> Exercise:
    (hop,) = vectors.work()
    both_negative = (hop.query < 0) & (hop.products > 0)
    slips = {
        _("Those are the weights. The scores come before the softmax."): hop.weights,
        _("Mind the signs: a negative number times a positive one is negative."): np.abs(hop.products).sum(1),
        _("Mind the signs: two negative numbers multiply to a positive one."): np.where(
            both_negative, -hop.products, hop.products
        ).sum(1),
    }
    prompt = _("Work out each memory's score, u · m.")
    return _by_hand(_("Scores"), prompt, _given(vectors), "s", hop.scores, slips, _steps(vectors, hop)[:3])


def find_weights(vectors: HandSet) -> Exercise:
    (hop,) = vectors.work()
    slips = {
        _("Those are the scores. Take exponentials, then divide by their sum."): hop.scores,
        _("That divides the scores by their sum. Take exponentials first."): hop.scores / (hop.scores.sum() or 1),
        _("Those are the exponentials. Now divide each by their sum."): hop.exponentials,
        _("That is the argmax. A softmax gives every memory some weight."): hop.scores == hop.scores.max(),
    }
    prompt = _("Work out the three attention weights, to three decimals.")
    return _by_hand(_("Weights"), prompt, _given(vectors), "p", hop.weights, slips, _steps(vectors, hop)[:-1])


def find_readout(vectors: HandSet) -> Exercise:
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


def move_the_query(rng: Random) -> Exercise:
    def winners(vectors: HandSet, query: Sequence[float]) -> list[int]:
        return tied_for_first(vectors.replace(query=Row(label="", vector=tuple(query))).work()[0].scores)

    while True:
        vectors = random_vectors(rng)
        target = int(vectors.work()[0].scores.argmin())
        if winners(vectors, vectors.keys[target].vector) == [target]:
            break
    names, example = ["u1", "u2", "u3"], vectors.keys[target].vector

    def check(entries: Sequence[str]) -> Feedback:
        best = winners(vectors, _numbers(entries, names))
        if best == [target]:
            return Feedback(True, _("Right."))
        if target in best:
            return Feedback(
                False, _("Memories {facts} tie with that. One must win alone.", facts=listed(i + 1 for i in best))
            )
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
