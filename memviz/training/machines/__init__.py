"""Rebuilds the machines' weights: `python -m memviz.training.machines [NAME...]`, with the `weights` extra."""
