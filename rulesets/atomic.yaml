rulewright: 1
name: Atomic chess
about: >
  Chess in which a capture blows up the capturing piece and all the pieces around it but pawns.
  Blow up the opposing king to win. You may not blow up your own, so kings that touch are safe.
extends: chess
define:
  kings_touch as "the kings are touching": touching(my(king)) & pieces(king) != nowhere
  in_check(p) as "<p>'s king is in check": not kings_touch and threatened(pieces(p) & pieces(king), p) != nowhere
  king_blown_up as "<opponent>'s king is blown up": theirs & pieces(king) == nowhere
  dark: null
moves:
  castling:
    require:
      not out of check, nor through it: threatened((from | between(from, to)) - touching(theirs & pieces(king))) == nowhere
require:
  my king stays safe: after(my(king) != nowhere and (king_blown_up or not in_check(me)))
after_each_move:
  the explosion:
    about: "After a capture, take the capturing piece off the board, with every piece but pawns that touches its cell"
    when: theirs != before(theirs)
    remove: to | (touching(to) - pieces(pawn))
    ahead_of: keep track
end:
  blow up the king: {when: king_blown_up, winner: me, ahead_of: dead material}
  dead material: {when: troops == nowhere or (count(troops) == 1 and troops not in (pieces(queen) | pieces(pawn)))}
heuristic: material(mine) - material(theirs)
examples:
  a capture beside the king wins: {after: g1-f3 a7-a6 f3-e5 a6-a5 e5-d7, winner: white, rule: blow up the king}
  a king cannot capture: {after: e2-e3 e7-e6 e1-e2 d8-g5 e2-f3 g5-g3, illegal: f3-g3}
