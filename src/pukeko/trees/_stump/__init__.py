"""The search for a stump's one test."""
