"""Whole jobs: scoring and training on large files, comparing learners, bias and variance."""
