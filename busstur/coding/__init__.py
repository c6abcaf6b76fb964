"""Pupils' own Python: running it, explaining its errors and checking its functions.

This runs in the pupil's browser, so it imports no widgets, NumPy, SciPy or plotly.
"""
