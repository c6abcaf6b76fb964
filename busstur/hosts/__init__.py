"""Where the app runs: the command line, the Voilà server and the website."""
