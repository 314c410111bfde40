
const ONLOOKER = "all";
const EVERYTHING = "everything";
const UNKNOWN = "?";

// A position as a seat sees it, or an ONLOOKER, who sees what every player does. The screen is shown nothing else.
class Sight {
  constructor(position, viewer) {
    const { game, engine } = position.rules;
    Object.assign(this, { position, viewer, rules: position.rules, secrets: viewer === EVERYTHING ? null : game.secrets });
    this.seats = viewer === ONLOOKER ? [...game.players.keys()] : [viewer];
    this.state = this.secrets ? engine.read(`sight ${viewer}`, position.state) : position.state;
    this.fields = engine.unpack(this.state);
  }

  knows(key) {
    const needs = this.secrets?.needs[key];
    return !needs || this.seats.every((seat) => needs[seat]?.every((flag) => this.position.fields[flag]));
  }

  sees(name, owner = this.rules.constants.NOBODY) {
    return this.knows(`held ${name} ${owner}`);
  }

  // The regions of a reading; empty where they depend on something unseen.
  regions(name) {
    return this.rules.engine.values(name, this.state).map((each, at) => (this.knows(`${name} ${at}`) ? this.rules.cellsOf(each) : []));
  }

  // Whose moves are unseen may have any.
  get seesMoves() {
    return !this.secrets || this.viewer === this.position.mover;
  }

  // Each move so far: who made it, its text, the move if it was seen in full, and what it revealed.
  get log() {
    const { path } = this.position;
    const looks = this.secrets ? this.#appearances(path) : [];
    return path.map((position, at) => {
      const { before, move } = position;
      const seen = this.secrets ? this.#read(looks[at], move) : { move, text: move.text };
      return { ...seen, isChance: before.isChance, mover: before.mover, revealed: this.secrets ? this.#revealed(position) : [] };
    });
  }

  // A simultaneous move shows once its round is over.
  #appearances(path) {
    const { UNSEEN, NOT_MOVED } = this.rules.constants;
    const [found, choosing] = [[], new Map()];
    const hasRounds = this.secrets.seenMoves[0].length > 1;
    for (const { before, fields } of path) {
      const look = (part) => {
        const each = this.seats.map((seat) => Number(fields[this.secrets.seenMoves[seat][part]]));
        return each.includes(UNSEEN) ? UNSEEN : Math.min(...each);
      };
      if (hasRounds && !before.isChance) choosing.set(before.mover, found.length);
      found.push(look(0));
      for (const [seat, at] of choosing) {
        if (look(1 + seat) === NOT_MOVED) continue;
        found[at] = look(1 + seat);
        choosing.delete(seat);
      }
    }
    return found;
  }

  #read(look, { action }) {
    const { UNSEEN, FACE_DOWN } = this.rules.constants;
    if (look === UNSEEN) return { text: (action.texts ? `${action.verb}:` : "") + UNKNOWN };
    const move = this.rules.gesture(look >= 0 ? look : FACE_DOWN - look);
    if (look >= 0) return { move, text: move.text };
    return { text: `${UNKNOWN}@${move.cells.map((cell) => this.rules.game.board.names[cell]).join("+")}${move.action.suffix}` };
  }

  #revealed(position) {
    position.revealed ??= this.secrets.revealed.map((each) => revealedIn(position, each));
    const seesAnyway = (key, seat) => key && this.secrets.needs[key][seat]?.length === 0;
    const lines = new Map(this.seats.flatMap((seat) => [...position.revealed[seat]]));
    return [...lines.keys()].filter((line) => this.seats.every((seat) => position.revealed[seat].has(line) || seesAnyway(lines.get(line), seat)));
  }
}

// A line for each thing that the last move showed to one seat, with the key of its secret unless it is a piece.
function revealedIn({ rules, fields }, { copies, secrets, cells }) {
  const { players, board } = rules.game;
  const shown = copies.map((copy, own) => fields[copy ?? own]);
  const whose = (seat) => (seat in players ? `${players[seat]}'s ` : "");
  const lines = secrets.filter(({ flag }) => fields[flag]).map((held) => {
    const text = textsOf(rules, held, shown).join(", ") || "none";
    return [`${whose(held.owner)}${spaced(held.name)}: ${text}`, `held ${held.name} ${held.owner}`];
  });
  for (const cell of cells === null ? [] : rules.cellsOf(fields[cells])) {
    const [owner, kind] = stacksOf(rules, shown).get(cell)?.[0].split("/") ?? [];
    lines.push([`${board.names[cell]}: ${whose(owner)}${spaced(rules.game.kinds[kind]?.name ?? "nothing")}`, null]);
  }
  return new Map(lines);
}
