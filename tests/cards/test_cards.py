import pytest
from hypothesis import given
from hypothesis import strategies as st

from busstur import DECK, Card, read_card, read_cards, shuffled
from busstur.base.errors import CardError
from busstur.base.i18n import Translator
from busstur.ui.kit.words import card_name

LANGUAGES = ["nb", "nn", "sv", "en"]


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize(
    ("typed", "card"),
    [
        ("Qh", "Q♥"),
        ("10s", "10♠"),
        ("Ts", "10♠"),
        ("♥7", "7♥"),
        ("7♥️", "7♥"),
        ("7 ♠️", "7♠"),
        ("queen of hearts", "Q♥"),
        ("ruter dame", "Q♦"),
        ("DAME RUTER", "Q♦"),
        ("sparess", "A♠"),
        ("hjärter kn", "J♥"),
        ("hja\u0308rter\xa0kn", "J♥"),
        ("klöver E", "A♣"),
        ("KLØVER-åtte", "8♣"),
        ("spaderkung", "K♠"),
        ("spardama", "Q♠"),
        ("hjerteresset", "A♥"),
        ("kløverkongen", "K♣"),
        ("rutersyveren", "7♦"),
        ("spaderdamen", "Q♠"),
        ("klöver åttan", "8♣"),
        ("hjärterknekten", "J♥"),
        ("the ace of clubs", "A♣"),
        ("H4", "4♥"),
        ("SE", "A♠"),
        (" 7d, ", "7♦"),
    ],
)
def test_cards_as_people_type_them(typed, card, lang):
    assert repr(read_card(typed, lang)) == card


@pytest.mark.parametrize(("lang", "card"), [("en", "K♦"), ("nb", "Q♣"), ("sv", "Q♣")])
def test_clashing_letters_are_read_in_the_chosen_language(lang, card):
    assert repr(read_card("KD", lang)) == card


def test_a_clash_among_cards_of_another_language_names_both_readings():
    with pytest.raises(CardError, match=r"Q♣ (or|eller) K♦"):
        read_cards("7d Kd", "nb")


@pytest.mark.parametrize(
    "typed",
    ["4h 9s Qc", "4H,9S,QC", "4 h; 9 s; q c", "hjerter 4, spar ni og kløver dame", "4h\n\n9s\tQc"],
)
def test_separators_do_not_matter(typed):
    assert repr(read_cards(typed)) == "4♥ 9♠ Q♣"


@pytest.mark.parametrize(
    ("typed", "lang", "cards"),
    [
        ("AhKd", "en", "A♥ K♦"),
        ("10h10sTc 2d", "en", "10♥ 10♠ 10♣ 2♦"),
        ("7♥️Q♠️", "nb", "7♥ Q♠"),
        ("H4SERKn", "sv", "4♥ A♠ J♦"),
        ("spardamahjerteress", "nb", "Q♠ A♥"),
        ("AhKd", "nb", "A♥ Q♣"),
    ],
)
def test_cards_may_run_together(typed, lang, cards):
    assert repr(read_cards(typed, lang)) == cards


@pytest.mark.parametrize("lang", LANGUAGES)
def test_whatever_we_print_reads_back(lang):
    names = " ".join(card_name(Translator(lang), card) for card in DECK)
    assert read_cards(names, lang) == read_cards(repr(DECK), lang) == DECK


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("4h 1x", "“1x” is not a card"),
        ("queen", "“queen” is not a card"),
        ("seks", "“seks” is not a card"),
        ("Acre", "“Acre” is not a card"),
        ("AhK", "“AhK” is not a card"),
        ("2hjs3hj", "can be “2h js 3hj” or “2hj s3 hj”"),
        ("Ah" * 2500, "A♥ is given twice"),
        ("4h H4", "4♥ is given twice"),
        ("4h " * 2000, "limit is 5000"),
        ([Card(1, "hearts")], "no card"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_bad_cards_are_named(typed, cause):
    with pytest.raises(CardError, match=cause):
        read_cards(typed)


@given(st.text() | st.text("0123456789akqjdehsrcn♥️ ,"), st.sampled_from(LANGUAGES))
def test_any_text_gives_cards_or_a_refusal(text, lang):
    try:
        cards = read_cards(text, lang)
    except CardError as error:
        assert len(error.say(Translator(lang))) < 200  # noqa: PT017
    else:
        assert set(cards) <= set(DECK)


def test_a_shuffle_keeps_the_cards_and_follows_its_seed():
    assert sorted(shuffled(1)) == sorted(DECK)
    assert shuffled(1) == shuffled(1) != shuffled(2)


def test_cards_show_as_pictures():
    picture = read_cards("Qh 7s")._repr_html_()
    assert picture.count("<svg") == 2
    assert 'aria-label="queen of hearts"' in picture
