"""How things look and read: HTML, SVG, plotly figures and wording. No ipywidgets."""
