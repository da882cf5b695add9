"""Saved matches, in SQLite."""
