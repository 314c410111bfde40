rulewright: 1
name: Reversi
about: >
  Place a disc so that it traps a straight run of the opponent's discs against one of yours, and turn over all that
  it traps. Pass if you cannot. When neither can move, the player with more discs wins.
designer: Lewis Waterman and John W. Mollett, who each claimed it
params:
  size: {default: 8, min: 4, max: 50, about: Cells along a side}
players: [black, white]
board: {grid: square, columns: size, rows: size}
pieces:
  disc: {}
define:
  half: round_down(size / 2)
setup:
  black's discs: {put: disc, at: "cell(half, half + 1) | cell(half + 1, half)", owner: black}
  white's discs: {put: disc, at: "cell(half, half) | cell(half + 1, half + 1)", owner: white}
moves:
  place a disc:
    place: disc
    at: empty
    require:
      outflank something:
        holds: to in beyond(mine, compass, theirs)
        about: The disc must trap an unbroken straight run of your opponent's discs between itself and one of yours
    then:
      turn them over:
        put: disc
        at: flanked(to, compass, theirs, mine)
stuck: pass
score: count(mine)
# Discs change hands until late, so room to move and corners say more than the score does.
heuristic: >
  count(empty & beyond(mine, compass, theirs)) - count(empty & beyond(theirs, compass, mine))
  + 8 * (count(mine & corners) - count(theirs & corners))
metrics:
  margin: {value: abs(score(black) - score(white)), about: Discs by which the winner leads}
look: {colour: "#2e8b57"}
examples:
  four ways to open: {only: c4 d3 e6 f5}
  a trapped disc turns: {after: d3, holds: "pieces(black) == [d3, d4, d5, e4]"}
  a wipe-out ends the game early: {after: d3 c3 b3 d2 e1 d6 d7 e3 f4, winner: black}
