"""The whole product as static files: Voilà's notebooks, run in the visitor's browser."""
