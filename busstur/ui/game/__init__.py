"""Whole games: the start screen, the set-up, the table, the review and the replay."""
