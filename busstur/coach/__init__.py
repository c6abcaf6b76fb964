"""Bots, advice, review and training."""
