"""Ordnance: To Hit and To Kill."""
