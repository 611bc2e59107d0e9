"""Model files: JSON and arrays, from which nothing is ever run. docs/files.md has the format."""
