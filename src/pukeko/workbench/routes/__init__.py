"""What the page can ask of the server, by subject."""
