"""The terminal: what it can show, what it sends, and the fewest bytes that update it."""
