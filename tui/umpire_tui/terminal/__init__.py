"""The terminal: what it can show, what it sends, and how fast it takes frames."""
