"""The card art: faces, the back and icons, as SVG that needs no stylesheet."""

import htpy as h
from markupsafe import Markup

_INK = {"red": "#c1272d", "black": "#1b2430"}
_ROBE = {"red": "#c1272d", "black": "#24477a"}
_GOLD, _PAPER, _SKIN, _NAVY = "#f2b632", "#fffdf7", "#f6d9b8", "#1d3557"

# Each suit fills a box from -10 to 10.
_SUITS: dict[str, str] = {
    "hearts": "M0 10C-3 5-10 1-10-4-10-10.5-2-11 0-5 2-11 10-10.5 10-4 10 1 3 5 0 10Z",
    "diamonds": "M0-11Q3.5-5 8.5 0 3.5 5 0 11-3.5 5-8.5 0-3.5-5 0-11Z",
    "clubs": "M-2.6-1.7A4.7 4.7 0 1 1 2.6-1.7 4.7 4.7 0 1 1 1 4Q1.3 8.5 4 10.5"
    "H-4Q-1.3 8.5-1 4A4.7 4.7 0 1 1-2.6-1.7Z",
    "spades": "M0-11C3-6 9.5-2.5 9.5 2.5 9.5 7.5 3 8.5 1 4.5Q1.3 8.5 4 10.5"
    "H-4Q-1.3 8.5-1 4.5C-3 8.5-9.5 7.5-9.5 2.5-9.5-2.5-3-6 0-11Z",
}
# The heights of the pips in the two side columns, and in the middle one.
_PIPS: dict[int, tuple[tuple[int, ...], tuple[int, ...]]] = {
    2: ((), (38, 102)),
    3: ((), (38, 70, 102)),
    4: ((40, 100), ()),
    5: ((40, 100), (70,)),
    6: ((38, 70, 102), ()),
    7: ((38, 70, 102), (54,)),
    8: ((38, 70, 102), (54, 86)),
    9: ((36, 59, 81, 104), (70,)),
    10: ((36, 59, 81, 104), (47, 93)),
}
# What tells jack, queen and king apart: what is behind the face, and what is in front of it.
_COURT = {
    11: (
        '<path d="M40 38h20v13H40z" fill="#8a5a2b"/>',
        f'<path d="M55 33q4-13 14-12-1 10-12 14z" fill="{_GOLD}"/>'
        '<path d="M38 40q0-11 13-11t12 9z" fill="{robe}"/>',
    ),
    12: (
        '<path d="M39 40a11 9 0 0 1 22 0l4 19H35z" fill="#b5651d"/>',
        f'<path d="M41 38l-2-9 7 4 4-8 4 8 7-4-2 9z" fill="{_GOLD}"/>'
        '<circle cx="50" cy="25" r="2" fill="{robe}"/>',
    ),
    13: (
        '<path d="M39 37h22v15H39z" fill="#aab2bd"/>',
        '<path d="M41.5 47q3 3 8.5 1 5.5 2 8.5-1 0 11-8.5 15-8.5-4-8.5-15z" '
        'fill="#dde2e8"/>'
        f'<path d="M39 39V24l6 6 5-8 5 8 6-6v15z" fill="{_GOLD}"/>'
        '<path d="M39 36h22v3H39z" fill="{robe}"/>',
    ),
}
_BUS = (
    '<path d="M3 4h34q5 0 6 6l1 6v7H0V7q0-3 3-3z" fill="{body}"/>'
    '<path d="M4 8h7v7H4zm10 0h7v7h-7zm10 0h7v7h-7zm10 0h3q2 0 3 3l.6 4H34z" fill="{glass}"/>'
    '<g fill="{glass}" stroke="{body}" stroke-width="2">'
    '<circle cx="10" cy="23" r="3.5"/><circle cx="34" cy="23" r="3.5"/></g>'
)


def _pip(suit: str, x: float, y: float, size: float, *, upside_down: bool = False) -> str:
    flip = -size if upside_down else size
    return f'<path d="{_SUITS[suit]}" transform="translate({x} {y})scale({size} {flip})"/>'


def _both_ways(half: str) -> str:
    return f'{half}<g transform="rotate(180 50 70)">{half}</g>'


def _court(rank: int, colour: str) -> str:
    robe = _ROBE[colour]
    behind, in_front = (part.replace("{robe}", robe) for part in _COURT[rank])
    figure = (
        f'{behind}<path d="M29 70q1-15 21-16 20 1 21 16z" fill="{robe}"/>'
        f'<path d="M41 55l9 13 9-13z" fill="{_GOLD}"/>'
        f'<ellipse cx="50" cy="45" rx="8.5" ry="10" fill="{_SKIN}"/>'
        f'<path d="M46.5 43v1.5m7-1.5v1.5M47.5 50q2.5 2 5 0" fill="none" '
        f'stroke="{_INK["black"]}" stroke-width="1.3" stroke-linecap="round"/>{in_front}'
    )
    frame = f'<rect x="27" y="18" width="46" height="104" rx="5" fill="#fbf0d5" stroke="{_GOLD}"/>'
    return frame + _both_ways(figure)


def _middle(rank: int, suit: str, colour: str) -> str:
    if rank in _COURT:
        return _court(rank, colour)
    if rank not in _PIPS:
        return _pip(suit, 50, 70, 2.3)
    sides, centre = _PIPS[rank]
    places = [(x, y) for y in sides for x in (35, 65)] + [(50, y) for y in centre]
    return "".join(_pip(suit, x, y, 0.85, upside_down=y > 70) for x, y in places)


def _text(sign: str, x: int, y: int, size: int, widest: int) -> str:
    squeeze = f' textLength="{widest}" lengthAdjust="spacingAndGlyphs"' if len(sign) > 1 else ""
    return (
        f'<text x="{x}" y="{y}" font-size="{size}" font-weight="700" text-anchor="middle" '
        f'font-family="system-ui,sans-serif"{squeeze}>{sign}</text>'
    )


def _svg(label: str, ground: str, art: str, ink: str = "none") -> h.Element:
    blank = (
        f'<rect x=".5" y=".5" width="99" height="139" rx="9" fill="{ground}" stroke="#00000040"/>'
    )
    return h.svg(
        ".card", {"aria-label": label}, viewBox="0 0 100 140", width="80", role="img", fill=ink
    )[Markup(blank + art)]


def face(
    rank: int, suit: str, colour: str, *, sign: str, label: str, small: bool = False
) -> Markup:
    """A card's face, with `sign` in its corners and `label` read out. A small one has no pips."""
    if small:
        art = _text(sign, 50, 62, 60, 74) + _pip(suit, 50, 101, 2.5)
    else:
        corner = _text(sign, 15, 25, 22, 22) + _pip(suit, 14, 37, 0.62)
        art = _middle(rank, suit, colour) + _both_ways(corner)
    return Markup(_svg(label, _PAPER, art, _INK[colour]))


def back(label: str) -> Markup:
    road = "".join(f"M8 {y}l14 8 14-8 14 8 14-8 14 8 14-8" for y in range(12, 128, 12))
    art = (
        f'<rect x="6" y="6" width="88" height="128" rx="5" fill="{_NAVY}"/>'
        f'<path d="{road}" stroke="#35598c" stroke-width="2"/>'
        f'<circle cx="50" cy="70" r="30" fill="{_NAVY}" stroke="{_GOLD}" stroke-width="2"/>'
        f'<g transform="translate(28 54)">{_BUS.format(body=_GOLD, glass=_NAVY)}</g>'
    )
    return Markup(_svg(label, _PAPER, art))


def suit_icon(suit: str) -> h.Element:
    """A suit sign in the colour of the text around it."""
    return h.svg(".icon", {"aria-hidden": "true"}, viewBox="-11 -11 22 22", fill="currentColor")[
        Markup(f'<path d="{_SUITS[suit]}"/>')
    ]


def bus_icon() -> h.Element:
    return h.svg(".bus-icon", {"aria-hidden": "true"}, viewBox="0 2 44 26")[
        Markup(_BUS.format(body=_GOLD, glass=_NAVY))
    ]
