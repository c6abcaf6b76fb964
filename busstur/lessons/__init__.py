"""The widgets of the lessons. Their text is in `notebooks/lessons/`."""
