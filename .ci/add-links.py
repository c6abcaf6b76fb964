"""Puts the Binder badge and the website's address in the README and the teachers' pages.

A page says what it wants in a comment, which stays, so that a fork can run this again.
"""

import argparse
import re
from pathlib import Path

ROOT = Path(__file__).parents[1]
WANTED = re.compile(r"(<!-- once published: (.+?) -->\n)(?:.+\n)?")
APP = "voila%2Frender%2Fnotebooks%2Fapp.ipynb"

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("repository", help="OWNER/REPO on GitHub, or its address")
given = parser.parse_args().repository
found = re.fullmatch(r"(?:.*github\.com[/:])?([\w-]+)/([\w.-]+?)(?:\.git)?/?", given.strip())
if not found:
    parser.error(f"{given} is not OWNER/REPO")
owner, name = found.groups()
host = f"{owner.lower()}.github.io"
addresses = {
    "site": f"https://{host}/" + ("" if name.lower() == host else f"{name}/"),
    "binder": f"https://mybinder.org/v2/gh/{owner}/{name}/HEAD?urlpath={APP}",
}

for page in ROOT / "README.md", *sorted(ROOT.glob("docs/*.md")):
    text = page.read_text("utf-8")
    text, places = WANTED.subn(lambda line: f"{line[1]}{line[2].format(**addresses)}\n", text)
    if places:
        page.write_text(text, "utf-8", newline="\n")
        print(f"Wrote {page.relative_to(ROOT)}")
