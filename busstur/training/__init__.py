"""Skills, drills and the course, and the record of a player's progress."""
