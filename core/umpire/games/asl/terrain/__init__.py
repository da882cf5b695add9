"""Terrain and hindrances by name."""
