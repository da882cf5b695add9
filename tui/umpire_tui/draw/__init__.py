"""Pure functions from the desk to lines of text."""
