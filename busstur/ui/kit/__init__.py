"""What every feature is built from: pages, controls, cards, words and the browser's half."""
