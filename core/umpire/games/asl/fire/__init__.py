"""Attacks on the Infantry Fire Table."""
