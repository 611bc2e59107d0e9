"""Weka's file format: a header that declares the attributes, then dense or sparse rows."""

from pukeko.io.arff.reader import read_arff
from pukeko.io.arff.writer import write_arff

__all__ = ["read_arff", "write_arff"]
