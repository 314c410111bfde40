rulewright: 1
name: Backgammon
about: >
  Throw two dice and move a man by each, or four times by a double. A point with two opposing men is closed, and a lone
  one is hit to the bar, from where it must enter first. Use as much of the throw as you can. Once all your men are home,
  bear them off. The first to bear off all wins. There is no doubling cube.
players: [white, black]
board:
  grid: square
  drawing: |
    . . . . . . b b b b b b
    . . . . . . w w w w w w
  legend: {w: white_home, b: black_home}
  tracks: {white_way: [[l2, a2], [a1, l1]]}
stacks: true
pieces:
  man: {count: 0, about: The stock is the bar}
variables:
  high: {start: 0, min: 0, max: 6, about: The higher die}
  low: {start: 0, min: 0, max: 6, about: The lower die}
  extra: {start: 0, min: 0, max: 2, about: Further moves that a double gives}
  thrown: {start: false, about: Whether the dice have been thrown for this turn}
define:
  onward as "onward": if me == white then white_way else opposite(white_way)
  home as "<me>'s home board": if me == white then white_home else black_home
  entry as "<me>'s first point": if me == white then l2 else l1
  entered(pips) as "the cell that <pips> counts to from the bar": along(entry, onward, max(pips - 1, 0))
  open as "the cells not held by two opposing men.": cells(c for c in everywhere if c not in theirs or height(c) == 1)
  to_go(c) as "the number of steps that takes a man off the board from <c>.": 1 + count(slide(c, onward, everywhere))
  pips_left as "the unused part of the throw": high * (1 + extra) + low
setup:
  the men:
    position: |
      W . . . 3 . B . . . . w
      B . . . 4 . W . . . . b
    legend: {W: 5 white man, "4": 3 white man, w: 2 white man, B: 5 black man, "3": 3 black man, b: 2 black man}
chance:
  throw:
    when: me == mover and not thrown
    roll: 6
    dice: 2
    then:
      note the dice:
        about: >
          You have a move for each die, and two further moves for a double. A double in the very first throw is thrown
          again
        set:
          high: max(drawn[1], drawn[2])
          low: min(drawn[1], drawn[2])
          extra: if high == low then 2 else 0
          thrown: turn > 1 or high != low      # the opening throw is one die each, and is never a double
      the higher die opens:
        when: turn == 1 and drawn[1] < drawn[2]
        next: black
moves:
  enter from the bar:
    place: man
    choose: {die: [high, low]}
    at: if die > 0 then entered(die) & open else nowhere
    then:
      use the die: &use
        about: That die is used up, and counts as 0 from now on. Each die of a double can be used twice
        set:
          high: if die == high and extra == 0 then 0 else high
          low: if die == low and extra == 0 and die != before(high) then 0 else low
          extra: max(extra - 1, 0)
  move a man:
    when: stock(man) == 0
    move: mine
    choose: {die: [high, low]}
    to: along(from, onward, die) & open
    then: {use the die: *use}
  bear off:
    when: stock(man) == 0 and mine in home
    take: mine
    choose: {die: [high, low]}
    require:
      the die is exact, or no man is further back:
        holds: die == to_go(to) or (die > to_go(to) and to not in slide(mine, onward, home))
        about: The die must take the man exactly off the board. A higher one will do if no man of yours is further back
    then: {use the die: *use}
  pass:
    say: pass
    when: not (can('enter from the bar') or can('move a man') or can('bear off'))
after_each_move:
  a hit:
    about: "If you land on a lone opposing man, it goes to the bar"
    when: to in before(theirs)
    remove: to
    put: man
    at: to
    add: {"stock(opponent, man)": 1}
  go on: {when: to != nowhere and pips_left > 0, next: me}
  hand over the dice:
    about: "If you passed, or have used the whole throw, your turn ends and the dice are thrown anew"
    when: to == nowhere or pips_left == 0
    set: {thrown: false}
most: -pips_left
score: -(sum(height(c) * to_go(c) for c in mine) + 25 * stock(man))
end:
  all borne off: {when: mine == nowhere and stock(man) == 0, winner: me}
heuristic: score(me) - score(opponent)
look:
  board: spikes
  regions:
    the bar: {cells: white_home | black_home, paint: outline}
    white's home: {cells: white_home, colour: white, paint: sides}
    black's home: {cells: black_home, colour: black, paint: sides}
  show: {score: false, man: on the bar, high: higher die, low: lower die, extra: extra moves}
examples:
  the higher die opens: {after: "roll:1+3", holds: mover == black}
  a double does not open: {after: "roll:2+2", legal: "roll:3+1"}
  a point with two men is closed: {after: "roll:5+1", illegal: l2-g2=5, legal: l2-k2=1}
  a lone man is hit: {after: "roll:2+1 g1-h1=1 g1-i1=2 roll:4+3 l1-i1=3", holds: "stock(white, man) == 1"}
