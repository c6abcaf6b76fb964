import pytest

from busstur import InputError, call_odds


def test_a_notebook_shows_the_users_own_lines_and_the_cause():
    def ask():
        return call_odds("higher-lower", "1x")

    with pytest.raises(InputError) as caught:
        ask()
    *lines, cause = caught.value._render_traceback_()
    assert [line.partition(" in ")[2] for line in lines][-1] == (
        'ask: return call_odds("higher-lower", "1x")'
    )
    assert len(lines) == 2
    assert cause == f"CardError: {caught.value}"
