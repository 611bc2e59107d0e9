"""CSV and TSV: a line of names, then one line for each row."""

from pukeko.io.delimited.reader import read_delimited
from pukeko.io.delimited.writer import write_delimited

__all__ = ["read_delimited", "write_delimited"]
