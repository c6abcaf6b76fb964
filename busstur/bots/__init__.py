"""The bots, and what they believe."""
