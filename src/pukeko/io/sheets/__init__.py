"""Tables whose cells are only text, as in CSV, so that each column's kind must be worked out."""
