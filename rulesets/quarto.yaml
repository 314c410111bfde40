rulewright: 1
name: Quarto
about: >
  Place the piece that your opponent gave you, and then give them the next. Complete a row of four pieces that have
  something in common, and you win.
designer: Blaise Muller
players: [first, second]
board: {grid: square, size: 4}
pieces:
  tall_light_round_hollow: {owner: nobody, count: 1, has: {tall: true, light: true, round: true, hollow: true}}
  tall_light_round_solid: {owner: nobody, count: 1, has: {tall: true, light: true, round: true}}
  tall_light_square_hollow: {owner: nobody, count: 1, has: {tall: true, light: true, hollow: true}}
  tall_light_square_solid: {owner: nobody, count: 1, has: {tall: true, light: true}}
  tall_dark_round_hollow: {owner: nobody, count: 1, has: {tall: true, round: true, hollow: true}}
  tall_dark_round_solid: {owner: nobody, count: 1, has: {tall: true, round: true}}
  tall_dark_square_hollow: {owner: nobody, count: 1, has: {tall: true, hollow: true}}
  tall_dark_square_solid: {owner: nobody, count: 1, has: {tall: true}}
  short_light_round_hollow: {owner: nobody, count: 1, has: {light: true, round: true, hollow: true}}
  short_light_round_solid: {owner: nobody, count: 1, has: {light: true, round: true}}
  short_light_square_hollow: {owner: nobody, count: 1, has: {light: true, hollow: true}}
  short_light_square_solid: {owner: nobody, count: 1, has: {light: true}}
  short_dark_round_hollow: {owner: nobody, count: 1, has: {round: true, hollow: true}}
  short_dark_round_solid: {owner: nobody, count: 1, has: {round: true}}
  short_dark_square_hollow: {owner: nobody, count: 1, has: {hollow: true}}
  short_dark_square_solid: {owner: nobody, count: 1}
variables:
  given: {start: no_piece, about: The piece to place}
moves:
  give a piece:
    when: given == no_piece
    say: give
    choose: {gift: kinds}
    require: {it is still free: stock(gift) > 0}
    then:
      hand it over: {set: {given: gift}}
  place the given piece:
    when: given != no_piece
    pick: empty
    then:
      put it down:
        about: "Put the piece that you were given there. Then you move again, to give the next"
        put: given
        at: to
        add: {stock(given): -1}
        set: {given: no_piece}
        next: me
end:
  four of a sort:
    when: any(line(pieces(sort), 4) or line(occupied - pieces(sort), 4) for sort in [tall, light, round, hollow])
    winner: me
look:
  colour: "#a9b7a5"
  pieces:
    every piece: {shape: square, colour: brown, size: small}
    tall: {size: large}
    light: {colour: "#f0cf8e"}
    round: {shape: circle}
    hollow: {hollow: true}
examples:
  a piece is given once: {after: give=tall_light_round_hollow a1, illegal: give=tall_light_round_hollow}
  four tall pieces win:
    after: give=tall_light_round_hollow a1 give=tall_dark_round_solid b1 give=tall_light_square_solid c1 give=tall_dark_square_hollow d1
    winner: first
