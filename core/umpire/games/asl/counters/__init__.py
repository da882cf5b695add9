"""Counters as players type them, and what each nation's are."""
