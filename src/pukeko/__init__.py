"""Weka's function and meta learners in Python."""
