"""Private helpers that every layer may use."""
