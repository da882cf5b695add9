"""What the weather does to the charts (E3).

Each TOML file here is a part that charts are `based_on`, and has the modifiers. The Python finds
the facts that those need, and asks for any that it lacks.
"""
