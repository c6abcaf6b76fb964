"""The links and file paths in the README, the changelog and docs/ lead somewhere."""

import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").rglob("*.md"))]


def prose(page):
    return re.sub(r"(?ms)^```.*?^```|<!--.*?-->", "", page.read_text(encoding="utf-8"))


def anchors(page):
    """As GitHub makes them from the headings."""
    headings = re.findall(r"(?m)^#+ (.+)", prose(page))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def links(page):
    """The file and the anchor of each relative link."""
    for path, anchor in re.findall(r"\]\((?!\w+:)([^)#]*)#?([^)]*)\)", prose(page)):
        yield (page.parent / path if path else page).resolve(), anchor


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())
def test_a_pages_links_and_anchors_lead_somewhere(page):
    broken = [
        f"{target.name}#{anchor}"
        for target, anchor in links(page)
        if not target.exists() or (anchor and anchor not in anchors(target))
    ]
    assert not broken


def test_every_page_and_picture_is_linked_to():
    linked = {target for page in PAGES for target, _ in links(page) if target != page.resolve()}
    files = {path.resolve() for kind in ("md", "png") for path in ROOT.glob(f"docs/**/*.{kind}")}
    assert files - linked == set()


def test_each_file_path_in_the_docs_exists():
    """A path starts at the repository, the package or a language's catalogues.

    A path with a capital or a `*` is a pattern, and is not checked.
    """
    starts = [ROOT, ROOT / "busstur", ROOT / "busstur/locale/sv"]
    made_by_a_command = {"busstur-notebooks/"}
    missing = [
        f"{page.name}: {path}"
        for page in sorted((ROOT / "docs").rglob("*.md"))
        for code in re.findall(r"`([^`]+)`", prose(page))
        for path in code.split()
        if re.fullmatch(r"\.?[a-z_-]+/[a-z\d_./-]*|[a-z_]+\.(py|js|toml)", path)
        and not path.startswith(".venv/")
        and path not in made_by_a_command
        and not any((start / path).exists() for start in starts)
    ]
    assert not missing
