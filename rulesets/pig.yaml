rulewright: 1
name: Pig
about: >
  Roll the die as often as you dare, adding each roll to the pot, or hold and bank the pot. A one empties the pot
  and ends your turn. The first to bank the target wins.
params:
  target: {default: 100, min: 1, about: Points that win}
  sides: {default: 6, min: 2, max: 1000, about: Sides of the die}
players: [first, second]
variables:
  banked: {per: player, start: 0, about: Banked points}
  pot: {start: 0}
  rolling: {start: false, about: Whether a roll is due}
moves:
  roll the die:
    say: roll
    then:
      pick it up: {set: {rolling: true}}
      stay on: {next: me}
  hold:
    say: hold
    then:
      bank the pot: {set: {banked: banked(me) + pot, pot: 0}}
chance:
  the die falls:
    when: rolling and me == mover
    roll: sides
    then:
      add it up:
        set:
          pot: if drawn == 1 then 0 else pot + drawn
          rolling: false
      a one ends the turn:
        when: drawn == 1
        next: opponent
score: banked(me)
end:
  reach the target:
    when: banked(me) >= target
    winner: me
heuristic: banked(me) - banked(opponent) + (if mover == me then pot else -pot)
metrics:
  margin: {value: abs(score(first) - score(second)), about: Points by which the winner leads}
look: {show: {score: false}}
examples:
  holding banks the pot: {after: "roll roll:4 roll roll:5 hold", holds: [banked(first) == 9, mover == second]}
  a one loses the pot: {after: "roll roll:4 roll roll:1", holds: [pot == 0, banked(first) == 0, mover == second]}
  only banked points win: {params: {target: 5}, after: "roll roll:6", over: false}
