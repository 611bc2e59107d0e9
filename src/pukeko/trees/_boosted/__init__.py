"""Boosted trees as arrays, and reading them from what LightGBM writes."""
