"""`busstur serve`: Voilà, set up for a class on one laptop."""

from pathlib import Path

TEMPLATE = Path(__file__).parent / "template"
