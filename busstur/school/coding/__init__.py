"""Pupils' own Python: running it, explaining its errors and checking its functions.

This runs in the pupil's browser, so it imports no widgets, SciPy or plotly, and NumPy only for code
that does.
"""
