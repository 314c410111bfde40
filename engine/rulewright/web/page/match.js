
const PERSON = "human";

class Refused extends Error {}

// A game in progress: its moves, and who sits where.
class Match {
  #undone = [];

  constructor(rules, seats, seed = crypto.getRandomValues(new Uint32Array(1))[0] >>> 1) {
    Object.assign(this, { rules, seed, position: rules.start });
    const { players, levels, opponent } = rules.game;
    this.seats = players.map((_, seat) => ([PERSON, ...Object.keys(levels)].includes(seats[seat]) ? seats[seat] : opponent));
  }

  // From a saved game, or what a link holds.
  static replay(rules, { seats, seed, moves, playedBy = seats }) {
    const areTexts = (list) => Array.isArray(list) && list.every((each) => typeof each === "string");
    if (![seats, moves, playedBy].every(areTexts) || !Number.isInteger(seed)) throw new Refused("It is damaged.");
    const match = new Match(rules, seats, seed);
    for (const [number, text] of moves.entries()) {
      const move = match.position.moves.find((each) => each.text === text);
      if (!move) throw new Refused(`Its move ${number + 1} cannot be played under these rules.`);
      match.play(move, playedBy[match.position.mover]);
    }
    return match;
  }

  isForAPerson(position = this.position) {
    const { moves, isChance, mover, mustPass } = position;
    const isMadeForThem = mustPass && (!this.rules.game.secrets || moves[0].code === this.rules.constants.FORCED_PASS);
    return moves.length > 0 && this.seats[mover] === PERSON && (isChance ? moves[0].action.isATurn : !isMadeForThem);
  }

  get hasPersonMoved() {
    return this.position.path.some((each) => this.isForAPerson(each.before));
  }

  play(move, by = this.seats[this.position.mover]) {
    const wasChosen = !this.position.isChance && this.position.moves.length > 1;
    this.position = this.position.after(move);
    this.position.by = wasChosen ? by : PERSON;
    this.#undone = [];
  }

  // An undo cannot change what chance deals.
  get stream() {
    return BigInt.asIntN(64, (BigInt(this.seed) << 32n) + BigInt(this.position.number));
  }

  draw() {
    return this.rules.gesture(this.rules.engine.sample(this.position.state, this.stream));
  }

  // A person's last choice.
  get earlier() {
    const own = this.position.path.map((each) => each.before).filter((each) => this.isForAPerson(each));
    return own.findLast((each) => each.moves.length > 1) ?? own.at(-1);
  }

  get canRedo() {
    return this.#undone.length > 0;
  }

  undo() {
    if (!this.earlier) return;
    this.#undone.push(this.position);
    this.position = this.earlier;
  }

  redo() {
    this.position = this.#undone.pop() ?? this.position;
  }

  // A seat counts as a person's only if the computer has chosen none of its moves.
  get summary() {
    const { path } = this.position;
    const playedBy = this.seats.map((who, seat) => {
      const own = path.filter((each) => each.before.mover === seat).map((each) => each.by);
      return own.findLast((by) => by !== PERSON) ?? (this.position.isOver && own.length ? PERSON : who);
    });
    return { seats: this.seats, playedBy, seed: this.seed, moves: path.map((each) => each.move.text) };
  }

  get record() {
    const { playedBy, seed, moves } = this.summary;
    return { ...this.rules.game.record, seats: playedBy, seed, moves, digest: this.rules.game.digest };
  }

  static fromRecord(rules, text) {
    const { record, digest } = rules.game;
    let saved;
    try {
      saved = JSON.parse(text);
    } catch {
      throw new Refused("It is not a saved game, or it is damaged.");
    }
    if (saved?.format !== record.format) throw new Refused("It is not a saved game.");
    if (saved.version !== record.version) throw new Refused("It was saved by another version of Rulewright.");
    if ((saved.digest ?? digest) !== digest) throw new Refused("It was played by other rules than this page has.");
    return Match.replay(rules, saved);
  }
}
