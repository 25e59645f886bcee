"""Rebuilds the weights that JAX trains: `python -m memviz.training.family [NAME...]`, with the `weights` extra."""
