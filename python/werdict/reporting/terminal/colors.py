"""The colours of an alignment, as Rich style names. Subclass to change them."""


class ColorScheme:
    MATCH = "default"
    SUB = "default"
    INS = "default"
    DEL = "default"
    PAD = "default"
    """The background of the side that has nothing."""


class DefaultColorScheme(ColorScheme):
    SUB = "bright_yellow"
    INS = "bright_cyan"
    DEL = "bright_red"
    PAD = "bright_black"
