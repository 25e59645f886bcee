"""The views of the Family page."""
