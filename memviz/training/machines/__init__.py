"""Tasks, recipes and the JAX loop for the machines. `memviz.training.family` runs them."""
