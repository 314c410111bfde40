"""A state as nodes of the graph, one for each field, and how the rules read and change it."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import count, takewhile

from rulewright.compiler.state.schema import ON_THE_BOARD, Role, declared_fields, field_name, secret_name
from rulewright.compiler.state.values import NO_KIND, Value
from rulewright.compiler.state.vocabulary import Deck, Kind, Variable, Vocabulary
from rulewright.ir.graph import Graph
from rulewright.ir.node import Node
from rulewright.ir.outcome import NOBODY


class Position:
    """Immutable. Players and kinds are nodes, since the rules may work them out."""

    def __init__(self, graph: Graph, vocabulary: Vocabulary, fields: Mapping[str, Node]) -> None:
        self.graph, self.vocabulary, self.fields = graph, vocabulary, fields

    @classmethod
    def of_inputs(cls, graph: Graph, vocabulary: Vocabulary, prefix: str = "") -> Position:
        """Any state at all."""
        fields = declared_fields(vocabulary)
        return cls(graph, vocabulary, {it.name: graph.input(prefix + it.name, it.type, **it.known) for it in fields})

    @classmethod
    def of_values(cls, graph: Graph, vocabulary: Vocabulary, values: Iterable[int] | None = None) -> Position:
        """One state; without `values`, the one before the setup."""
        fields = list(declared_fields(vocabulary))
        pairs = zip(fields, [field.start for field in fields] if values is None else values, strict=False)
        return cls(graph, vocabulary, {field.name: graph.const(field.type, value) for field, value in pairs})

    def __getitem__(self, name: str) -> Node:
        return self.fields[name]

    def changed(self, changes: Mapping[str, Node] | None = None, **named: Node) -> Position:
        return Position(self.graph, self.vocabulary, {**self.fields, **(changes or {}), **named})

    def replaced_if(self, test: Node, other: Position) -> Position:
        """`other` if the test holds, else this one."""
        differing = {name: node for name, node in other.fields.items() if node is not self[name]}
        return self.changed({name: self.graph.select(test, node, self[name]) for name, node in differing.items()})

    def switch(self, which: Node, options: Iterable[int], value: Callable[[int], Node], otherwise: Node) -> Node:
        """`value(which)`, or `otherwise` if it is none of the options."""
        g = self.graph
        possible = [option for option in options if which.low <= option <= which.high]
        if len(possible) > which.high - which.low:
            otherwise = value(possible.pop())
        for option in possible:
            otherwise = g.select(g.equal(which, g.number(option)), value(option), otherwise)
        return otherwise

    def _region(self, role: Role, subject: str = "", owner: int = NOBODY) -> Node:
        return self.fields.get(field_name(role, subject, owner), self.graph.nowhere)

    # Pieces

    @property
    def occupied(self) -> Node:
        return self.graph.union(*(self._region(Role.PIECES, owner=seat) for seat in self.vocabulary.owners))

    def held_by(self, player: Node) -> Node:
        owners = self.vocabulary.owners
        return self.switch(player, owners, lambda seat: self._region(Role.PIECES, owner=seat), self.graph.nowhere)

    def of_kind(self, kind: Node) -> Node:
        g, masks = self.graph, [self._region(Role.KIND, name) for name in self.vocabulary.kinds]

        def cells(number: int) -> Node:
            return masks[number] if number else g.without(self.occupied, g.union(*masks))

        return self.switch(kind, range(len(masks)), cells, g.nowhere)

    def kind_at(self, cell: Node, surely_occupied: bool = False) -> Node:
        g = self.graph
        found = g.zero if surely_occupied else g.select(g.overlap(cell, self.occupied), g.zero, g.number(NO_KIND))
        for kind in self.vocabulary.kinds.values():
            found = g.select(g.overlap(cell, self._region(Role.KIND, kind.name)), g.number(kind.number), found)
        return found

    def owner_at(self, cell: Node) -> Node:
        g, owner = self.graph, self.graph.number(NOBODY)
        for seat in self.vocabulary.seats:
            owner = g.select(g.overlap(cell, self._region(Role.PIECES, owner=seat)), g.number(seat), owner)
        return owner

    def with_port(self, side: str) -> Node:
        return self._region(Role.PORT, side)

    def ports_at(self, cell: Node) -> dict[str, Node]:
        sides = self.vocabulary.layout.board.port_sides
        return {side: self.graph.overlap(cell, self.with_port(side)) for side in sides}

    def _named(self, *roles: Role) -> list[str]:
        prefixes = tuple(f"{role.value} " for role in roles)
        return [name for name in self.fields if name.startswith(prefixes)]

    @property
    def regions_of_pieces(self) -> list[str]:
        return self._named(*ON_THE_BOARD)

    @property
    def board_fields(self) -> list[Node]:
        """All that lies on the board."""
        return [self[name] for name in self._named(*ON_THE_BOARD, Role.STACK, Role.CELL_NUMBER)]

    def without_tops(self, region: Node) -> Position:
        names = self._named(Role.PIECES, Role.KIND, Role.PORT, Role.SHOWN)
        return self.changed({name: self.graph.without(self[name], region) for name in names})

    def without(self, region: Node) -> Position:
        """Clears the cells, of whole stacks too."""
        g, changes = self.graph, {name: self.graph.without(self[name], region) for name in self.regions_of_pieces}
        for at, cell in self.vocabulary.layout.cell_at.items() if self.vocabulary.has_stacks else ():
            here = g.equal(g.lowest(region), g.number(at)) if region.single else g.overlap(region, g.region(1 << at))
            for name in (field_name(Role.STACK, cell.name, part=digit) for digit in range(self.vocabulary.code_digits)):
                changes[name] = g.select(here, g.zero, self[name])
        return self.changed(changes)

    def with_pieces(self, region: Node, owner: Node, kind: Node, ports: Mapping[str, Node]) -> Position:
        """Replaces whatever stands there, or is on top. `ports` has the cells that get each port."""
        g, kinds = self.graph, self.vocabulary.kinds.values()
        tests = {field_name(Role.PIECES, owner=at): g.equal(owner, g.number(at)) for at in self.vocabulary.owners}
        tests |= {field_name(Role.KIND, each.name): g.equal(kind, g.number(each.number)) for each in kinds}
        added = {name: g.only_if(test, region) for name, test in tests.items()}
        added |= {field_name(Role.PORT, side): cells for side, cells in ports.items()}
        cleared = self.without_tops(region)
        return cleared.changed(
            {
                name: g.union(self[name] if cells is region else cleared[name], cells)
                for name, cells in added.items()
                if name in self.fields
            }
        )

    def with_shown(self, earlier: Position, origin: Node, target: Node) -> Position:
        """A revealed piece stays so when it moves."""
        g, names = self.graph, self._named(Role.SHOWN)
        return self.changed({it: g.union(self[it], g.only_if(g.overlap(earlier[it], origin), target)) for it in names})

    # Players

    def is_playing(self, seat: int) -> Node:
        return self.fields.get(field_name(Role.PLAYING, owner=seat), self.graph.true)

    def with_playing(self, playing: Mapping[int, Node]) -> Position:
        return self.changed({field_name(Role.PLAYING, owner=seat): test for seat, test in playing.items()})

    def player_after(self, player: Node) -> Node:
        """The next player who is still in."""
        g, seats = self.graph, self.vocabulary.seats

        def after(seat: int) -> Node:
            found = g.number(seat)
            for ahead in reversed(seats[1:]):
                other = (seat + ahead) % len(seats)
                found = g.select(self.is_playing(other), g.number(other), found)
            return found

        return self.switch(player, seats, after, g.number(NOBODY))

    # Stocks, decks and variables

    def stock(self, kind: Kind, player: Node) -> Node:
        if kind.neutral:
            return self[field_name(Role.STOCK, kind.name)]
        return self.switch(player, kind.counts, lambda at: self[field_name(Role.STOCK, kind.name, at)], self.graph.zero)

    def with_stock(self, kind: Kind, player: Node, left: Node) -> Position:
        g = self.graph
        names = {seat: field_name(Role.STOCK, kind.name, seat) for seat in kind.counts}
        chosen = {seat: g.true if kind.neutral else g.equal(player, g.number(seat)) for seat in names}
        return self.changed({name: g.select(chosen[seat], left, self[name]) for seat, name in names.items()})

    def planes(self, role: Role, subject: str = "", owner: int = NOBODY) -> list[Node]:
        """The parts of a field."""
        names = (field_name(role, subject, owner, part) for part in count())
        return [self[name] for name in takewhile(self.fields.__contains__, names)]

    def with_planes(self, role: Role, planes: Iterable[Node], subject: str = "", owner: int = NOBODY) -> Position:
        return self.changed({field_name(role, subject, owner, part): node for part, node in enumerate(planes)})

    def cards_left(self, deck: Deck, player: Node | None = None) -> list[Node]:
        """A region for each part of the deck. Without a player, of everyone's together."""
        g, held = self.graph, (self.planes(Role.DECK, deck.name, owner) for owner in deck.starts)
        parts = [dict(zip(deck.starts, part, strict=True)) for part in zip(*held, strict=True)]
        if player is None or not deck.per_player:
            return [g.union(*part.values()) for part in parts]
        return [self.switch(player, part, part.__getitem__, g.nowhere) for part in parts]

    def with_cards(self, deck: Deck, player: Node | None, parts: Sequence[Node]) -> Position:
        if player is None:
            return self.with_planes(Role.DECK, parts, deck.name)
        position = self
        for owner in deck.starts:
            is_theirs = self.graph.equal(player, self.graph.number(owner))
            position = position.replaced_if(is_theirs, position.with_planes(Role.DECK, parts, deck.name, owner))
        return position

    def with_more_cards(self, deck: Deck, player: Node | None, parts: Sequence[Node]) -> Position:
        held = list(map(self.graph.union, self.cards_left(deck, player), parts))
        return self.with_cards(deck, player, held)._secret_again(deck, player or self.graph.number(NOBODY))

    def _secret_again(self, secret: Deck | Variable, player: Node) -> Position:
        g = self.graph
        return self.changed(
            {
                name: g.and_(self[name], g.not_(g.equal(player, g.number(owner))))
                for owner in (secret.starts if secret.name in self.vocabulary.secrets.revealed else ())
                for viewer in self.vocabulary.seats
                if (name := field_name(Role.FACE_UP, secret_name(secret.name, owner), viewer)) in self.fields
            }
        )

    def read(self, variable: Variable, player: Node) -> Value:
        def part_of(part: int) -> Node:
            options = {
                seat: self.fields.get(field_name(Role.VARIABLE, variable.name, seat, part), self.graph.one)
                for seat in variable.starts
            }
            return self.switch(player, options, options.__getitem__, next(iter(options.values())))

        return Value(variable.type, tuple(map(part_of, range(len(next(iter(variable.starts.values())))))))

    def written(self, variable: Variable, player: Node, value: Value) -> Position:
        g = self.graph
        return self._secret_again(variable, player).changed(
            {
                name: g.select(g.equal(player, g.number(seat)), node, self[name])
                for seat in variable.starts
                for part, node in enumerate(value.nodes)
                if (name := field_name(Role.VARIABLE, variable.name, seat, part)) in self.fields
            }
        )
