"""Umpire beside the smallest Textual app. Run it with `python -m benchmark`."""
