"""Python for the browser: Pyodide, the libraries and busstur itself, packed as a few files.

The site runs the whole app on it, and every host runs pupils' code on it.
"""
