"""Weka's names and command lines."""
