
const distance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);
const startCells = (move) => (move.origin === null ? move.cells : [move.origin]);
// A tool is the number of a kind to place, or another verb.
const toolOf = (move) => move.action.kind ?? move.action.verb;
const VERBS = { move: "move a piece", take: "take a piece", pick: "pick a cell" };

// The first item whose list of costs is least.
function least(items, costsOf) {
  const isLess = (a, b) => (a.map((cost, at) => cost - b[at]).find((gap) => Math.abs(gap) > 1e-6) ?? 0) < 0;
  return items.map((item) => [item, costsOf(item)]).reduce((best, each) => (!best || isLess(each[1], best[1]) ? each : best), null)?.[0];
}

// Narrows down moves that differ only in the values that they choose, one value at a time.
class Chooser {
  constructor(moves) {
    const valueOf = (move, name) => move.action.choices.find(([each]) => each === name)?.[1];
    const names = (move) => move.action.choices.map(([name]) => name);
    const areAlike = unique(moves.map((move) => JSON.stringify(names(move)))).length === 1;
    const differs = (name) => unique(moves.map((move) => valueOf(move, name))).length > 1;
    const name = areAlike ? names(moves[0]).find(differs) : undefined;
    Object.assign(this, { moves, question: name ?? "which move" });
    this.answers = groupBy(moves, (move) => (name ? valueOf(move, name) : move.action.rule));
  }

  // The cells that stand for answers: a cell that is chosen, or the next one in a direction that is.
  answersOn(board) {
    const values = [...this.answers.keys()];
    if (values.every((value) => board.names.includes(value)) && !values.every((value) => /^\d+$/.test(value))) {
      return new Map(values.map((value) => [board.names.indexOf(value), value]));
    }
    const ahead = values.map((value) => [board.directions[value]?.[this.moves[0].cells[0]], value]);
    return new Map(ahead.filter(([cell]) => cell !== undefined));
  }
}

// From pointing and clicking to a move. A method that completes one gives it.
class MoveInput {
  #way = null; // to which the piece has been turned
  #spot = null; // the cell under the pointer, and the exact place if it is known

  constructor(position, picture, before) {
    const { game } = position.rules;
    Object.assign(this, { position, picture, board: game.board });
    const moves = position.isChance ? [] : [...groupBy(position.moves, (move) => move.text).values()].map(([move]) => move);
    this.alike = groupBy(moves, (move) => move.stem);
    this.byTool = groupBy([...this.alike.values()].map(([move]) => move), toolOf);
    this.words = this.#of("say").map((move) => move.stem);
    this.tools = [...game.placed, ...Object.keys(VERBS)].filter((tool) => this.byTool.has(tool));
    const origins = unique(this.#of("move").map((move) => move.origin));
    this.onlyOrigin = origins.length === 1 && this.tools.length === 1 ? origins[0] : null;
    this.onlyChoice = this.alike.size === 1 && this.words.length && moves.length > 1 ? new Chooser(moves) : null;
    this.hold(this.tools.includes(before?.tool) ? before.tool : (this.tools[0] ?? "move"));
  }

  hold(tool) {
    Object.assign(this, { tool, origin: this.onlyOrigin, chooser: this.onlyChoice, isTrying: false });
    this.#way = this.#spot = null;
  }

  #of(tool) {
    return this.byTool.get(tool) ?? [];
  }

  #covering(tool, cell) {
    return this.#of(tool).filter((move) => startCells(move).includes(cell));
  }

  #ways(moves) {
    return unique(moves.map((move) => move.action.way)).sort((a, b) => a - b);
  }

  // The tool that is held, and then those that a click elsewhere can only mean.
  get #usable() {
    const kinds = this.tools.filter(Number.isInteger);
    return [this.tool, ...Object.keys(VERBS), ...(kinds.length === 1 && this.#ways(this.#of(kinds[0])).length === 1 ? kinds : [])];
  }

  get #isPlacing() {
    return Number.isInteger(this.tool) && this.origin === null && !this.chooser;
  }

  get canCancel() {
    return this.chooser !== this.onlyChoice;
  }

  get canTurn() {
    const covered = this.#isPlacing ? this.#of(this.tool).flatMap((move) => move.cells) : [];
    return covered.length > new Set(covered).size && this.#ways(this.#of(this.tool)).length > 1;
  }

  get canFlip() {
    return this.canTurn && this.#of(this.tool)[0].cells.length > 1;
  }

  get marks() {
    const all = (cells, mark) => [...cells].map((cell) => [cell, mark]);
    if (this.chooser) {
      const [begun] = this.chooser.moves;
      return [...all([...begun.cells, ...startCells(begun)], "selected"), ...all(this.chooser.answersOn(this.board).keys(), "legal")];
    }
    if (this.origin !== null) {
      return [...all(this.#covering("move", this.origin).map((move) => move.cells[0]), "legal"), [this.origin, "selected"]];
    }
    return all(this.#usable.flatMap((tool) => this.#of(tool)).flatMap(startCells), "legal");
  }

  point(cell, at = null) {
    this.#spot = cell === null ? null : { cell: this.#meant(cell), at };
  }

  // The placement that a click would make, or that waits for its choices.
  get preview() {
    if (this.chooser) return this.chooser.moves[0].action.kind === null ? undefined : this.chooser.moves[0];
    if (!this.#isPlacing || !this.#spot) return undefined;
    const { cell, at } = this.#spot;
    const [centre, ways] = [this.picture.middle([cell]), this.#ways(this.#of(this.tool))];
    return least(this.#covering(this.tool, cell), ({ action, cells }) => {
      if (action.ports && at && this.#way === null) return [(centre[0] - at[0]) * action.aim[0] + (centre[1] - at[1]) * action.aim[1]];
      const turns = (ways.indexOf(action.way) - ways.indexOf(this.#way ?? ways[0]) + ways.length) % ways.length;
      return [turns, distance(this.picture.middle(cells), at ?? centre)];
    });
  }

  // Some placement of the piece in hand, as it was last turned.
  get held() {
    const moves = this.#isPlacing ? this.#of(this.tool) : [];
    return moves.find((move) => move.action.way === (this.#way ?? this.#ways(moves)[0]));
  }

  // To the next way in which the piece fits where it is held.
  turn(steps = 1) {
    if (!this.canTurn) return;
    const fitting = this.#covering(this.tool, this.#spot?.cell);
    const ways = this.#ways(fitting.length ? fitting : this.#of(this.tool));
    this.#way = ways.at((ways.indexOf((this.preview ?? this.held).action.way) + steps) % ways.length);
  }

  flip() {
    const mirror = this.canFlip ? (this.preview ?? this.held).action.mirror : null;
    if (this.#ways(this.#of(this.tool)).includes(mirror)) this.#way = mirror;
  }

  // False if the click means nothing. Without a pointer that hovers, a piece that can lie in several ways is first tried.
  press(pressed, at, hovers) {
    const cell = this.#meant(pressed);
    const value = this.chooser?.answersOn(this.board).get(cell);
    if (value !== undefined) return this.answer(value);
    if (this.canCancel) return this.hold(this.tool);
    if (this.origin !== null) return this.#pressHolding(cell);
    if (this.isTrying && this.#spot?.cell === cell) return this.confirm();
    this.point(cell, at);
    this.isTrying = !hovers && this.#isPlacing && this.#covering(this.tool, cell).length > 1;
    if (this.preview) return this.isTrying ? undefined : this.confirm();
    const [move] = this.#usable.flatMap((tool) => this.#covering(tool, cell));
    if (!move) return false;
    this.origin = move.origin;
    return move.origin === null ? this.say(move.stem) : undefined;
  }

  #pressHolding(cell) {
    const move = this.#covering("move", this.origin).find((each) => each.cells[0] === cell);
    if (move) return this.say(move.stem);
    const [other] = this.#covering("move", cell);
    this.origin = other && cell !== this.origin ? cell : this.onlyOrigin;
    return other ? undefined : false;
  }

  // Whether the piece in that cell can move.
  pickUp(cell) {
    const canMove = this.#covering("move", cell).length > 0;
    if (canMove) Object.assign(this, { origin: cell, chooser: null });
    return canMove;
  }

  confirm() {
    this.isTrying = false;
    return this.say(this.preview.stem);
  }

  say(stem) {
    return this.#settle(this.alike.get(stem));
  }

  answer(value) {
    return this.#settle(this.chooser.answers.get(value));
  }

  #settle(moves) {
    this.chooser = moves.length > 1 ? new Chooser(moves) : null;
    return this.chooser ? undefined : moves[0];
  }

  // Where the look says so, a click means the one cell of its column in which the tool can be played.
  #meant(cell) {
    const { byColumn, places } = this.board;
    if (!byColumn || this.origin !== null || this.chooser) return cell;
    if (this.#usable.some((tool) => this.#covering(tool, cell).length)) return cell;
    const inColumn = unique(this.#of(this.tool).flatMap(startCells)).filter((each) => places[each][0] === places[cell][0]);
    return inColumn.length === 1 ? inColumn[0] : cell;
  }
}
