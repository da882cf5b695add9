"""Offboard artillery."""
