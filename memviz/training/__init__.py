"""Losses, recipes, evaluation and background jobs."""
