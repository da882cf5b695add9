"""What games, charts and answers are made of. Named tuples, as dataclasses are slow to import."""
