"""Seeded estimates, for the questions that exact answers cannot reach."""
