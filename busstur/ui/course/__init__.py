"""The course, the drills and the player's progress."""
