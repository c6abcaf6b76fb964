"""Worksheets and tests, with their keys."""
