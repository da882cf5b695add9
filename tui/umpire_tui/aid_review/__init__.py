"""Making a game from a player aid in the app: pasting it, and confirming how it was read."""
