"""What a claim in the bluff pyramid costs."""


def claim_penalties(worth: int, *, called: bool, true: bool) -> tuple[int, int]:
    """What the claimer takes, and what the player who was pointed at takes."""
    if not called:
        return 0, worth
    return (0, 2 * worth) if true else (2 * worth, 0)
