rulewright: 1
name: Go
about: >
  Place a stone or pass. A group of stones with no empty cell beside it is captured. You may not leave your own group
  so, nor retake a single stone at once. After two passes in a row, each player scores their stones and the empty
  areas that only they surround.
params:
  size: {default: 9, min: 2, max: 50, about: Points along a side}
  komi: {default: 7.5, about: Points given to white}
  skip_i: {default: false, gives_way: true, about: "Letter the columns as Go players do, without i"}
  superko: {default: false, gives_way: true, about: No stone may bring back a board from the last 200 moves}
players: [black, white]
board: {grid: square, columns: size, rows: size, skip_i: skip_i}
pieces:
  stone: {}
variables:
  ko: {start: nowhere, about: Where a single stone was just captured in a ko}
  passes: {start: 0, about: Passes in a row}
define:
  smothered(stones, air) as "the stones among <stones> whose chain is beside none of <air>.": stones - group(beside(air), stones)
  captives as "the stones that it would capture": smothered(theirs, empty - to)
  joins_a_free_chain as "the new stone's chain has an empty cell beside it elsewhere.": to not in smothered(mine | to, empty - to)
  territory as "the empty cells that only <me> surrounds": group(beside(mine), empty) - group(beside(theirs), empty)
moves:
  play a stone:
    place: stone
    at: empty
    require:
      do not retake a ko at once: to not in ko
      no suicide:
        holds: to in beside(empty) or captives != nowhere or joins_a_free_chain
        about: After its captures, the new stone's chain must have an empty cell beside it
      do not repeat a board: not superko or after(repetitions == 1)
    then:
      mark a ko:
        about: >
          If the stone has only opposing stones beside it, and captures exactly one, that one's cell is a ko for the next
          move. The count of passes starts anew
        set:
          ko: if count(captives) == 1 and beside(to) - theirs == nowhere then captives else nowhere
          passes: 0
      capture: {remove: captives}
  pass:
    say: pass
    then:
      count the pass: {set: {passes: passes + 1, ko: nowhere}, about: "Count the pass. Any ko is over"}
history: {moves: if superko then 200 else 0}
score: count(mine | territory) + (if me == white then komi else 0)
end:
  two passes:
    when: passes == 2
    winner: leader
heuristic: count(mine | (empty & beside(mine))) - count(theirs | (empty & beside(theirs)))
metrics:
  black_lead: {value: score(black) - score(white), about: "Black's points less white's, komi included"}
look:
  board: crossings
  colour: "#e3bd72"
  regions:
    star points:
      cells: cells(c for c in everywhere if size >= 9 and all(2 * min(i, size + 1 - i) in [if size < 13 then 6 else 8, size + 1] for i in [column(c), row(c)]))
      paint: dots
  show: {passes: false, ko: false}
examples:
  a stone without air is captured: {after: b1 a1 a2, holds: pieces(white) == nowhere, illegal: a1}
  a ko is not retaken at once: {after: b1 c1 a2 b2 e5 a1, illegal: b1}
  but may be later: {after: b1 c1 a2 b2 e5 a1 e6 e7, legal: b1}
  superko forbids a longer circle: {params: {size: 2, superko: true}, after: a1 b2 b1 a2 a1 b1, illegal: a1}
  komi decides an empty board: {after: pass pass, winner: white, rule: two passes}
  k10 is the centre of a full board without i: {params: {size: 19, skip_i: true}, after: k10, holds: "last == cell(10, 10)"}
