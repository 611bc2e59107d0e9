"""Filters that change, add or drop columns."""
