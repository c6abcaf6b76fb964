"""How plans, worksheets and pooled results look."""
