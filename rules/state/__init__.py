"""Frozen values: what is stored and undone."""
