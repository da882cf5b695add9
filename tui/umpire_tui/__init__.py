"""Umpire's terminal app and command line. Nothing here is public API."""
