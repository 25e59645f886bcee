"""Rebuilds the shipped weights from the simulator alone: `python -m memviz.training.shipped [NAME ...]`."""

import sys

import numpy as np
from threadpoolctl import threadpool_limits

from memviz.models import storage
from memviz.models.registry import to_bytes
from memviz.training import papers
from memviz.training.any_words import recipes

RECIPES = papers.RECIPES | recipes.RECIPES

if __name__ == "__main__":
    with threadpool_limits(1):
        for name in sys.argv[1:] or RECIPES:
            print(name, file=sys.stderr)
            trained = RECIPES[name](np.random.default_rng(0))
            storage.write_whole(storage.SHIPPED / f"{name}.safetensors", to_bytes(trained, np.float16))
