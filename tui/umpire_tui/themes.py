"""Dark and light, for a terminal of 256 colours, of 16, or of none.

Each of the 256-colour values is in the terminal's palette, so it is shown as it is written here.
"""

from textual.theme import Theme

_NAMES = ("dark", "light", "dark-16", "light-16")
_COLOURS = {
    "background": ("#1c1c1c", "#ffffff", "black", "white"),
    "surface": ("#262626", "#eeeeee", "black", "white"),
    "panel": ("#303030", "#e4e4e4", "black", "white"),
    "foreground": ("#d0d0d0", "#262626", "white", "black"),
    "strong": ("#ffffff", "#000000", "white", "black"),
    "dim": ("#949494", "#626262", "white", "black"),
    "faint": ("#585858", "#b2b2b2", "cyan", "blue"),
    "primary": ("#87afd7", "#005faf", "cyan", "blue"),
    "on-primary": ("#000000", "#ffffff", "black", "white"),
    "accent": ("#d7af5f", "#af5f00", "yellow", "red"),
    "changed": ("#ffd787", "#af0000", "yellow", "red"),
    "focus": ("#444444", "#dadada", "blue", "cyan"),
    "lit": ("#005f87", "#afd7ff", "blue", "cyan"),
    "hit": ("#ffd700", "#ffd700", "yellow", "yellow"),
    "on-hit": ("#000000", "#000000", "black", "black"),
    "result": ("#ffd700", "#870000", "yellow", "red"),
    "error": ("#ff8787", "#d70000", "red", "red"),
    "alarm": ("#af0000", "#af0000", "red", "red"),
    "on-alarm": ("#ffffff", "#ffffff", "white", "white"),
    "success": ("#87af87", "#008700", "green", "blue"),
    "warning": ("#d7875f", "#d75f00", "magenta", "magenta"),
}
_WITH_COLOUR = {"marked": "none", "marked-bold": "bold", "listed": "none"}
_WITHOUT = {"marked": "reverse", "marked-bold": "bold reverse", "listed": "bold underline"}
"""Text styles for what a ground would otherwise pick out."""


def theme_for(colours: int, *, light: bool) -> Theme:
    name = _NAMES[light + 2 * (colours == 16)] if colours else "plain"
    values = {
        key: row[_NAMES.index(name)] if colours else "default" for key, row in _COLOURS.items()
    }
    values = {key: value if "#" in value else f"ansi_{value}" for key, value in values.items()}
    return Theme(
        name=f"umpire-{name}",
        dark=not light,
        ansi=colours < 256,
        primary=values["primary"],
        background=values["background"],
        foreground=values["foreground"],
        variables={
            **values,
            **(_WITH_COLOUR if colours else _WITHOUT),
            "ansi-background": values["background"],
            "ansi-foreground": values["foreground"],
        },
    )
