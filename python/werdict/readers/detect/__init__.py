"""Decides what a file holds. Nothing here changes a value: each function returns a decision."""
