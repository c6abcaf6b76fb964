"""The list of lessons, the teacher's pages, and the page that a class link opens."""
