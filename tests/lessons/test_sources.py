"""The lessons' sources, and the notebooks that are made from them."""

import json
import re
import shutil
from pathlib import Path

import nbformat
import pytest
import scipy

from busstur.base.i18n import LANGUAGES
from busstur.base.languages import CONVENTIONS, Conventions
from busstur.lessons import build, writing
from busstur.lessons.build import notebooks
from busstur.school.syllabus import LESSON_BY_NUMBER, LESSONS, lesson_path
from tests.lessons.translated import COMPLETE, assert_translated, own_translations, watch_lookups

FOLDER = Path(__file__).parents[2] / "notebooks" / "lessons"
each_lesson = pytest.mark.parametrize("lesson", LESSONS, ids=lambda lesson: lesson.name)


def notebook(number, language):
    return nbformat.read(FOLDER.parent / lesson_path(number, language), as_version=4)


@each_lesson
def test_the_notebooks_are_current_and_translated(lesson, monkeypatch):
    asked = watch_lookups(monkeypatch, build)
    for path, content in notebooks(FOLDER, lesson).items():
        stale = path.read_text(encoding="utf-8") != content
        assert not stale, f"{path}: run python -m busstur.hosts.build"
        if path.suffix == ".ipynb":
            nbformat.validate(json.loads(content))
    assert_translated(f"lessons/{lesson.name}", asked[f"lessons/{lesson.name}"])
    strings_and_comments = {word for word in asked["lessons/code"] if word[0] in '"#'}
    for language in COMPLETE:
        assert strings_and_comments - own_translations(language, "lessons/code").keys() == set()


def test_a_new_language_builds_from_its_first_paragraph(monkeypatch, tmp_path):
    monkeypatch.setitem(CONVENTIONS, "da", Conventions("Dansk", "da", fallback="nb"))
    monkeypatch.setitem(LANGUAGES, "da", "Dansk")
    shutil.copytree(writing.CATALOGUES / "nb" / "lessons", tmp_path / "nb" / "lessons")
    (tmp_path / "da" / "lessons").mkdir(parents=True)
    (tmp_path / "da" / "lessons" / "01-chance.po").write_text(
        'msgid "## Exercises"\nmsgstr "## Opgaver"\n\nmsgid "## Play"\nmsgstr ""\n', "utf-8"
    )
    monkeypatch.setattr(writing, "CATALOGUES", tmp_path)
    built = notebooks(FOLDER, LESSONS[0])[FOLDER.parent / lesson_path(1, "da")]
    phrases = "## Opgaver", "## Spill", "def sjanse_over(mitt)", "Leksjon 1", "70,6"
    assert [phrase for phrase in phrases if phrase not in built] == []


def test_a_lesson_keeps_its_notebooks_when_the_order_changes(monkeypatch):
    monkeypatch.setattr(build, "LESSONS", (LESSONS[-1], *LESSONS[:-1]))
    built = notebooks(FOLDER, LESSONS[0])
    assert [path for path in built if path.read_text("utf-8") != built[path]] == []


def test_lessons_keep_the_numbers_that_answers_are_stored_under():
    by_number = sorted(LESSONS, key=lambda lesson: lesson.number)
    assert [lesson.number for lesson in by_number] == list(range(1, len(LESSONS) + 1))
    assert " ".join(lesson.slug for lesson in by_number[:11]) == (
        "chance gap memory worth bus simulation bluff advice counting-hands twenty-calls"
        " skill-or-luck"
    )


def test_there_are_no_other_notebooks():
    wanted = {lesson_path(lesson.number, code) for lesson in LESSONS for code in LANGUAGES}
    assert {f"lessons/{p.parent.name}/{p.name}" for p in FOLDER.glob("*/*.ipynb")} == wanted


@each_lesson
def test_the_languages_have_the_same_cells(lesson):
    ids = {tuple(cell.id for cell in notebook(lesson.number, code).cells) for code in LANGUAGES}
    assert len(ids) == 1


@each_lesson
def test_links_lead_to_notebooks_and_nothing_mentions_drinking(lesson):
    for language in LANGUAGES:
        text = "\n".join(cell.source for cell in notebook(lesson.number, language).cells)
        links = re.findall(r"\]\((.*?)[#)]", text)
        assert len(links) >= 4
        assert [link for link in links if not (FOLDER / language / link).is_file()] == []
        assert not re.search(r"drink|drikk|drick|slurk|klunk|alkohol|alcohol", text, re.IGNORECASE)


@pytest.mark.parametrize(
    ("number", "language", "phrases"),
    [
        (1, "nb", ["36/51 ≈ 70,6\xa0%", "P(ikke over) = 15/51"]),
        (2, "sv", ["avståndet är 7 eller mer", "vinner du 70\xa0%"]),
        (3, "en", ["= 5/7", "27% of the time", "manages 34%"]),
        (4, "en", ["Nora expects 5.4 penalties and Emil 6.7"]),
        (5, "en", ["2.33%", "says 65.7%", "about 5% of simulated rides"]),
        (6, "en", ["160/221", "Nora’s chance is 17%"]),
        (7, "en", ["1/4 of all claims are bluffs", "Call 1/3 of them"]),
        (7, "sv", ["C(47,\xa04) = 178\xa0365"]),
        (8, "en", ["from 29% to 22%", "in 6 equally likely turns", "from 17% to 29%"]),
        (8, "en", ["8/17", "296/425", "13/49", "4.96 and 6.23", "5.43 and 6.70", "cards 4 and 8"]),
        (9, "en", ["has 16.5%, two and two 13.5%", "only 10.5%", "6,497,400 / 24 = 270,725"]),
        (
            10,
            "en",
            [
                "all 1,048,576 lists",
                "184,756 of them",
                "17.6%",
                "Emil has 5.8%, and Nora only 2.2%",
            ],
        ),
        (11, "en", ["Nora 8.3% of the time", "Emil only 1.5%", "from 48% to 62%"]),
    ],
)
def test_the_prose_has_independently_known_figures(number, language, phrases):
    text = "\n".join(cell.source for cell in notebook(number, language).cells)
    assert [phrase for phrase in phrases if phrase not in text] == []


@pytest.mark.parametrize(
    ("number", "printed"),
    [
        (1, "36 .. 51"),
        (2, "7 .*: 24 .*: 20"),
        (3, "5 .. 7"),
        (4, "0.55"),
        (5, " 30 "),
        (7, "0.386"),
        (9, ": 20\n.*: 10\n"),
        (10, ": 10.0\n.*: 2.24"),
        (11, ": 0.0147"),
    ],
)
@pytest.mark.parametrize("language", LANGUAGES)
def test_the_pupils_code_prints_what_the_prose_says(number, printed, language, capsys):
    [code] = [cell.source for cell in notebook(number, language).cells if cell.id == "python"]
    exec(code, {})
    assert re.search(printed, capsys.readouterr().out)


@pytest.mark.parametrize("number", [7, 9, 10, 11])
def test_each_scipy_line_gives_our_own_figure(number):
    name, names = LESSON_BY_NUMBER[number].name, {}
    source = writing.read_source(FOLDER / f"{name}.toml")
    exec(writing.read_source(FOLDER / "shared.toml")["figures"] + source["figures"], names)
    text = "\n".join(cell.get("text", "") for cell in source["cell"])
    lines = re.findall(f"(?m)^{writing.SCIPY_LINE}.*", text)
    assert len(lines) >= 2
    readers = {"scipy": scipy}
    for line in lines:
        assert line.endswith("}")
        for code, figure in re.findall(r"`(.+?)`(?: [=≈] {([^:}]+))?", line):
            for language in LANGUAGES:
                assert any(f"`{code}`" in cell.source for cell in notebook(number, language).cells)
            if figure:
                # The lessons' intervals use the textbook's 1.96.
                close = 1e-5 if code in ("low", "high") else 1e-9
                assert eval(code, readers) == pytest.approx(float(eval(figure, names)), rel=close)
            else:
                exec(code, readers)


def test_the_share_of_skill_is_given_for_two_players_too():
    text = "\n".join(cell.source for cell in notebook(8, "en").cells)
    low, high = re.search(r"(\d+)% to (\d+)% of the variance in penalties with two", text).groups()
    assert 10 < int(low) <= 14 <= int(high)


def test_a_number_that_nothing_computed_stops_the_build(tmp_path):
    for name in "shared", LESSONS[0].name:
        source = (FOLDER / f"{name}.toml").read_text(encoding="utf-8")
        source = source.replace("Answer at least ten times.", "You win 73% of the time.")
        (tmp_path / f"{name}.toml").write_text(source, encoding="utf-8")
    with pytest.raises(ValueError, match="73"):
        notebooks(tmp_path, LESSONS[0])


def test_a_claim_in_the_pyramid_has_the_name_that_the_norwegian_game_gives_it():
    text = "\n".join(cell.source for cell in notebook(7, "nb").cells).lower()
    assert ("melding" in text, "påstand" in text) == (True, False)
