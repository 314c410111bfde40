rulewright: 1
name: Quoridor
about: >
  Step your pawn to the next cell, or build a wall two cells long. Walls block steps, but must leave each pawn a way to
  its goal. A pawn jumps one that it faces, or steps beside it if a wall or the edge is behind. Reach the far row to win.
designer: Mirko Marchesi
params:
  size: {default: 9, min: 3, max: 24, about: Cells along a side}
  walls: {default: 10, min: 0, about: Walls for each player}
players: [south, north]
board: {grid: square, size: size, play_on: [faces, edges, points]}
pieces:
  pawn: {}
  wall: {count: walls, shape: [a1n, a1ne, b1n]}
define:
  pawn_of(p) as "<p>'s pawn.": pieces(p) & pieces(pawn)
  goal(p) as "<p>'s goal row": faces & (if p == south then top else bottom)
  rival: pawn_of(opponent)
  past(way) as "the cells just behind the other pawn going <way>, or beside it if that is barred":
    if across(rival, way) != nowhere then across(rival, way) else across(rival)
  landings as "the cells straight behind the other pawn or, if a wall or the rim is there, to either side of it with no wall between.":
    cells(past(way) for way in neighbours if across(from, way) == rival)
  steps_to_goal(p): distance(pawn_of(p), goal(p), pieces(pawn) | (edges & empty), faces)
  rim as "the rim of the board": border - faces
  middle: round_down(size / 2)
setup:
  south's pawn: {put: pawn, at: "cell(2 * middle + 2, 2)", owner: south}
  north's pawn: {put: pawn, at: "cell(2 * middle + 2, 2 * size)", owner: north}
moves:
  step: {move: pawn_of(me), to: across(from) & empty}
  jump:
    about: Jump over the other pawn, or step round it
    when: across(pawn_of(me)) & rival != nowhere
    move: pawn_of(me)
    to: landings & empty
  build:
    place: wall
    at: empty - rim
    require:
      leave each pawn a way: after(all(reachable(pawn_of(p)) & goal(p) != nowhere for p in players))
end:
  reach the far row: {when: pawn_of(me) in goal(me), winner: me}
heuristic: steps_to_goal(opponent) - steps_to_goal(me) + (stock(me) - stock(opponent)) / 2
look:
  pieces: {pawn: pawn}
  regions:
    south's goal: {cells: goal(south), colour: south}
    north's goal: {cells: goal(north), colour: north}
examples:
  a wall blocks a step: {after: e1n+e1ne+f1n e9-e8, illegal: e1-e2, legal: e1-d1}
  walls do not cross: {after: e1n+e1ne+f1n, illegal: e1e+e1ne+e2e}
  a pawn is jumped: {params: {size: 3}, after: b1-b2, legal: b3-b1}
  nobody is shut in: {params: {size: 3}, after: a1n+a1ne+b1n, illegal: b1e+b1ne+b2e, legal: b2n+b2ne+c2n}
