"""The odds lab's figures, each with its numbers as a table, for the page and for notebooks."""
