"""Filters that choose or reweight training rows."""
