"""Tools for maintainers. Run each with `python -m scripts.NAME`."""
