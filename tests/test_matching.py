from random import Random

import numpy as np
import pytest

from memviz.models.arrays import Rows
from memviz.models.base import Vocabulary
from memviz.models.episode import common_words, episodes
from memviz.models.matching import MatchingConfig, MatchingMemN2N
from memviz.stories.errands import Setting, errand_story
from memviz.stories.parsed import parse_plainly
from memviz.training.losses import matching_loss


def test_every_gradient_agrees_with_finite_differences():
    stories = [errand_story(Random(seed), Setting(facts=3 + seed)) for seed in range(4)]
    lessons = [episode for story in stories for episode in episodes(parse_plainly(story, ()))]
    rng = np.random.default_rng(0)
    vocabulary = Vocabulary(tuple(common_words(lessons[:3])), ("yes", "no"))
    model = MatchingMemN2N.untrained(MatchingConfig(dim=4, hidden=6), vocabulary, rng)
    model.parameters = {name: rng.normal(0, 0.45, value.shape) for name, value in model.parameters.items()}
    batch = model.batch([model.encode(episode) for episode in lessons])

    gradients = matching_loss(model, batch, focus=0.2)[1]
    assert gradients.keys() == model.parameters.keys()
    for name, value in model.parameters.items():
        gradient = gradients[name]
        if isinstance(gradient, Rows):
            gradient = np.zeros_like(value)
            gradient[gradients[name].rows] = gradients[name].values
        direction, losses = rng.normal(size=value.shape), []
        for sign in (1, -1):
            model.parameters[name] = value + sign * 1e-6 * direction
            losses.append(matching_loss(model, batch, focus=0.2)[0].sum())
        model.parameters[name] = value
        slope = (losses[0] - losses[1]) / 2e-6
        assert abs(slope) > 1e-4
        assert np.vdot(gradient, direction) == pytest.approx(slope, rel=1e-4), name
