"""The weather (E3) and the wind (B25.6).

Some TOML files here are the charts that change them, and `keeping` has the match keep the change.
The others are parts that charts are `based_on`, and have the modifiers. Their Python finds the
facts that those need, and asks for any that it lacks.
"""
