"""The colours of an alignment, as Rich style names. Subclass to change them."""


class ColorScheme:
    """The colours of an alignment in the terminal, as Rich's style names. This one has none."""

    MATCH = "default"
    SUB = "default"
    INS = "default"
    DEL = "default"
    PAD = "default"
    """The background of the side that has nothing."""


class DefaultColorScheme(ColorScheme):
    """Mid tones, which can be read on a light background and on a dark one."""

    SUB = "dark_orange3"
    INS = "dodger_blue2"
    DEL = "deep_pink3"
    PAD = "grey58"
