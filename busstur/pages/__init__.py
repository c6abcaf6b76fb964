"""The app's pages: each takes actions and gives HTML, with no widget or browser in sight."""
