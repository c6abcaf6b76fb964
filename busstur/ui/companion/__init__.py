"""The count and the score beside a real deck."""
