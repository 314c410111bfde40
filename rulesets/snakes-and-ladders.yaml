rulewright: 1
name: Snakes and ladders
about: >
  Throw a die and go so many squares on. Climb a ladder from its foot, and slide down a snake from its head.
  The first to land exactly on 100 wins. Nobody ever chooses anything.
params:
  sides: {default: 6, min: 1, max: 20, about: Sides of the die}
players: [red, blue]
board: {grid: square, size: 10, names: track}
variables:
  square: {start: 0, per: player}
define:
  ladders: [[1, 38], [4, 14], [9, 31], [21, 42], [28, 84], [36, 44], [51, 67], [71, 91], [80, 100]]
  snakes: [[16, 6], [47, 26], [49, 11], [56, 53], [62, 19], [64, 60], [87, 24], [93, 73], [95, 75], [98, 78]]
  carried(ways): sum(way[2] - way[1] for way in ways if way[1] == square)
chance:
  throw:
    roll: sides
    then:
      go on, but not past the end: {when: square + drawn <= 100, add: {square: drawn}}
      climb or slide:
        about: >
          Ladders lead up from 1 to 38, 4 to 14, 9 to 31, 21 to 42, 28 to 84, 36 to 44, 51 to 67, 71 to 91 and 80 to 100.
          Snakes lead down from 16 to 6, 47 to 26, 49 to 11, 56 to 53, 62 to 19, 64 to 60, 87 to 24, 93 to 73, 95 to 75
          and 98 to 78
        add: {square: carried(ladders) + carried(snakes)}
end:
  home: {when: square == 100, winner: me}
look:
  board: chequered
  colour: "#f6ecd0"
  regions:
    ladders: {arrows: ladders, colour: green}
    snakes: {arrows: snakes, colour: purple}
    red: {cells: if square(red) > 0 then cell(square(red)) else nowhere, colour: red, paint: tokens}
    blue: {cells: if square(blue) > 0 then cell(square(blue)) else nowhere, colour: blue, paint: tokens}
examples:
  a ladder is climbed: {after: "roll:1", holds: [square(red) == 38, mover == blue]}
  a snake is slid down: {after: "roll:4 roll:2 roll:2", holds: square(red) == 6}
