"""The odds lab. For each topic: what is worked out, its charts, and its page."""
