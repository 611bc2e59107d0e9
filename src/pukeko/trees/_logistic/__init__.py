"""The machinery of LMT."""
