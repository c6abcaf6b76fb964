"""The pitfalls behind usual wrong answers. Their names are stored with pupils' answers."""

from typing import NamedTuple

from busstur.base.i18n import mark


class Pitfall(NamedTuple):
    """A usual way to go wrong, as a teacher is told of it. In English, to be translated."""

    # What the pupil did.
    words: str
    # What to go over next, and the lesson that has it.
    advice: str
    lesson: int


PITFALLS = {
    "full-deck": Pitfall(
        mark("Counted cards that are already out of the deck"),
        mark("Deal a card in front of the class, and count together what is left."),
        1,
    ),
    "ranks-for-cards": Pitfall(
        mark("Counted ranks where cards should be counted"),
        mark(
            "Lay the deck out in four rows, one for each suit, and point at every favourable card."
        ),
        1,
    ),
    "wrong-whole": Pitfall(
        mark("Divided by something other than all the possible outcomes"),
        mark("Have pupils say in words what the denominator counts, before they write a number."),
        1,
    ),
    "equally-likely": Pitfall(
        mark("Took outcomes to be equally likely when they are not"),
        mark(
            "Hold up a three and ask: higher or lower? There are two answers, so count the cards "
            "behind each."
        ),
        1,
    ),
    "other-side": Pitfall(
        mark("Answered for the opposite event"),
        mark(
            "Write the event and its complement side by side in words, and estimate which is "
            "likelier before calculating."
        ),
        1,
    ),
    "ties-as-wins": Pitfall(
        mark("Forgot that a card of the same rank is a miss"),
        mark(
            "Sort the deck into three piles: higher, lower and the same rank. Check that the "
            "chances add up to 1."
        ),
        1,
    ),
    "ace": Pitfall(
        mark("Put the ace at the wrong end"),
        mark("Write the ranks on the board in order, from two to ace, and leave them there."),
        1,
    ),
    "off-by-one": Pitfall(
        mark("Counted one too many or one too few"),
        mark(
            "Write out a short case and count, such as the ranks between 5 and 9. Where an "
            "answer must be rounded, try the whole number on each side."
        ),
        2,
    ),
    "overlap": Pitfall(
        mark("Added events that overlap, and counted some outcomes more than once"),
        mark(
            "Ask for all the hearts and then all the kings from one deck. Draw a Venn "
            "diagram, and place the king of hearts. Then show how “at least one” is found by "
            "the complement."
        ),
        5,
    ),
    "missed-path": Pitfall(
        mark("Counted only some of the ways it can happen"),
        mark("Draw the whole tree or grid, and mark every outcome that fits before calculating."),
        3,
    ),
    "replacement": Pitfall(
        mark("Mixed up drawing with and without replacement"),
        mark(
            "Draw twice from four cards, both ways, and ask before the second draw what the pile "
            "holds."
        ),
        3,
    ),
    "gamblers-fallacy": Pitfall(
        mark("Let earlier results change an independent trial"),
        mark(
            "Put the card back and shuffle in full view. Tally what comes after three reds in a "
            "row."
        ),
        3,
    ),
    "condition-ignored": Pitfall(
        mark("Overlooked a condition, or something that was already known"),
        mark(
            "Cross out the outcomes that the information rules out, and count among those that "
            "remain."
        ),
        3,
    ),
    "stopped-early": Pitfall(
        mark("Gave a step on the way as the answer"),
        mark("Have pupils underline what is asked, and end with an answer in a whole sentence."),
        4,
    ),
    "unweighted": Pitfall(
        mark("Took a plain average where weights are needed"),
        mark(
            "Write out every single result in a small case, such as one game for each card. "
            "Add them up, and divide by how many there are."
        ),
        4,
    ),
    "outcome-left-out": Pitfall(
        mark("Left out an outcome, or gave it the wrong value"),
        mark(
            "Make a table of every outcome with its value and its chance. Check that the chances "
            "add up to 1."
        ),
        4,
    ),
    "gain-or-loss": Pitfall(
        mark("Mixed up the prize, the gain and the loss"),
        mark(
            "Play a few rounds with counters, and keep accounts: paid, got back, and the "
            "difference."
        ),
        4,
    ),
    "added-chances": Pitfall(
        mark("Added chances that should be multiplied"),
        mark(
            "Draw a tree: multiply along a path, and add between paths. Ask whether two hits can "
            "be likelier than one."
        ),
        5,
    ),
    "waiting": Pitfall(
        mark("Misjudged how long the wait for a first success is"),
        mark(
            "Let everyone draw until they get a heart. Chart the numbers of draws, and find the "
            "class’s mean."
        ),
        5,
    ),
    "count-or-share": Pitfall(
        mark("Mixed up a number of times and a share"),
        mark(
            "Put frequency and relative frequency in neighbouring columns, and go from each to "
            "the other."
        ),
        6,
    ),
    "frequency-or-chance": Pitfall(
        mark("Mixed up what happened and what was expected"),
        mark(
            "Compare the groups’ relative frequencies with the one probability that they all share."
        ),
        6,
    ),
    "square-root": Pitfall(
        mark("Forgot that the error follows the square root of the number of trials"),
        mark(
            "Simulate 100, 400 and 1,600 trials several times, and compare how far the results "
            "spread."
        ),
        6,
    ),
    "reversed-condition": Pitfall(
        mark("Mixed up P(A given B) and P(B given A)"),
        mark(
            "Compare the share of kings among the face cards with the share of face cards among "
            "the kings."
        ),
        7,
    ),
    "base-rate": Pitfall(
        mark("Did not weigh each case by how common it is"),
        mark(
            "Imagine 1,000 deals, and fill in a two-way table with whole numbers before dividing."
        ),
        7,
    ),
    "order": Pitfall(
        mark("Mixed up ordered and unordered selections"),
        mark(
            "Lay three cards in all six orders, and ask whether that is one outcome or six in "
            "this task."
        ),
        9,
    ),
    "product-rule": Pitfall(
        mark("Did not multiply the choices at each step"),
        mark(
            "Draw a box for each choice, write the number of options in it, and check a small "
            "case with a tree."
        ),
        9,
    ),
    "no-coefficient": Pitfall(
        mark("Found the chance of one order, and left out the binomial coefficient"),
        mark(
            "List every order of two hits in four calls. Show that each has the same chance, and "
            "count them."
        ),
        10,
    ),
    "rest-left-out": Pitfall(
        mark("Counted the hits, and left out the misses or the rest of the hand"),
        mark(
            "Write one whole outcome, card by card, and check that every card has its place in "
            "the formula."
        ),
        10,
    ),
    "boundary": Pitfall(
        mark("Mixed up exactly, at least, at most and more than"),
        mark(
            "Write the possible values on a number line, and ring those that each phrase takes in."
        ),
        10,
    ),
    "variance": Pitfall(
        mark("Mixed up the variance and the standard deviation"),
        mark(
            "Mark one standard deviation to each side of the mean on a histogram, and see that "
            "the variance does not fit."
        ),
        10,
    ),
    "spread-formula": Pitfall(
        mark("Used the wrong formula for the spread"),
        mark(
            "Put √(np(1 − p)) for a count beside √(p(1 − p)/n) for a share, and work out both for"
            " the same trials."
        ),
        10,
    ),
    "tails": Pitfall(
        mark("Took the wrong side of the curve, or mixed up one tail and two"),
        mark(
            "Sketch the bell curve and shade the area that is asked for, before looking anything "
            "up."
        ),
        11,
    ),
    "continuity": Pitfall(
        mark("Left out the continuity correction, or moved the wrong way"),
        mark("Draw the bars under the bell curve, and see where the first bar that counts begins."),
        11,
    ),
    "margin": Pitfall(
        mark("Mixed up the standard error, the margin of error and the interval"),
        mark(
            "Draw the interval on a number line, with the estimate in the middle and 1.96 "
            "standard errors to each side."
        ),
        11,
    ),
    "test-as-proof": Pitfall(
        mark("Took the verdict of a test for proof"),
        mark("Let the whole class guess twenty times, and test the best result together."),
        11,
    ),
}
