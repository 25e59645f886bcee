"""The Family page's models. Those that are trained ask their arrays for a library, so that JAX can train them."""
