"""Gradients -> new parameters, in place."""

import numpy as np

from memviz.models.arrays import Gradients, Parameters, Rows


def clipped_sgd(parameters: Parameters, gradients: Gradients, rate: float, clip: float) -> None:
    """Each matrix (the last two axes) has its own norm clipped, so runs stacked side by side stay independent."""
    for name, gradient in gradients.items():
        assert not isinstance(gradient, Rows)
        flat = gradient.reshape(*gradient.shape[:-2], -1)
        gradient *= (rate * clip / np.maximum(np.sqrt(np.vecdot(flat, flat)), clip))[..., None, None]
        parameters[name] -= gradient


def warm_then_cool(step: int, steps: int) -> float:
    """The share of the learning rate: a short warm-up, level to half way, then down to zero."""
    return min(1, (step + 1) / min(100, steps / 10), 2 * (1 - step / steps))


class Adam:
    """AdamW. Rows that a batch does not touch are left alone, moments and all."""

    def __init__(self, parameters: Parameters, decay: float = 0.0, clip: float = np.inf) -> None:
        self.parameters, self.decay, self.clip, self.steps = parameters, decay, clip, 0
        self.means = {name: np.zeros_like(value) for name, value in parameters.items()}
        self.squares = {name: np.zeros_like(value) for name, value in parameters.items()}

    def step(self, gradients: Gradients, rate: float) -> None:
        self.steps += 1
        parts = {name: part if isinstance(part, Rows) else (slice(None), part) for name, part in gradients.items()}
        norm = sum(float(np.vdot(values, values)) for _, values in parts.values()) ** 0.5
        scale = min(1.0, self.clip / (norm + 1e-12))
        unbiased = rate * (1 - 0.99**self.steps) ** 0.5 / (1 - 0.9**self.steps)
        for name, (rows, values) in parts.items():
            # The tiny constant keeps idle moments out of the subnormal range, where arithmetic is very slow.
            values = values * scale + 1e-15
            mean = self.means[name][rows] = 0.9 * self.means[name][rows] + 0.1 * values
            square = self.squares[name][rows] = 0.99 * self.squares[name][rows] + 0.01 * values * values
            weights = self.parameters[name]
            weights[rows] = weights[rows] * (1 - rate * self.decay) - unbiased * mean / (np.sqrt(square) + 1e-7)
