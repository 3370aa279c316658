"""Turns facts into words."""
