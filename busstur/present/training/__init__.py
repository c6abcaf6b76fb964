"""The course, the drills and the progress page as HTML."""
