"""How players and kinds of piece are told apart, in any medium."""

from __future__ import annotations

import math
from dataclasses import dataclass, replace
from string import ascii_uppercase

from rulewright.ruleset.colours import COLOURS, colour_of
from rulewright.view.scene import FACE_DOWN, Piece, Scene
from rulewright.view.style import Form, Region

PAPER, GRAIN, INK, FAINT = "#f8f3e7", "#b59d6e", "#2b2a28", "#6f6041"
HOT, COLD = "#c2410c", "#1d5fa8"

_LONGEST_SYMBOL = 4
_EMBLEMS = {"circle": "●", "square": "■", "diamond": "◆", "triangle": "▲", "star": "★", "cross": "✚"}
_PASTELS = (
    *("#8fb8de", "#f2b880", "#9ccc9c", "#e79a9a", "#b9a3d9", "#c9a68a"),
    *("#f0b6d6", "#aeb4ba", "#d5d67e", "#86d0d6", "#f5dc7a", "#7fb5a3"),
)


@dataclass(frozen=True)
class Look:
    colour: str
    emblem: str  # the shape of a piece
    glyph: str  # the same in a terminal

    @property
    def ink(self) -> str:
        """A colour that can be read on this one."""
        return INK if brightness(self.colour) > 0.55 else "#ffffff"


NOBODY = Look("#70757d", "octagon", "▣")
_PLAIN = Form()


class Looks:
    """The look of each player and the letter of each kind in a scene."""

    def __init__(self, scene: Scene) -> None:
        self.scene = scene
        self.players = _player_looks(scene)
        self.initials = _initials(scene)
        self.letters = _letters(scene, self.initials)
        self.hottest = max((abs(value) for value in scene.heat.values() if math.isfinite(value)), default=0)

    def of_owner(self, owner: int | None) -> Look:
        return NOBODY if owner is None else self.players[owner]

    def of(self, piece: Piece) -> Look:
        look, form = self.of_owner(piece.owner), self.form(piece.kind)
        if piece.owner is None and piece.kind in self.scene.shaped and piece.kind in self.scene.kinds:
            look = replace(look, colour=_PASTELS[self.scene.kinds.index(piece.kind) % len(_PASTELS)])
        colour = form.colour if form.colour and piece.owner is None else look.colour
        return Look(colour, form.shape or look.emblem, look.glyph)

    def form(self, kind: str) -> Form:
        return self.scene.style.pieces.get(kind, _PLAIN)

    @property
    def has_backs(self) -> bool:
        return any(piece.kind == FACE_DOWN for piece in self.scene.pieces.values())

    def letter(self, piece: Piece) -> str:
        return FACE_DOWN if piece.kind == FACE_DOWN else self.letters.get(piece.kind, "")

    def drawn_letter(self, piece: Piece) -> str:
        """In a picture, a kind with a form of its own needs no letter, and nor does the first kind beside those."""
        kind, scene, form = piece.kind, self.scene, self.form(piece.kind)
        is_distinct = form != _PLAIN or (scene.kinds[:1] == (kind,) and kind not in scene.symbols)
        rivals = (each for each in scene.kinds if each != kind and (each in scene.neutral) == (kind in scene.neutral))
        is_needless = is_distinct and not form.symbol and all(self.form(each) != form for each in rivals)
        return "" if is_needless else self.letter(piece)

    def paint(self, region: Region) -> str:
        """Its colour, if it has one."""
        if region.owner is not None:
            return self.players[region.owner].colour
        return region.colour or COLOURS["orange"] * (region.paint in ("fill", "tokens", "arrows") and not region.texts)

    def numbers_text(self, cell: int) -> str:
        """Empty if all of the cell's numbers are 0."""
        numbers = [each[cell] for each in self.scene.numbers.values()]
        return "/".join(map(str, numbers)) * any(numbers)

    def warmth(self, cell: int) -> float:
        """A cell's heat, from -1 to 1."""
        value = self.scene.heat.get(cell, 0)
        return value / self.hottest if self.hottest and math.isfinite(value) else 0

    def piece_words(self, piece: Piece) -> str:
        owner = "" if piece.owner is None else f"{self.scene.players[piece.owner]}'s "
        kind = "piece, face down" if piece.kind == FACE_DOWN else piece.kind
        ways = f" with ways {', '.join(piece.ports)}" if piece.ports else ""
        return ", on ".join([owner + kind + ways, *map(self.piece_words, piece.below)])

    def cell_words(self, cell: int) -> str:
        """What a screen reader says about a cell."""
        scene = self.scene
        notes = [self.piece_words(scene.pieces[cell])] if cell in scene.pieces else ["empty"] * (not scene.numbers)
        notes += [f"{name} {numbers[cell]}" for name, numbers in scene.numbers.items()]
        notes += [region.name for region in scene.regions if cell in region.cells and self.paint(region)]
        notes += [tint.label for tint in scene.tints if cell in tint.cells]
        notes += [MARK_WORDS[scene.marks[cell]]] if cell in scene.marks else []
        return f"{scene.board.cells[cell].name}: {'; '.join(notes)}"


MARK_WORDS = {
    "last": "last move",
    "legal": "legal move",
    "highlight": "highlighted",
    "forbidden": "forbidden",
    "selected": "selected",
    "winning": "decided the game",
}


def printable(text: str) -> str:
    """An author's text without control characters, which terminals obey and XML refuses."""
    if text.isprintable():
        return text
    return "".join(c if c.isprintable() else " " if c.isspace() else "\N{REPLACEMENT CHARACTER}" for c in text)


def brightness(colour: str) -> float:
    red, green, blue = bytes.fromhex(colour[1:])
    return (0.299 * red + 0.587 * green + 0.114 * blue) / 255


def blend(colour: str, other: str, share: float) -> str:
    """`colour` with a share of `other` mixed in."""
    pairs = zip(bytes.fromhex(colour[1:]), bytes.fromhex(other[1:]), strict=True)
    return "#" + bytes(round(a + (b - a) * share) for a, b in pairs).hex()


def _player_looks(scene: Scene) -> list[Look]:
    players, forms = scene.players, [scene.style.players.get(name, _PLAIN) for name in scene.players]
    given = [form.colour for form in forms]
    wishes = [colour_of(name) for name in players]
    spare = (colour for colour in COLOURS.values() if colour not in wishes + given)
    colours = [
        given[seat] or (wish if wish and wish not in wishes[:seat] + given else next(spare))
        for seat, wish in enumerate(wishes)
    ]
    # Black and white stones are solid and hollow, so both can be round.
    stones = {COLOURS["black"]: "●", COLOURS["white"]: "○"}
    stones = {colour: glyph for colour, glyph in stones.items() if colours.count(colour) == 1}
    emblems = iter(list(_EMBLEMS)[bool(stones) :])
    initials = len({name.upper() for name in players if len(name) == 1 and name.isalpha()}) == len(players)
    shapes = {scene.style.pieces.get(kind, _PLAIN).shape for kind in scene.kinds if kind not in scene.neutral}
    only_shape = shapes.pop() if len(shapes) == 1 else ""  # the players' own would never be seen on the board
    looks = []
    for name, colour, form in zip(players, colours, forms, strict=True):
        emblem = "circle" if colour in stones else next(emblems)
        glyph = name.upper() if initials else stones.get(colour, _EMBLEMS[emblem])
        looks.append(Look(colour, only_shape or form.shape or emblem, glyph))
    return looks


def _initials(scene: Scene) -> dict[str, str]:
    """The properties by their initials, if a few of them tell more kinds apart than there are properties."""
    names = list(dict.fromkeys(name for traits in scene.traits.values() for name in traits))
    initials = {name[0].upper(): name for name in names if name[0].upper() != name[0].lower()}
    are_distinct = len(set(map(frozenset, scene.traits.values()))) == len(scene.kinds) > len(names) + 1
    return initials if are_distinct and len(initials) == len(names) <= _LONGEST_SYMBOL and not scene.symbols else {}


def _letters(scene: Scene, initials: dict[str, str]) -> dict[str, str]:
    """A kind needs a letter unless its owner, its place or its number of ways already gives it away."""
    symbols = {
        kind: "".join(letter if name in traits else letter.lower() for letter, name in initials.items())
        for kind, traits in scene.traits.items()
    }
    symbols |= scene.symbols | {kind: form.symbol for kind, form in scene.style.pieces.items() if form.symbol}
    letters = {kind: text for kind, symbol in symbols.items() if (text := printable(symbol).strip()[:_LONGEST_SYMBOL])}
    ways = {
        piece.kind: len(piece.ports) for piece in scene.pieces.values() if piece.ports or piece.kind in scene.ported
    }

    def family(kind: str) -> object:
        unseen_tile = kind in scene.ported and kind not in ways
        return kind if unseen_tile else (kind in scene.neutral, kind in scene.walls, ways.get(kind))

    families = [family(kind) for kind in scene.kinds]
    for kind in sorted(scene.kinds, key=lambda kind: len(kind) > 1):
        if kind not in letters and families.count(family(kind)) > 1:
            choices = [*(c for c in kind.upper() if c.isalnum()), *ascii_uppercase, *map(str, range(len(families)))]
            letters[kind] = next(choice for choice in choices if choice not in letters.values())
    return letters
