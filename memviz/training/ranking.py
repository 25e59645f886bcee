"""MemNN's margin ranking loss, which needs the supporting facts labelled."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from memviz.models.arrays import Floats, Gradients, Ints, summing
from memviz.models.episode import Episode
from memviz.models.memnn import MemNN, Sparse, duel, time_flags
from memviz.models.memnn_features import STOP


class Choice(NamedTuple):
    """One decision, with the right facts already in x: a hop ("O") or the answer ("R")."""

    part: str
    x: list[str]
    candidates: list[list[str]]
    right: int
    ages: list[int]  # for a hop: x's, then each candidate's


class Choices(NamedTuple):
    """Many choices of one part. The texts are every x, then each distinct candidate."""

    texts: Sparse
    inputs: int  # how many of the texts are an x
    x: Ints  # [wrong candidates] which x it competes for,
    right: Ints  # the right candidate's number,
    wrong: Ints  # and its own
    flags: Floats  # [2, wrong candidates, 3] the time flags, with the right fact as challenger and as holder


def choices(model: MemNN, episode: Episode) -> Iterator[Choice]:
    facts, support = [model.bag(entry.clause) for entry in episode.entries], episode.support
    if model.config.stop:
        targets = [*dict.fromkeys(support), -1][: model.config.hops]
    else:  # The paper gives no target for a hop that is not needed: ours finds the last fact again.
        targets = [*support, *support[-1:] * model.config.hops][: model.config.hops]
    for hop, target in enumerate(targets):
        x = model.input(episode.question, [[facts[slot]] for slot in targets[:hop]])
        slots = [slot for slot in range(len(facts)) if slot not in targets[:hop] or not model.config.stop]
        slots += [-1] * model.config.stop
        candidates = [x.candidate(facts[slot]) if slot >= 0 else [STOP] for slot in slots]
        yield Choice(
            "O", x.features, candidates, slots.index(target), [targets[hop - 1] if hop else len(facts), *slots]
        )
    x = model.input(episode.question, [[facts[slot]] for slot in targets if slot >= 0])
    answers = model.answers(x)
    if episode.answer in answers:
        yield Choice(
            "R", x.features, list(answers.values()), list(answers).index(episode.answer), [0] * (len(answers) + 1)
        )


def common_features(model: MemNN, episodes: Iterable[Episode], at_least: int = 1) -> dict[str, list[str]]:
    """The features of O and of R that so many episodes have."""
    return features_of((choices(model, episode) for episode in episodes), at_least)


def features_of(episodes: Iterable[Iterable[Choice]], at_least: int) -> dict[str, list[str]]:
    counts: dict[str, Counter[str]] = {"O": Counter(), "R": Counter()}
    for made in episodes:
        seen: dict[str, set[str]] = {"O": set(), "R": set()}
        for choice in made:
            seen[choice.part].update(choice.x, *choice.candidates)
        for part, features in seen.items():
            counts[part].update(features)
    return {
        part: sorted(name for name, count in counted.items() if count >= at_least) for part, counted in counts.items()
    }


def ranking_batch(model: MemNN, episodes: Sequence[Episode]) -> dict[str, Choices]:
    return stacked(model, [choice for episode in episodes for choice in choices(model, episode)])


def stacked(model: MemNN, made: Sequence[Choice]) -> dict[str, Choices]:
    return {part: _stack(model, part, some) for part in "OR" if (some := [c for c in made if c.part == part])}


def _stack(model: MemNN, part: str, made: list[Choice]) -> Choices:
    distinct: dict[tuple[str, ...], int] = {}
    text = np.array([distinct.setdefault(tuple(y), len(distinct)) for choice in made for y in choice.candidates])
    sizes = np.array([len(choice.candidates) for choice in made])
    x = np.repeat(np.arange(len(made)), sizes)
    right = (np.cumsum(sizes) - sizes + [choice.right for choice in made])[x]
    wrong = np.flatnonzero(np.arange(len(x)) != right)
    x, right = x[wrong], right[wrong]
    age = np.array([choice.ages[0] for choice in made])[x]
    ages = np.array([age for choice in made for age in choice.ages[1:]])
    flags = np.stack([time_flags(age, ages[right], ages[wrong]), -time_flags(age, ages[wrong], ages[right])])
    texts = model.sparse(part, [*(choice.x for choice in made), *distinct])
    return Choices(texts, len(made), x, text[right], text[wrong], flags * model.config.time)


def leads(model: MemNN, part: str, batch: Choices, embedded: Floats) -> Floats:
    """s(x, right) - s(x, wrong), as [duels, wrong candidates].

    In the scan the right fact may be either the challenger or the holder, so a hop has each duel both ways round.
    """
    x, y = embedded[: batch.inputs], embedded[batch.inputs :]
    scores = x @ y.T
    content = scores[batch.x, batch.right] - scores[batch.x, batch.wrong]
    return duel(content, batch.flags, (x @ model.parameters["U_time"].T)[batch.x]) if part == "O" else content[None]


def hinges(model: MemNN, part: str, batch: Choices, margin: float, gradients: Gradients) -> Floats:
    """max(0, γ - s(x, right) + s(x, wrong)) for each wrong candidate. Their sum's gradients go into `gradients`."""
    embedded, backward = model.embed(part, batch.texts)
    x, y = embedded[: batch.inputs], embedded[batch.inputs :]
    losses = np.maximum(margin - leads(model, part, batch, embedded), 0)
    active = (losses > 0).sum(0)
    cells = np.concatenate([batch.x * len(y) + batch.right, batch.x * len(y) + batch.wrong])
    d_scores = np.bincount(cells, np.concatenate([-active, active]), len(x) * len(y))
    d_scores = d_scores.reshape(len(x), len(y)).astype(x.dtype)
    d_x = d_scores @ y
    if part == "O":
        d_timing = summing(batch.x, len(x)) @ -(batch.flags * (losses > 0)[..., None]).sum(0)
        gradients["U_time"] = d_timing.T @ x
        d_x += d_timing @ model.parameters["U_time"]
    backward(np.concatenate([d_x, d_scores.T @ x]), gradients)
    return losses.sum(0)


def ranking_loss(model: MemNN, batch: dict[str, Choices], margin: float) -> tuple[float, Gradients]:
    gradients: Gradients = {}
    return sum(float(hinges(model, part, made, margin, gradients).sum()) for part, made in batch.items()), gradients
