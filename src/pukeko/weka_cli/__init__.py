"""Weka's own command line: what follows `java` in an existing script."""
