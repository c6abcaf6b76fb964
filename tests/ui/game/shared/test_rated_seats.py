from busstur.rules import NORWEGIAN
from tests.ui.course.playing import progress_of
from tests.ui.game.shared.phones import Party


def test_each_phone_rates_its_own_seats_unaided_moves(clock, stack):
    stack("2h Kh 5s 7d 3h Ah")
    party = Party(clock, NORWEGIAN)
    party.play_until(lambda game: len(game.view().hands[0]) == 4 and game.turn.seat == 1)
    first, second, _ = party.phones
    assert len(progress_of(first).rated("obvious")) == 2
    assert progress_of(second).rows("rated") == {}
    second.click("Hint")
    again = second.reloaded()
    again.click("Black")
    assert len(party.game.history) < len(again.game.history)
    assert progress_of(again).rows("rated") == {}
