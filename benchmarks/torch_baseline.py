"""The end-to-end model in plain PyTorch, written the usual way: embedding lookups, autograd, one run at a time."""

from itertools import pairwise
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn

from memviz.models.episode import Episode
from memviz.models.memn2n import NOTHING, MemN2N, MemN2NConfig
from memviz.training.course import BATCH, CAPACITY
from memviz.training.end_to_end import CLIP, Schedule, with_noise


class Tensors(NamedTuple):
    sentences: Tensor  # [sentences, words] word numbers from 1, padded with 0. Sentence 0 is the empty slot
    positions: Tensor  # [J, dim] l_kj. The last place is the age's
    facts: Tensor  # [episodes, slots] the newest last
    questions: Tensor
    answers: Tensor


def tensors(episodes: list[Episode], index: dict[str, int], config: MemN2NConfig) -> Tensors:
    numbers: dict[tuple[int, ...], int] = {(): 0}
    rows = [
        [numbers.setdefault(tuple(index[word.key] + 1 for word in clause), len(numbers)) for clause in one.clauses()]
        for one in episodes
    ]
    J, d, slots = config.span, config.dim, min(CAPACITY, max(map(len, rows)) - 1)
    j, k = torch.arange(1, J + 1)[:, None], torch.arange(1, d + 1)
    return Tensors(
        torch.tensor([[*words, *[0] * (J - 1 - len(words))] for words in numbers]),
        1 + 4 * (k - (d + 1) / 2) * (j - (J + 1) / 2) / (d * J),
        torch.tensor([([0] * slots + row[1:])[-slots:] for row in rows]),
        torch.tensor([row[0] for row in rows]),
        torch.tensor([index[one.answer] for one in episodes]),
    )


class Network(nn.Module):
    """Adjacent tying, so each embedding is looked up once and serves as one hop's values and the next hop's keys."""

    def __init__(self, start: MemN2N) -> None:
        super().__init__()
        E, T = (torch.tensor(start.parameters[name][0]) for name in "ET")
        padded = nn.functional.pad(E, (0, 0, 1, 0))
        self.E = nn.ModuleList(nn.Embedding.from_pretrained(one.clone(), False, padding_idx=0) for one in padded)
        self.T = nn.ParameterList(one.clone() for one in T)

    def loss(self, data: Tensors, facts: Tensor, chosen: Tensor, linear: bool) -> Tensor:
        asked, words, positions = data.questions[chosen], data.sentences[facts], data.positions[:-1]
        ages = torch.arange(facts.shape[1] - 1, -1, -1).clamp(max=CAPACITY - 1)
        u = (self.E[0](data.sentences[asked]) * positions).sum(1)
        memories = [
            (E(words) * positions).sum(2) + T[ages] * data.positions[-1] for E, T in zip(self.E, self.T, strict=True)
        ]
        for m, c in pairwise(memories):
            scores = torch.bmm(m, u[:, :, None])[:, :, 0]
            if linear:
                p = scores.masked_fill(facts == 0, 0)
            else:
                p = nn.functional.pad(scores.masked_fill(facts == 0, -torch.inf), (0, 1), value=NOTHING).softmax(1)[
                    :, :-1
                ]
            u = u + torch.bmm(p[:, None], c)[:, 0]
        return nn.functional.cross_entropy(u @ self.E[-1].weight[1:].T, data.answers[chosen], reduction="sum")


def fit(network: Network, data: Tensors, schedule: Schedule, rng: np.random.Generator) -> float:
    """Returns the last epoch's mean loss."""
    optimiser = torch.optim.SGD(network.parameters(), schedule.rate)
    for epoch, rate in enumerate(schedule.rates()):
        optimiser.param_groups[0]["lr"], total = rate, 0.0
        noisy = torch.from_numpy(with_noise(data.facts.numpy(), schedule.noise, rng))
        for chosen in torch.randperm(len(noisy)).split(BATCH):
            facts = noisy[chosen]
            facts = facts[:, facts.any(0).int().argmax() :]  # like ours, it skips slots that the batch leaves empty
            loss = network.loss(data, facts, chosen, linear=epoch < schedule.linear_epochs)
            optimiser.zero_grad()
            loss.backward()
            with torch.no_grad():
                for matrix in network.parameters():
                    matrix.grad *= CLIP / matrix.grad.norm().clamp(min=CLIP)
            optimiser.step()
            total += loss.item()
    return total / len(noisy)
