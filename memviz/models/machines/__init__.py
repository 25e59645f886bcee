"""Machines with a memory: `ntm`, `stack`, `gpu` and `nram`. Each has a `run` that returns a `trace.Trace`."""
