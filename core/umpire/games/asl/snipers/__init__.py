"""Snipers."""
