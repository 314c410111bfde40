rulewright: 1
name: Kalah
about: >
  Lift the seeds from one of your pits and sow them one by one, anticlockwise, into the pits and your own store.
  Ending in your store earns another move. Ending in an empty pit of yours captures the seeds opposite, if there are any.
  When either side is bare, each player keeps their own side's seeds, and whoever has more wins.
designer: William Julius Champion Jr.
params:
  pits: {default: 6, min: 1, max: 20, about: Pits on each side}
  seeds: {default: 4, min: 1, max: 50, about: Seeds in each pit at the start}
players: [south, north]
board:
  grid: square
  columns: pits + 2
  rows: 2
  without: [a1, "cell(pits + 2, 2)"]
  regions: {stores: [a2, "cell(pits + 2, 1)"]}
  tracks:
    south_round: [[b1, "cell(pits + 2, 1)"], ["cell(pits + 1, 2)", b2], [b1]]
    north_round: [["cell(pits + 1, 2)", a2], [b1, "cell(pits + 1, 1)"], ["cell(pits + 1, 2)"]]
variables:
  held: {per: cell, start: seeds, max: 2 * pits * seeds, about: Seeds}
  spot: {start: b1, about: Where the last seed fell}
define:
  side(p) as "<p>'s side": cells(c for c in everywhere if row(c) == (if p == south then 1 else 2))
  my_pits as "<me>'s pits": side(me) - stores
  my_store as "<me>'s store": side(me) & stores
  onward: if me == south then south_round else north_round
  facing_pit: beside(spot, [n, s])
  bare as "one side has no seeds in its pits.": any(held(side(p) - stores) == 0 for p in players)
setup:
  the stores start empty: {set: {held(stores): 0}}
moves:
  sow a pit:
    pick: cells(c for c in my_pits if held(c) > 0)
    then:
      lift the seeds: {set: {held(to): 0, spot: to}, about: Lift all the seeds from that pit}
      drop them one by one:
        about: Drop them one by one into the cells that follow, anticlockwise, passing over your opponent's store
        repeat: before(held(to))
        set: {spot: "along(spot, onward)"}
        add: {held(spot): 1}
      capture:
        about: >
          If the last seed fell into an empty pit of yours, and the pit opposite holds seeds, put the seeds of both into
          your store
        when: spot in my_pits and held(spot) == 1 and held(facing_pit) > 0
        add: {held(my_store): held(spot | facing_pit)}
        set: {held(spot | facing_pit): 0}
      move again: {when: spot in my_store, next: me}
score: held(if bare then side(me) else my_store)
end:
  a side is bare: {when: bare, winner: leader}
heuristic: score(me) - score(opponent)
look:
  regions:
    south's store: {cells: side(south) & stores, colour: south}
    north's store: {cells: side(north) & stores, colour: north}
  show: {held: seeds, spot: false}
examples:
  the last seed in my store earns a move: {after: d1, holds: [mover == south, held(h1) == 1]}
  an empty pit captures: {after: g1 b2 b1, holds: [held(g1 | g2) == 0, score(south) == 7]}
