rulewright: 1
name: Oware
about: >
  Lift the seeds from one of your pits and sow them one by one, anticlockwise, passing over the pit that they came from.
  If the last makes two or three in an opposing pit, capture those, and the same from the pits before it in a row,
  unless that would leave the opponent nothing. You must feed an opponent who has no seeds. More than half the seeds win.
params:
  pits: {default: 6, min: 1, max: 20, about: Pits on each side}
  seeds: {default: 4, min: 1, max: 50, about: Seeds in each pit at the start}
players: [south, north]
board:
  grid: square
  columns: pits
  rows: 2
  tracks: {onward: [a1, "cell(pits, 1)", "cell(pits, 2)", a2, a1]}
variables:
  held: {per: cell, start: seeds, max: 2 * pits * seeds, about: Seeds}
  captured: {per: player, start: 0, max: 2 * pits * seeds, about: Captured seeds}
  spot: {start: a1, about: Where the last seed fell}
define:
  side(p) as "<p>'s side": if p == south then bottom else top
  ripe: cells(c for c in side(opponent) if 2 <= held(c) <= 3)
  harvest: if spot in ripe then spot | slide(spot, opposite(onward), ripe) else nowhere
  steps_to_go(c) as "the distance from <c> to the other side": if me == south then pits + 1 - column(c) else column(c)
  won as "a player has more than half the seeds": any(captured(p) > pits * seeds for p in players)
moves:
  sow a pit:
    pick: cells(c for c in side(me) if held(c) > 0)
    require:
      feed a bare opponent: held(side(opponent)) > 0 or held(to) >= steps_to_go(to)
    then:
      lift the seeds: {set: {held(to): 0, spot: to}, about: Lift all the seeds from that pit}
      drop them one by one:
        about: Drop them one by one into the pits that follow, anticlockwise, passing over the pit that they came from
        repeat: before(held(to))
        set: {spot: "along(spot, onward, if along(spot, onward) == to then 2 else 1)"}
        add: {held(spot): 1}
      capture, but not all:
        about: >
          If the last seed makes two or three in a pit of your opponent's, capture those, and likewise from the opposing
          pits before it in an unbroken row. Capture nothing if that would leave your opponent no seeds
        when: harvest != nowhere and held(harvest) < held(side(opponent))
        add: {captured: held(harvest)}
        set: {held(harvest): 0}
history: {moves: 100, also: [mover]}
score: captured + (if won then 0 else held(side(me)))
end:
  more than half: {when: won, winner: leader}
  going round in circles: {when: repetitions > 1, winner: leader}
heuristic: captured(me) - captured(opponent)
look:
  regions:
    south's pits: {cells: side(south), colour: south, paint: sides}
    north's pits: {cells: side(north), colour: north, paint: sides}
  show: {score: false, held: seeds, spot: false}
examples:
  two or three are captured: {params: {pits: 2, seeds: 1}, after: b1, holds: [captured(south) == 2, held(b2) == 0]}
  a long sowing passes over its own pit: {params: {pits: 2, seeds: 4}, after: a1, holds: [held(a1) == 0, held(b1) == 6]}
