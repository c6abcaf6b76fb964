"""The front page: one hand at a time."""
