"""Cards, calls and chance as NumPy arrays, for many tables at once."""
