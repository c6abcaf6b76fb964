"""The lessons' sources, and the notebooks that are made from them."""

import json
import re
from pathlib import Path
from string import Formatter

import nbformat
import pytest

from busstur.base.i18n import LANGUAGES
from busstur.lessons.build import notebooks
from busstur.lessons.writing import ORDER, read_source
from busstur.school.syllabus import LESSONS, lesson_path

FOLDER = Path(__file__).parents[2] / "notebooks" / "lessons"
each_lesson = pytest.mark.parametrize("lesson", LESSONS, ids=lambda lesson: lesson.name)


def notebook(number, language):
    return nbformat.read(FOLDER.parent / lesson_path(number, language), as_version=4)


def texts(value):
    """Every text of a source, as its three versions."""
    if isinstance(value, dict):
        for name, part in value.items():
            yield from texts(part) if name not in ("tags", "kinds") else ()
    elif isinstance(value, list) and isinstance(value[0], str):
        yield value
    elif isinstance(value, list):
        for part in value:
            yield from texts(part)


@each_lesson
def test_the_notebooks_are_current(lesson):
    for path, content in notebooks(FOLDER, lesson).items():
        stale = path.read_text(encoding="utf-8") != content
        assert not stale, f"{path}: run python -m busstur.lessons.build notebooks/lessons"
        if path.suffix == ".ipynb":
            nbformat.validate(json.loads(content))


def test_there_are_no_other_notebooks():
    wanted = {lesson_path(lesson.number, code) for lesson in LESSONS for code in LANGUAGES}
    assert {f"lessons/{p.parent.name}/{p.name}" for p in FOLDER.glob("*/*.ipynb")} == wanted


@each_lesson
def test_the_languages_have_the_same_cells_and_numbers(lesson):
    ids = {tuple(cell.id for cell in notebook(lesson.number, code).cells) for code in LANGUAGES}
    assert len(ids) == 1
    for versions in texts(read_source(FOLDER / f"{lesson.name}.toml")["cell"]):
        fields = [sorted(part[1:3] for part in Formatter().parse(v) if part[1]) for v in versions]
        digits = [sorted(re.findall(r"\d+", version)) for version in versions]
        assert fields == fields[:1] * len(ORDER), versions
        assert digits == digits[:1] * len(ORDER), versions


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
