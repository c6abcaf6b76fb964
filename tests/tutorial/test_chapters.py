"""The chapters and labs, their sources, and the ways to them. nbval runs the notebooks."""

import ast
import re

import nbformat
import pytest

from busstur.base.i18n import LANGUAGES
from busstur.hosts.cli import tutorial
from busstur.school.syllabus import CHAPTERS, LABS, LESSONS, NOTEBOOKS, TUTORIAL, chapter_path
from busstur.tutorial import build
from tests.driver import Driver
from tests.lessons.translated import assert_translated, watch_lookups
from tests.tutorial.reader import LAB_EXTRA, as_a_clone

each_source = pytest.mark.parametrize("source", build.sources(), ids=build.name_of)


def cells(source, language):
    return nbformat.read(source.parent / language / f"{source.stem}.ipynb", as_version=4).cells


@each_source
def test_the_notebooks_are_current_and_translated(source, monkeypatch):
    asked = watch_lookups(monkeypatch, build)
    for path, content in build.notebooks(source).items():
        stale = path.read_text(encoding="utf-8") != content
        assert not stale, f"{path}: run python -m busstur.hosts.build"
    assert_translated(build.name_of(source), asked[build.name_of(source)])


@each_source
def test_the_languages_share_their_code_and_none_of_it_is_hidden(source):
    def names(cell):
        nodes = ast.walk(ast.parse(cell.source))
        return [node.id for node in nodes if isinstance(node, ast.Name)]

    versions = [cells(source, language) for language in LANGUAGES]
    for same in zip(*versions, strict=True):
        assert len({cell.id for cell in same}) == 1
        assert not any(cell.metadata for cell in same)
        if same[0].cell_type == "code":
            assert all(names(cell) == names(same[0]) for cell in same)


@each_source
@pytest.mark.parametrize("language", LANGUAGES)
def test_links_lead_to_notebooks(source, language):
    text = "\n".join(cell.source for cell in cells(source, language))
    links = re.findall(r"\]\(\.\./\.\./(.*?)\)", text)
    for series in TUTORIAL, LABS:
        if series.folder == source.parent.name:
            assert len(links) >= len(series.parts) - 1 + len(LANGUAGES) - 1
    assert all((NOTEBOOKS / link).is_file() for link in links)
    assert "⟦" not in text


def test_the_command_copies_what_is_missing_and_overwrites_nothing(run, tmp_path):
    folder = tmp_path / "mine notatbøker"
    status, said, _ = run("tutorial", folder, "--copy-only")
    first, second = (folder / chapter_path(number, "nb") for number in (1, 2))
    count = 1 + len(LANGUAGES) * (len(LESSONS) + len(build.sources()))
    assert (status, f"Copied: {count}. Left as they were: 0." in said) == (0, True)
    first.write_text("my work")
    second.unlink()
    assert (
        f"Copied: 1. Left as they were: {count - 1}." in run("tutorial", folder, "--copy-only")[1]
    )
    assert first.read_text() == "my work"
    assert second.read_bytes() == (NOTEBOOKS / chapter_path(2, "nb")).read_bytes()


def test_the_last_chapters_test_passes_in_a_clone(run, tmp_path, monkeypatch):
    as_a_clone(tmp_path)
    monkeypatch.chdir(tmp_path)
    run("tutorial", "--copy-only")
    chapter = tmp_path / "busstur-notebooks" / chapter_path(7, "en")
    monkeypatch.chdir(chapter.parent)
    for name, value in LAB_EXTRA.items():
        monkeypatch.setenv(name, value)
    names = {}
    for cell in nbformat.read(chapter, as_version=4).cells:
        if cell.id in ("setup", "trainer", "test", "files", "nbval"):
            # The chapter reads its own functions' source.
            (file := tmp_path / f"cell-{cell.id}.py").write_text(cell.source, "utf-8")
            exec(compile(cell.source, file, "exec"), names)
    assert (names["tested"].stderr, names["tested"].returncode) == ("", 0)
    assert "5 passed" in names["tested"].stdout


def test_a_folder_that_cannot_be_made_is_named(run, tmp_path):
    (tmp_path / "file").write_text("")
    status, _, error = run("tutorial", tmp_path / "file")
    assert status == 2
    assert error.startswith(f"The notebooks cannot be copied to {tmp_path / 'file'}")


def test_without_jupyterlab_the_command_says_what_to_install(run, tmp_path, monkeypatch):
    monkeypatch.setattr(tutorial, "find_spec", lambda name: None)
    status, _, error = run("tutorial", tmp_path, "--lang", "sv")
    assert (status, "pip install jupyterlab" in error) == (2, True)
    assert (tmp_path / chapter_path(7, "sv")).is_file()


def test_the_menu_leads_to_the_command():
    app = Driver("?lang=nb")
    app.click("Bygg selv")
    command, template = (code.text for code in app.html.select("code"))
    assert command == "busstur tutorial --lang nb"
    assert (NOTEBOOKS / template).is_file()
    assert len(app.html.select("ol li")) == len(CHAPTERS + LABS.parts)


def test_on_binder_the_chapters_open_in_jupyterlab(monkeypatch):
    monkeypatch.setenv("BINDER_LAUNCH_HOST", "https://binder.example/")
    app, server = Driver(), "https://hub.example/user/a/"
    address = f"{server}voila/render/notebooks/app.ipynb"
    query = "?page=tutorial&lang=sv&token=secret"
    app.send(event="hello", items={}, languages=[], address=address, query=query)
    links = [link["href"] for link in app.html.select("ol a")]
    assert links[1] == f"{server}lab/tree/notebooks/tutorial/sv/02-quiz.ipynb"
    assert links[-1] == f"{server}lab/tree/notebooks/labs/sv/03-ride.ipynb"
    assert "secret" not in app.frame["html"]
