"""Reading stories, and writing them."""
