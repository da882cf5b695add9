"""Vehicles: moving, overrunning, and what follows a hit."""
