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
    """Many choices of one part. The texts are every x, then every candidate."""

    texts: Sparse
    x: Ints  # [wrong candidates] the text of its x,
    right: Ints  # of the right candidate,
    wrong: Ints  # and of itself
    ages: Ints  # [texts]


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
    counts: dict[str, Counter[str]] = {"O": Counter(), "R": Counter()}
    for episode in episodes:
        seen: dict[str, set[str]] = {"O": set(), "R": set()}
        for choice in choices(model, episode):
            seen[choice.part].update(choice.x, *choice.candidates)
        for part, features in seen.items():
            counts[part].update(features)
    return {
        part: sorted(name for name, count in counted.items() if count >= at_least) for part, counted in counts.items()
    }


def ranking_batch(model: MemNN, episodes: Sequence[Episode]) -> dict[str, Choices]:
    made = [choice for episode in episodes for choice in choices(model, episode)]
    return {part: _stack(model, part, some) for part in "OR" if (some := [c for c in made if c.part == part])}


def _stack(model: MemNN, part: str, made: list[Choice]) -> Choices:
    sizes = np.array([len(choice.candidates) for choice in made])
    x = np.repeat(np.arange(len(made)), sizes)
    right = (len(made) + np.cumsum(sizes) - sizes + [choice.right for choice in made])[x]
    candidate = len(made) + np.arange(len(x))
    texts = model.sparse(part, [*(choice.x for choice in made), *(y for choice in made for y in choice.candidates)])
    ages = np.array([*(choice.ages[0] for choice in made), *(age for choice in made for age in choice.ages[1:])])
    wrong = candidate != right
    return Choices(texts, x[wrong], right[wrong], candidate[wrong], ages)


def hinges(model: MemNN, part: str, batch: Choices, margin: float, gradients: Gradients) -> Floats:
    """max(0, γ - s(x, right) + s(x, wrong)) for each wrong candidate. Their sum's gradients go into `gradients`.

    In the scan the right fact may be either the challenger or the holder, so a hop trains the duel both ways round.
    """
    embedded, backward = model.embed(part, batch.texts)
    x, gap = embedded[batch.x], embedded[batch.right] - embedded[batch.wrong]
    content = np.einsum("wd,wd->w", x, gap)
    if part == "O":
        U_time, (age, right, wrong) = model.parameters["U_time"], batch.ages[[batch.x, batch.right, batch.wrong]]
        flags = np.stack([time_flags(age, right, wrong), -time_flags(age, wrong, right)])  # [2, wrong, 3]
        losses = np.maximum(margin - duel(content, flags, x @ U_time.T), 0)
        d_timing = -(flags * (losses > 0)[..., None]).sum(0)
        gradients["U_time"], d_x = d_timing.T @ x, d_timing @ U_time
    else:
        losses, d_x = np.maximum(margin - content, 0)[None], 0
    d_content = -(losses > 0).sum(0, dtype=x.dtype)[:, None]
    d_x, d_gap, texts = d_x + d_content * gap, d_content * x, len(embedded)
    backward(
        summing(batch.x, texts) @ d_x + summing(batch.right, texts) @ d_gap - summing(batch.wrong, texts) @ d_gap,
        gradients,
    )
    return losses.sum(0)


def ranking_loss(model: MemNN, batch: dict[str, Choices], margin: float) -> tuple[float, Gradients]:
    gradients: Gradients = {}
    return sum(float(hinges(model, part, made, margin, gradients).sum()) for part, made in batch.items()), gradients
