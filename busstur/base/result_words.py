"""The keys and values of results' records, as a table says them. English keeps them as they are."""

from busstur.base.i18n import ENGLISH, Translator, mark

QUESTIONS_ASKED = {
    "colour": mark("Red or black?"),
    "higher-lower": mark("Higher or lower?"),
    "inside-outside": mark("Inside or outside?"),
    "suit": mark("Which suit?"),
    "have-suit": mark("Do you have the suit?"),
}
_COLUMNS = {
    "added_risk": mark("Added risk"),
    "best": mark("Best"),
    "bus": mark("Bus"),
    "cost": mark("Cost"),
    "decision": mark("Decision"),
    "drives": mark("Rides the bus"),
    "figure": mark("Quantity"),
    "finish": mark("Gets through"),
    "helped": mark("Help used"),
    "how": mark("Method"),
    "margin": mark("Margin"),
    "mistake": mark("Mistake"),
    "move": mark("Move"),
    "number": mark("No."),
    "objective": mark("Judged on"),
    "own": mark("Own misses"),
    "penalties": mark("Penalties"),
    "points": mark("Points"),
    "question": mark("Question"),
    "received": mark("Received"),
    "risk": mark("Risk"),
    "risk_margin": mark("Margin of the risk"),
    "round": mark("Round"),
    "seat": mark("Seat"),
    "tie": mark("Same rank"),
    "total": mark("In all"),
    "turning": mark("Turning point"),
    "value": mark("Value"),
    "win": mark("Wins"),
}
_VALUES = _COLUMNS | {
    "True": mark("Yes"),
    "False": mark("No"),
    "exact": mark("exact"),
    "computed": mark("computed"),
    # Questions, and other decisions.
    **QUESTIONS_ASKED,
    "all": mark("In all"),
    "give": mark("Hand out"),
    "lay": mark("Lay it"),
    "claim": mark("Claim a match"),
    "answer": mark("Answer a claim"),
    "vote": mark("Vote"),
    "climb": mark("Turn the next card"),
    "line": mark("Turn the next card"),
    "ladder": mark("Go on or stop"),
    # Figures.
    "first_try": mark("Cleared at the first attempt"),
    "attempts": mark("Attempts, on average"),
    "median": mark("Attempts that half the rides need at most"),
    "nine_in_ten": mark("Attempts that nine in ten need at most"),
    "cards": mark("Cards turned, on average"),
    "longer_ride": mark("Attempts until both have finished"),
    "worth": mark("Points"),
    "hold": mark("Hold it"),
    "added": mark("Added risk"),
    # What a move is judged on, and what helped.
    "card": mark("This card"),
    "ride": mark("The ride"),
    "hint": mark("Hint"),
    "undo": mark("Undo"),
    "auto": mark("Automatic"),
}


def column_name(t: Translator, key: str) -> str:
    return t(_COLUMNS[key]) if t != ENGLISH and key in _COLUMNS else key


def word(t: Translator, value: str) -> str:
    return t(_VALUES[value]) if t != ENGLISH and value in _VALUES else value
