"""The way from the app to the widget tutorial."""
