"""The pages of the course, the drills and the player's progress."""
