"""What a class needs: the list of lessons, worksheets and pooled results."""
