"""The editors of the Vectors page."""
