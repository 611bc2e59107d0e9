"""Turning frames into Tables: schema, encoding, cells and target."""
