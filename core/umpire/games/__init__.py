"""The built-in games: a TOML file a chart, and a module of the same name where it has logic."""
