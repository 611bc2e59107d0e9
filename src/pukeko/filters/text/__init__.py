"""Filters that read text."""
