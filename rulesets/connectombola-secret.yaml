rulewright: 1
name: Connectombola, secret cards
about: Each player sees only their own card.
extends: connectombola
variables:
  card: {seen_by: owner}
examples:
  the moves are those of the open game: {after: "deal:1 deal:2", legal: [6, 84], illegal: [2, 81]}
