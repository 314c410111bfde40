rulewright: 1
name: EinStein würfelt nicht
about: >
  Throw the die, and move your cube of that number one step towards the far corner. If it is gone, move the next higher or
  the next lower. A cube takes any that it lands on, even its own side's. Reach the far corner, or take all the opposing cubes.
designer: Ingo Althöfer
players: [white, black]
board:
  grid: square
  drawing: |
    b b b . .
    b b . . .
    b . . . w
    . . . w w
    . . w w w
  legend: {b: black_camp, w: white_camp}
pieces:
  one: {symbol: "1", has: {pips: 1}}
  two: {symbol: "2", has: {pips: 2}}
  three: {symbol: "3", has: {pips: 3}}
  four: {symbol: "4", has: {pips: 4}}
  five: {symbol: "5", has: {pips: 5}}
  six: {symbol: "6", has: {pips: 6}}
decks:
  black_cubes: {numbers: [1, 2, 3, 4, 5, 6]}
  white_cubes: {numbers: [1, 2, 3, 4, 5, 6]}
variables:
  die: {start: 0, min: 0, max: 6, about: The throw}
define:
  onward as "towards the far corner": if me == black then [e, se, s] else [w, nw, n]
  goal as "the far corner": if me == black then e1 else a5
  free: (if me == black then black_camp else white_camp) & empty
  first_free: cells(c for c in free if (slide(c, w, everywhere) | slide(slide(c, [e, w], everywhere) | c, n, everywhere)) & free == nowhere)
  in_play(k): mine & pieces(k) != nowhere
  in_between(k) as "<k> is further from the throw than another cube on the same side of it.":
    any(in_play(j) and j != k and min(die, pips[k]) <= pips[j] <= max(die, pips[k]) for j in kinds)
  thrown as "<me>'s pieces that the throw allows.": mine & cells(pieces(k) for k in kinds if not in_between(k))
chance:
  set out black's cubes:
    about: Black's camp is the six cells nearest to a5, and white's the six nearest to e1
    when: me == black
    deal: black_cubes
    then: &set_out
      the next free cell:
        about: "Put your cube of that number on the first free cell of your camp, in reading order"
        put: "kinds[drawn]"
        at: first_free
  set out white's cubes: {when: me == white, deal: white_cubes, then: *set_out}
  throw:
    when: me == mover and die == 0
    roll: 6
    then:
      note it: {set: {die: drawn}}
moves:
  move a cube:
    about: Move your cube of the number thrown. If it is gone, move your next higher or your next lower cube
    move: thrown
    to: everywhere & beside(from, onward)
    then:
      hand on the die: {set: {die: 0}, about: "The throw is used up, and counts as 0"}
end:
  reach the far corner: {when: goal in mine, winner: me}
  take them all: {when: theirs == nowhere and to != nowhere, winner: me}
heuristic: distance(theirs, if me == black then a5 else e1) - distance(mine, goal)
look:
  pieces: {every piece: square}
  regions:
    white's goal: {cells: a5, colour: white, paint: sides}
    black's goal: {cells: e1, colour: black, paint: sides}
  show: {black_cubes: false, white_cubes: false, die: false}
examples:
  the cube thrown moves:
    after: deal:1 deal:2 deal:3 deal:4 deal:5 deal:6 deal:1 deal:2 deal:3 deal:4 deal:5 deal:6 roll:6
    only: e1-d1 e1-d2 e1-e2
