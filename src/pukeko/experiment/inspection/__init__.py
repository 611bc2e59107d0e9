"""Looking at a table: what its columns hold, and what only its owner can judge."""
