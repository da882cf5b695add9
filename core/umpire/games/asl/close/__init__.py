"""Ambush and close combat."""
