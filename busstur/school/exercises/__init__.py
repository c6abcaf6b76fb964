"""Exercises: how they are marked, the usual slips, and generators that never run out."""
