"""Figures, tables and captions for the Family page."""
