"""What any program needs: errors, words, figures, stored records. Nothing about the game."""
