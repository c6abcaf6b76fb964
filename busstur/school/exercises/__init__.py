"""Exercises: how they are marked, the usual pitfalls, and generators that never run out."""
