from busstur import house_rules, review
from tests.ui.game.shared.phones import Party


def test_a_hosts_undo_spoils_one_card_and_not_the_rest_of_the_pyramid(clock, stack):
    stack("2s 3s  7h 7d  9h 7s Jh Qh Kh Ah")
    party = Party(clock, house_rules("swedish", questions=[], deal=2, rows=3), 2)
    åse, bo = party.phones

    def answer(bos):
        åse.click("Pass")
        bo.click(bos)
        party.settle()

    answer("Pass")
    åse.click("Undo")
    party.settle()
    answer("Pass")
    answer("Hold it")
    assert [each.helped for each in party.game.history] == ["undo", "undo", None, None]
    assert [each.number for each in review(party.game).mistakes(1)] == [3]
