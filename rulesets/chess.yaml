rulewright: 1
name: Chess
about: >
  Move a piece, and capture by landing on an opposing one. You may never leave your king open to capture.
  If you then have no move, you lose when your king is attacked, and draw when it is not.
params:
  repeats: {default: 3, min: 2, about: Times that a position must come about for a draw}
  patience: {default: 100, min: 1, max: 500, about: Turns without a capture or a pawn's move that draw}
players: [white, black]
board: {grid: square, size: 8}
pieces:
  pawn: {symbol: P, has: {worth: 1}}
  knight: {symbol: N, has: {worth: 3}}
  bishop: {symbol: B, has: {worth: 3}}
  rook: {symbol: R, has: {worth: 5}}
  queen: {symbol: Q, has: {worth: 9}}
  king: {symbol: K, has: {worth: 0}}
variables:
  castles: {start: corners, about: The rooks that can still castle}
  skipped: {start: nowhere, about: The cell that a pawn has just passed over}
  quiet: {start: 0, about: Turns since a capture or a pawn's move}
define:
  my(k): mine & pieces(k)
  ahead as "straight forward": if me == white then n else s
  aslant as "diagonally forward": if me == white then [ne, nw] else [se, sw]
  home as "<me>'s back row": if me == white then bottom else top
  far_row as "the far row": if me == white then top else bottom
  ride(ways) as "the cells on a clear line <ways> from it, up to and including the first opposing piece.":
    slide(from, ways, empty) | ((beside(from, ways) | beyond(from, ways, empty)) & theirs)
  pawn_steps: (beside(from, ahead) & empty) | (beside(from, aslant) & theirs)
  promotions: [queen, rook, bishop, knight]
  in_check(p) as "<p>'s king is in check": threatened(pieces(p) & pieces(king), p) != nowhere
  partner as "the rooks free to castle on that side": beyond(from, if column(to) > column(from) then e else w, empty) & castles
  dark as "the dark cells": cells(c for c in everywhere if not odd(column(c) + row(c)))
  material(side): sum(worth[k] * count(side & pieces(k)) for k in worth)
  troops as "the pieces other than kings": occupied - pieces(king)
setup:
  the armies:
    position: |
      r n b q k b n r
      p p p p p p p p
      . . . . . . . .
      . . . . . . . .
      . . . . . . . .
      . . . . . . . .
      P P P P P P P P
      R N B Q K B N R
    legend: {p: pawn, n: knight, b: bishop, r: rook, q: queen, k: king}
moves:
  pawn: {move: my(pawn), to: pawn_steps - far_row}
  double step: {move: "my(pawn) & beside(home, ahead)", to: "beyond(from, ahead, empty, 1) & empty"}
  promotion:
    move: my(pawn)
    to: pawn_steps & far_row
    choose: {new_kind: promotions}
    then: {promote: {put: new_kind, at: to}}
  en passant:
    move: my(pawn)
    to: beside(from, aslant) & skipped
    then: {take the pawn: {remove: "beside(to, opposite(ahead))"}}
  knight: {move: my(knight), to: "leap(from, 1, 2) - mine"}
  bishop or queen: {move: my(bishop) | my(queen), to: ride(diagonal)}
  rook or queen: {move: my(rook) | my(queen), to: ride(orthogonal)}
  king: {move: my(king), to: "beside(from, compass) - mine"}
  castling:
    when: castles & home != nowhere
    move: my(king)
    to: beyond(from, [e, w], empty, 1) & empty
    require:
      the rook has not moved, and the way is clear: partner != nowhere
      not out of check, nor through it: threatened(from | between(from, to)) == nowhere
    then:
      the rook jumps over:
        about: That rook moves to the cell that the king passed over
        remove: before(partner)
        put: rook
        at: "between(from, to)"
require:
  my king stays safe: after(not in_check(me))
after_each_move:
  keep track:
    about: >
      A rook can no longer castle once it, or its king, has moved. A pawn that has passed over a cell can be taken en
      passant in the next move only. A capture or a pawn's move starts the count of turns anew
    set:
      castles: (castles & pieces(rook)) - to - (if piece == king then home else nowhere)
      skipped: if piece == pawn then between(from, to) else nowhere
      quiet: if piece == pawn or theirs != before(theirs) then 0 else quiet + 1
history: {moves: patience, also: [mover, castles, can('en passant')]}
stuck:
  checkmate: {when: in_check(me), result: lose}
  stalemate: {result: draw}
end:
  dead material: {when: troops == nowhere or (troops in pieces(knight) and count(troops) == 1) or (troops in pieces(bishop) and (troops in dark or troops not in dark)), winner: nobody}
  repetition: {when: repetitions >= repeats, winner: nobody}
  no progress: {when: quiet >= patience, winner: nobody, unless_stuck: true}
heuristic: material(mine) - material(theirs)
rare: [en passant, castling, repetition, no progress, stalemate]
look: {board: chequered, show: {castles: false, skipped: false}, pieces: {pawn: pawn, knight: knight, bishop: bishop, rook: rook, queen: queen, king: king}}
examples:
  the fool's mate: {after: f2-f3 e7-e5 g2-g4 d8-h4, winner: black, rule: checkmate}
  castling moves the rook too: {after: e2-e4 e7-e5 g1-f3 b8-c6 f1-c4 f8-c5 e1-g1, holds: kind(f1) == rook}
  a pawn is taken in passing: {after: e2-e4 a7-a6 e4-e5 d7-d5 e5-d6, holds: d5 in empty}
  a pawn must promote: {after: a2-a4 b7-b5 a4-b5 b8-a6 b5-b6 h7-h6 b6-b7 h6-h5, legal: b7-b8=queen b7-a8=knight, illegal: b7-b8}
  the third time is a draw: {after: g1-f3 g8-f6 f3-g1 f6-g8 g1-f3 g8-f6 f3-g1 f6-g8, winner: nobody, rule: repetition}
