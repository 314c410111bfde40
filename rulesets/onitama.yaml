rulewright: 1
name: Onitama
about: >
  Each player holds two open cards, and a fifth lies aside. Move a piece by a step of one of your cards, and swap that
  card for the one aside. Capture the opposing master, or bring yours to the cell where that one began, to win.
designer: Shimpei Sato
players: [red, blue]
board:
  grid: square
  size: 5
pieces:
  student: {}
  master: {}
decks:
  pack:
    cards:                      # each step is so many cells to the right, and so many forward
      tiger: {steps: [[0, 2], [0, -1]], stamp: blue}
      crab: {steps: [[0, 1], [-2, 0], [2, 0]], stamp: blue}
      monkey: {steps: [[-1, 1], [1, 1], [-1, -1], [1, -1]], stamp: blue}
      crane: {steps: [[0, 1], [-1, -1], [1, -1]], stamp: blue}
      dragon: {steps: [[-2, 1], [2, 1], [-1, -1], [1, -1]], stamp: red}
      elephant: {steps: [[-1, 1], [1, 1], [-1, 0], [1, 0]], stamp: red}
      mantis: {steps: [[-1, 1], [1, 1], [0, -1]], stamp: red}
      boar: {steps: [[0, 1], [-1, 0], [1, 0]], stamp: red}
      frog: {steps: [[-2, 0], [-1, 1], [1, -1]], stamp: red}
      goose: {steps: [[-1, 1], [-1, 0], [1, 0], [1, -1]], stamp: blue}
      horse: {steps: [[0, 1], [-1, 0], [0, -1]], stamp: red}
      eel: {steps: [[-1, 1], [-1, -1], [1, 0]], stamp: blue}
      rabbit: {steps: [[2, 0], [1, 1], [-1, -1]], stamp: blue}
      rooster: {steps: [[1, 1], [1, 0], [-1, 0], [-1, -1]], stamp: red}
      ox: {steps: [[0, 1], [1, 0], [0, -1]], stamp: blue}
      cobra: {steps: [[1, 1], [1, -1], [-1, 0]], stamp: red}
variables:
  first_card: {per: player, start: no_card}
  second_card: {per: player, start: no_card}
  aside: {start: no_card, about: The card that lies aside}
define:
  hand as "<me>'s two cards": [first_card, second_card]
  facing: if me == red then 1 else -1
  reached(c, used) as "the cells that <used> leads to from <c>.":
    cells(offset(c, facing * step[1], facing * step[2]) for step in steps[used])
  temple(p) as "<p>'s temple": if p == red then c1 else c5
setup:
  the schools:
    position: |
      s s m s s
      . . . . .
      . . . . .
      . . . . .
      S S M S S
    legend: {s: student, m: master}
chance:
  deal two cards each:
    when: second_card == no_card
    deal: pack
    then:
      take it: {set: {second_card: first_card, first_card: drawn}, about: Lay it face up before you}
  put a card aside:
    when: aside == no_card
    deal: pack
    then:
      its stamp says who starts:
        about: Lay it aside, face up. The player whose colour it is stamped with starts
        set: {aside: drawn}
        next: stamp[drawn]
moves:
  move by a card:
    about: Move by one of the steps on the card, as you see them from your own side of the board
    move: mine
    choose: {card: hand}
    to: reached(from, card) - mine
    then:
      swap the card: &swap
        about: Lay the chosen card aside, and take the one that lay there
        set:
          first_card: if first_card == card then aside else first_card
          second_card: if second_card == card then aside else second_card
          aside: card
  pass, and swap a card all the same:
    when: not can('move by a card')
    say: pass
    choose: {card: hand}
    then: {swap the card: *swap}
end:
  the way of the stone: {when: theirs & pieces(master) == nowhere, winner: me}
  the way of the stream: {when: temple(opponent) in mine & pieces(master), winner: me}
heuristic: count(mine) - count(theirs)
rare: ["pass, and swap a card all the same"]
look:
  players: {blue: {sits: top}}
  pieces: {student: pawn, master: king}
  regions:
    red's temple: {cells: temple(red), colour: red}
    blue's temple: {cells: temple(blue), colour: blue}
  show: {first_card: card, second_card: other card, pack: false}
examples:
  a card that is used is swapped:
    after: deal:tiger deal:crab deal:monkey deal:crane deal:dragon c1-c3=tiger
    holds: [aside == tiger, second_card(red) == dragon]
  the stamp says who starts: {after: "deal:tiger deal:crab deal:monkey deal:crane deal:ox", legal: a5-a4=crane}
