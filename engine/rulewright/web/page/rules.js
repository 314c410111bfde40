
const has = (region, position) => ((region >> BigInt(position)) & 1n) === 1n;
const countOf = (region) => region.toString(2).replaceAll("0", "").length;
// The number whose binary digits are this bit of each plane.
const digitsAt = (planes, position) => planes.reduce((sum, plane, digit) => sum + (has(plane, position) << digit), 0);
const unique = (items) => [...new Set(items)];
const listing = (names, last = "and") => (names.length > 1 ? `${names.slice(0, -1).join(", ")} ${last} ` : "") + names.at(-1);

function groupBy(items, keyOf) {
  const groups = new Map();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key).push(item);
  }
  return groups;
}

// The engine, with the names that its numbers stand for.
class Rules {
  constructor(game, engine) {
    Object.assign(this, { game, engine, constants: game.engine.constants });
    this.cellAt = new Map(game.board?.positions.map((position, cell) => [position, cell]));
  }

  get start() {
    return new Position(this, this.engine.start);
  }

  cellsOf(region) {
    return [...this.cellAt].filter(([position]) => has(region, position)).map(([, cell]) => cell);
  }

  // What a move does on the board, and how it reads.
  gesture(code) {
    const size = 2 ** this.constants.CELL_BITS;
    const [target, from] = [code % size, Math.floor(code / size) % size];
    const action = this.game.actions[Math.floor(code / size ** 2)];
    if (action.texts) return { code, action, text: action.texts[target], outcome: target };
    const nameAt = (position) => this.game.board.names[this.cellAt.get(position)];
    const stem = action.stem.map((part, place) => (place % 2 ? nameAt(part < 0 ? from : target + part) : part)).join("");
    const cells = action.shape.map((offset) => this.cellAt.get(target + offset));
    return { code, action, stem, text: stem + action.suffix, cells, origin: action.hasOrigin ? this.cellAt.get(from) : null };
  }
}

// A state, with the position and the move that led to it.
class Position {
  #moves;
  #fields;

  constructor(rules, state, before = null, move = null) {
    Object.assign(this, { rules, state, before, move, number: before ? before.number + 1 : 0 });
    const { PHASE, MOVER, OUTCOME, CHANCE, OVER, FAULT } = rules.constants;
    const [phase, mover, code] = [PHASE, MOVER, OUTCOME].map((place) => Number(state[place]));
    Object.assign(this, { mover, code, isChance: phase >= CHANCE, isOver: phase === OVER });
    this.fault = phase === FAULT ? rules.game.faults[code - 1] : "";
  }

  get moves() {
    return (this.#moves ??= this.rules.engine.moves(this.state).map((code) => this.rules.gesture(code)));
  }

  get fields() {
    return (this.#fields ??= this.rules.engine.unpack(this.state));
  }

  after(move) {
    return new Position(this.rules, this.rules.engine.after(this.state, move.code), this, move);
  }

  // The positions after each move so far.
  get path() {
    const path = [];
    for (let position = this; position.before; position = position.before) path.push(position);
    return path.reverse();
  }

  get mustPass() {
    return !this.isChance && this.moves.length === 1 && this.moves[0].text === "pass";
  }

  get outcome() {
    if (!this.isOver) return null;
    const { WINNERS, TEAMS_SHIFT, LOSER_SHIFT } = this.rules.constants;
    const { players, endings, sides } = this.rules.game;
    return {
      winners: sides.find(({ seats }) => seats.includes(this.code % WINNERS)),
      rule: endings[Math.floor((this.code % 2 ** TEAMS_SHIFT) / WINNERS)],
      payoffs: this.rules.engine.query("payoff", this.state),
      sharing: players.filter((_, seat) => !((this.code >> (LOSER_SHIFT + seat)) & 1)),
    };
  }

  isOut(seat) {
    const { playing } = this.rules.game;
    return playing.length > 0 && !this.fields[playing[seat]];
  }

  // The result, or who is to move and what is due, which only those who see the legal moves know.
  status(seesMoves) {
    const { players, endRules, moveRules, mostRulesDue } = this.rules.game;
    if (this.fault) return "The game cannot go on";
    if (this.isOver) {
      const { winners, rule, sharing } = this.outcome;
      const among = sharing.length < players.length ? ` between ${listing(sharing)}` : "";
      const result = winners?.wins ?? (sharing.length ? `It is a draw${among}` : "The game is lost");
      return `${result}, ${rule === "stuck" && !endRules.includes(rule) ? "as no moves were left" : `by the rule '${rule}'`}`;
    }
    if (!seesMoves) return `${players[this.mover]} to move`;
    if (this.mustPass) return `${players[this.mover]} has no move, and must pass`;
    const actions = this.moves.map((move) => move.action);
    const due = unique(actions.map((action) => action.rule));
    const isTold = due.length <= mostRulesDue && due.length < moveRules && actions.every((action) => action.isPhase);
    return `${players[this.mover]} to move${isTold ? `: ${listing(due, "or")}` : ""}`;
  }
}
