"""`busstur serve`: Voilà, set up for a class on one laptop."""
