"""The rest of a round, up to the choice of driver, played out in many ways at once.

A *way* is one run of cards and luck. A *line* is one of the moves that are compared. Most arrays
are indexed [seat, line, way], and every line meets the same ways.

The seats decide as the bots in `bots.playing` do. Change both together: a test gives them the same
cards and luck, and requires the same end.
"""
