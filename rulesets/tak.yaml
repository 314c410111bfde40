rulewright: 1
name: Tak
about: >
  Place a flat, a wall or a capstone, or lift pieces from a stack that you top and drop them along a line, at least one on
  each cell. Nothing lands on a wall or a capstone, but a capstone alone flattens a wall. Join two opposite sides with flats
  and capstones to win. When the board is full or a player has nothing left to place, the most flats on top win.
designer: James Ernest and Patrick Rothfuss
params:
  size: {default: 5, min: 3, max: 8, about: Cells along a side and pieces that a hand can carry}
players: [white, black]
board: {grid: square, size: size}
stacks: true
pieces:
  flat: {symbol: F}
  wall: {symbol: S, about: "A flat stood on end, so a set whose flats can stand needs no walls"}
  capstone: {symbol: C, count: "[0, 0, 1, 1, 2, 2][size - 2]"}
variables:
  stones: {per: player, start: "[10, 15, 21, 30, 40, 50][size - 2]", min: 0, max: 50, about: Flats and walls left to place}
  in_hand: {start: 0, min: 0, max: size, about: Pieces that may still be carried on}
  way: {start: n, about: The way that the stack is carried}
define:
  road(p): pieces(p) - pieces(wall)
  has_road(p) as "<p> has a road": connects(road(p), bottom, top) or connects(road(p), left, right)
  open_to(load) as "the cells open to <load>":
    (empty | pieces(flat)) | (if load == 1 and from in pieces(capstone) then pieces(wall) else nowhere)
  turn_is_over as "the turn is over": mover != me
moves:
  open with an opposing flat:
    when: turn <= 2
    place: flat
    at: empty
    then:
      it is theirs:
        about: "The flat is your opponent's, and comes from their supply"
        put: flat
        at: to
        owner: opponent
        add: {stones(opponent): -1}
  place a piece:
    when: turn > 2 and step == 1
    place: [flat, wall, capstone]
    at: empty
    require: {one is left: piece == capstone or stones > 0}
    then:
      use it up: {when: piece != capstone, add: {stones: -1}}
  carry a stack:
    when: turn > 2
    move: if step == 1 then mine else last
    to: beside(from, if step == 1 then neighbours else way) & open_to(load)
    choose: {load: "numbers(1, size)"}
    carry: load
    require: {leave one of those carried: "load <= (if step == 1 then height(from) else in_hand)"}
    then:
      a flattened wall stays flat:
        about: A wall that a capstone has landed on is a flat from then on
        when: from in pieces(wall)
        put: flat
        at: from
        owner: owner(from)
      remember the way:
        about: The rest of this turn goes on the same way
        for: d in neighbours
        when: "beside(from, d) == to"
        set: {way: d}
      carry on or stop: {set: {in_hand: load - 1}, when: load > 1, next: me}
  stop: {say: stop, when: step > 1}
score: count(mine & pieces(flat))
end:
  my road: {when: turn_is_over and has_road(me), winner: me}
  their road: {when: turn_is_over and has_road(opponent), winner: opponent}
  most flats: {when: turn_is_over and (empty == nowhere or stones + stock(capstone) == 0), winner: leader}
heuristic: score(me) - score(opponent)
rare: [one is left]
look:
  pieces:
    flat: {shape: square, supply: stones}
    wall: {shape: wall, supply: stones}
    capstone: pawn
  show: {in_hand: in hand}
examples:
  the first flat is the opponent's: {after: flat@a1, holds: owner(a1) == black}
  a stack is dropped along a line: {after: flat@a1 flat@b1 b1-a1=1 flat@e5 a1-a2=2 a2-a3=1, holds: [owner(a2) == black, owner(a3) == white]}
  only a capstone flattens a wall: {after: flat@e5 flat@a1 capstone@b2 wall@a2, legal: b2-a2=1, illegal: a1-a2=1}
  a road wins: {params: {size: 3}, after: flat@c3 flat@a1 flat@a2 flat@c2 flat@a3, winner: white, rule: my road}
