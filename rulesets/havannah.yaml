rulewright: 1
name: Havannah
about: >
  Take turns to place a stone. Win with a chain that forms a ring round any cell, a bridge between two corners,
  or a fork between three sides. Corners do not count as sides.
designer: Christian Freeling
params:
  size: {default: 8, min: 2, max: 29, about: Cells along a side}
  swap: {default: false, gives_way: true, about: Black may take over the first stone}
players: [white, black]
board: {grid: hex, shape: hexagon, size: size}
pieces:
  stone: {}
define:
  chain as "the cells in <me>'s newest chain": group(to, mine)
moves:
  place a stone:
    place: stone
    at: empty
  take over the first stone:
    when: swap and turn == 2
    say: swap
    then:
      make it mine: {put: kind(only(last)), at: last}
end:
  ring:
    about: A chain of yours that surrounds any cell, empty or not, is a ring
    when: count(beside(to) & mine) >= 2 and enclosed(chain) != nowhere
    winner: me
  bridge:
    when: count(chain & corners) >= 2
    winner: me
  fork:
    about: A chain of yours that touches three sides, not counting corners, is a fork
    when: count(side for side in sides if chain & (side - corners) != nowhere) >= 3
    winner: me
look:
  regions: {corners: {colour: orange}}
  winning: chain
examples:
  a ring round a stone: {params: {size: 3}, after: b3 c3 b4 a5 c4 e1 d3 a3 d2 c5 c2, winner: white, rule: ring}
  a bridge along a side: {params: {size: 3}, after: c1 c3 d1 b3 e1, winner: white, rule: bridge}
  a fork: {params: {size: 3}, after: b2 a5 c2 c3 d1 c5 e2 a3 d2, winner: white, rule: fork}
  a corner is no side: {params: {size: 3}, after: b2 a5 c1 c3 d1, over: false}
  a swap makes the first stone black:
    params: {swap: true}
    after: e5 swap
    holds: [pieces(black) == e5, pieces(white) == nowhere, mover == white]
    illegal: swap
