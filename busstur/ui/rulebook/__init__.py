"""The rules, in words and pictures."""
