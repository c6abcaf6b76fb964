"""Trainer hands, advice and the review."""
