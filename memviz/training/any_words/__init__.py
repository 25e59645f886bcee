"""Rebuilding the shipped `memn2n`, `memnn` and their segmenter from the simulator. It needs JAX."""
