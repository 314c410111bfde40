rulewright: 1
name: Nine men's morris
about: >
  Enter your men one by one, then slide them along the lines. Three in a line are a mill, and closing one takes an
  opposing man. You lose when you are down to two men or cannot move.
params:
  men: {default: 9, min: 3, max: 12, about: "Men for each player. For the game with twelve, see twelve-mens-morris"}
  flying: {default: true, about: A player with three men may move to any empty point}
  patience: {default: 100, min: 1, about: Turns without a capture that draw}
players: [white, black]
board:
  grid: square
  columns: 7
  rows: 7
  lines: [[a1, d1, g1], [b2, d2, f2], [c3, d3, e3], [a4, b4, c4], [e4, f4, g4], [c5, d5, e5], [b6, d6, f6], [a7, d7, g7],
          [a1, a4, a7], [b2, b4, b6], [c3, c4, c5], [d1, d2, d3], [d5, d6, d7], [e3, e4, e5], [f2, f4, f6], [g1, g4, g7]]
pieces:
  man: {count: men}
variables:
  last_progress: {start: 0, about: The last turn with a capture}
define:
  mills(stones): in_line(stones, 3)
  loose as "<opponent>'s men outside a mill": theirs - mills(theirs)
moves:
  enter a man:
    when: step == 1
    place: man
    at: empty
  move a man:
    when: step == 1 and stock(me) == 0
    move: mine
    to: if flying and count(mine) == 3 then empty else empty & beside(from)
  take a man:
    when: step == 2
    take: theirs
    require:
      spare mills while I can:
        holds: to in loose or loose == nowhere
        about: Men in a mill are safe, as long as there is another to take
    then:
      note progress: {set: {last_progress: turn}, about: Note the turn's number}
after_each_move:
  a mill earns a capture:
    when: step == 1 and to in mills(mine) and theirs != nowhere
    next: me
stuck: lose
end:
  down to two men:
    when: count(theirs) + stock(opponent) < 3
    winner: me
  no progress:
    when: mover != me and turn - last_progress >= patience
    unless_stuck: true
    winner: nobody
heuristic: count(mine) + stock(me) - count(theirs) - stock(opponent)
metrics:
  men_left: {value: count(occupied), about: Men on the board at the end}
look: {show: {man: men to enter}}
examples:
  a mill takes a man: {after: a1 b2 d1 d2 g1, only: xb2 xd2}
  men in a mill are spared: {after: a1 b2 a7 d2 d1 f2 xa7 e5 c5 g1, only: xc5}
  two men lose: {params: {men: 3}, after: a1 b2 d1 d2 g1 xb2, winner: white, rule: down to two men}
