rulewright: 1
name: Antichess
about: Chess in which you must capture if you can, and win by having no move. The king is a piece like any other.
extends: chess
variables: {castles: {start: nowhere}}
define:
  promotions: [queen, rook, bishop, knight, king]
  apart(a, b) as "<a> are all on dark cells with <b> all on light ones.": a in dark and b not in dark
  can_capture as "<me> can capture": threatened(theirs, opponent) != nowhere or beside(my(pawn), aslant) & skipped != nowhere
  in_check: null
  partner: null
  troops: null
moves: {castling: null}
require:
  my king stays safe: null
  capture if you can: to in theirs or (piece == pawn and to in skipped) or not can_capture
stuck: win
end:
  dead material: {when: "occupied in pieces(bishop) and (apart(mine, theirs) or apart(theirs, mine)) and theirs != nowhere"}
heuristic: material(theirs) - material(mine) + 3 * (count(theirs) - count(mine))
examples:
  capturing is compulsory: {after: e2-e3 b7-b5, only: f1-b5}
  the king can be taken: {after: e2-e3 f7-f6 d1-h5 a7-a6, only: h5-e8 h5-h7 f1-a6}
