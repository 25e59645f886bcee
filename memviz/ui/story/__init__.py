"""The tools of the Story page."""
