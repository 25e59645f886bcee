"""I, G, O and R: everything that turns a story into a Trace."""
