"""One backup of all that a browser keeps, and what earlier people left in it."""
