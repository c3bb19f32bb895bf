"""Views for a terminal. Rich decides whether there is colour, from `NO_COLOR` and the stream."""
