"""The markup and the wording of a whole game."""
