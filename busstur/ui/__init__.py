"""The screens: each takes actions and gives HTML, with no widget or server involved."""
