
const PAUSES = { chance: 450, moreChance: 60, pass: 900, move: 350 }; // in milliseconds, so that people can follow
const MOST_SAVED_BYTES = 2 ** 24;

const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

// Joins the match to the screen, the computer and the page's address.
class App {
  input = null;
  viewer = ONLOOKER;
  handover = false; // whether the person who is to move has yet to take the screen
  note = "";
  problem = "";
  #inputs = []; // each seat's last, whose tool it goes on holding
  #turn = 0; // counts changes, so that a move that was worked out for an earlier position is dropped

  constructor(rules) {
    this.rules = rules;
    this.computer = new Computer(rules.game.engine, $("worker").textContent);
    this.screen = new Screen(rules, this.#actions());
    this.match = new Match(rules, [PERSON]);
    this.#listen();
  }

  #actions() {
    const entering = (step) => (...given) => this.#enter(() => step(this.input, ...given));
    return {
      press: entering((input, cell, at, hovers) => input.press(cell, at, hovers)),
      drag: entering((input, from, to) => input.pickUp(from) && input.press(to, null, true)),
      hold: entering((input, tool) => input.hold(tool)),
      cancel: entering((input) => input.hold(input.tool)),
      turn: entering((input, steps) => input.turn(steps)),
      flip: entering((input) => input.flip()),
      confirm: entering((input) => input.confirm()),
      say: entering((input, word) => input.say(word)),
      answer: entering((input, value) => input.answer(value)),
      draw: entering(() => this.match.draw()),
      point: (cell, at) => {
        if (!this.input || this.input.isTrying) return;
        this.input.point(cell, at);
        this.screen.showGhost(this.input);
      },
      takeScreen: () => this.#change(() => (this.viewer = this.match.position.mover)),
      sit: (seat, who) => this.#change(() => (this.match.seats[seat] = who)),
    };
  }

  #listen() {
    const { actions } = this.screen;
    const [undo, redo] = [() => this.#change(() => this.match.undo()), () => this.#change(() => this.match.redo())];
    const seatAll = (others) => this.#change(() => this.match.seats.fill(others).fill(PERSON, 0, 1));
    const clicks = {
      undo,
      redo,
      alone: () => seatAll(this.rules.game.opponent),
      together: () => seatAll(PERSON),
      restart: () => this.#begin(new Match(this.rules, this.match.seats)),
      unveil: () => this.#change(() => (this.viewer = EVERYTHING)),
      again: () => $("restart").click(),
      save: () => this.#save(),
      keep: () => this.#save(),
      send: () => this.#offerLink(),
      copy: () => this.#copyLink(),
      open: () => ($("refusal").replaceChildren(), $("opening").showModal()),
      read: () => $("rules").showModal(),
    };
    for (const [id, onclick] of Object.entries(clicks)) $(id).onclick = onclick;
    for (const each of document.querySelectorAll("dialog .close")) each.onclick = () => each.closest("dialog").close();
    $("pasted").oninput = ({ target }) => target.value.trim() && this.#open("link", () => matchOfLink(this.rules, target.value));
    $("file").onchange = ({ target }) => this.#open("file", () => this.#read(target.files[0])).then(() => (target.value = ""));
    addEventListener("hashchange", () => this.openAddress());
    const keys = { u: undo, y: redo, r: () => actions.turn(1), R: () => actions.turn(-1), f: actions.flip, Escape: actions.cancel };
    addEventListener("keydown", (event) => {
      if (!(event.ctrlKey || event.metaKey || event.altKey || event.target.closest("dialog, select"))) keys[event.key]?.();
    });
  }

  #enter(step) {
    if (!this.input) return;
    const move = step();
    if (move) return this.#change(() => this.match.play(move));
    this.note = move === false ? "No move there. The marked cells show where you can play." : "";
    if (this.input.isTrying) this.note = "Turn it until it lies as you want, and then press Place.";
    this.screen.show(this);
  }

  #change(step, note = "") {
    const earlier = this.match;
    step();
    const { match } = this;
    this.#chooseViewer(match !== earlier);
    const { mover } = match.position;
    Object.assign(this, { note, problem: "" });
    this.input = match.isForAPerson() && !this.handover ? new MoveInput(match.position, this.screen.picture, this.#inputs[mover]) : null;
    this.#inputs[mover] = this.input ?? this.#inputs[mover];
    this.screen.show(this);
    const turn = ++this.#turn;
    this.#keepInAddress(turn);
    if (match.seats.some((seat) => seat !== PERSON)) this.computer.start();
    if (!match.isForAPerson() && match.position.moves.length) this.#moveByItself(turn);
  }

  // Nobody's secrets show until they have taken the screen: even at the start, others may be looking.
  #chooseViewer(isNewGame) {
    const { match } = this;
    const { isOver, mover } = match.position;
    const people = [...match.seats.keys()].filter((seat) => match.seats[seat] === PERSON);
    const isTheirs = people.includes(this.viewer) && !isOver && (this.viewer === mover || !match.isForAPerson());
    if (isNewGame || !(isTheirs || (this.viewer === EVERYTHING && isOver))) this.viewer = people.length === 1 && isOver ? people[0] : ONLOOKER;
    this.handover = Boolean(this.rules.game.secrets) && match.isForAPerson() && this.viewer !== mover;
  }

  async #moveByItself(turn) {
    const { match } = this;
    const { position } = match;
    const { isChance, mustPass, moves, mover, before } = position;
    const isMore = before?.isChance && !moves[0].action.isATurn;
    // With secrets, a quick move must not tell that there was no choice.
    const { secrets, engine } = this.rules.game;
    const thinking = (secrets && 1000 * engine.computer?.levels[match.seats[mover]]?.seconds) || 0;
    const forMove = Math.max(thinking, PAUSES[mustPass || secrets ? "pass" : "move"]);
    const waiting = pause(isChance ? PAUSES[isMore ? "moreChance" : "chance"] : forMove);
    const isForced = isChance || moves.length === 1;
    const answer = isForced ? { move: match.draw().code } : await this.computer.choose(position, match.seats[mover], match.stream);
    await waiting;
    if (turn !== this.#turn) return;
    if (answer.fault || answer.error) {
      const cause = answer.fault ? `It met a fault in the rules. ${this.rules.game.faults[answer.fault - 1]}` : answer.error;
      this.problem = `The computer cannot move, but a person can take its seat. ${cause}`;
      return this.screen.show(this);
    }
    const note = answer.isBlind ? "The computer found no deal that fits what it has seen, and moved at random." : "";
    this.#change(() => match.play(this.rules.gesture(answer.move)), note);
  }

  async #keepInAddress(turn) {
    const fragment = await fragmentOf(this.match);
    try {
      if (turn === this.#turn && (this.match.position.before || location.hash)) history.replaceState(null, "", fragment);
    } catch {
      // Some frames forbid it, and Safari limits how often.
    }
  }

  // The browser's Back leads to the game that was on the board.
  #begin(match) {
    try {
      if (this.match.hasPersonMoved) history.pushState(null, "", location.hash);
    } catch {
      // As above.
    }
    this.#change(() => (this.match = match));
  }

  async openAddress() {
    try {
      const match = /^#game\d/.test(location.hash) ? await matchOfLink(this.rules, location.hash) : this.match;
      this.#change(() => (this.match = match));
    } catch (error) {
      if (!(error instanceof Refused)) throw error;
      this.#change(() => {});
      this.#refuse("link", error);
    }
  }

  async #open(what, reading) {
    try {
      this.#begin(await reading());
      $("pasted").value = "";
      $("opening").close();
    } catch (error) {
      if (!(error instanceof Refused)) throw error;
      this.#refuse(what, error);
    }
  }

  #refuse(what, error) {
    $("refusal").textContent = `This ${what} cannot be opened. ${error.message}`;
    if (!$("opening").open) $("opening").showModal();
  }

  async #read(file) {
    if (!file || file.size > MOST_SAVED_BYTES) throw new Refused("It is not a saved game.");
    return Match.fromRecord(this.rules, await file.text());
  }

  #save() {
    const { name, suffix } = this.rules.game;
    const file = new Blob([JSON.stringify(this.match.record, null, 1), "\n"], { type: "application/json" });
    const download = `${name.replace(/[^\p{L}\p{N}_-]+/gu, "-")}-${this.match.seed}${suffix}`;
    element("a", { href: URL.createObjectURL(file), download }).click();
  }

  async #offerLink() {
    $("link").value = location.href.split("#")[0] + (await fragmentOf(this.match));
    $("from-a-file").hidden = location.protocol.startsWith("http");
    $("with-computer").hidden = this.match.seats.every((seat) => seat === PERSON);
    $("copy").textContent = "Copy";
    $("sending").showModal();
    $("link").select();
  }

  async #copyLink() {
    $("link").select();
    const isCopied = await (navigator.clipboard?.writeText($("link").value) ?? Promise.reject()).then(
      () => true,
      () => document.execCommand("copy"),
    );
    $("copy").textContent = isCopied ? "Copied" : "Copy it by hand";
  }
}

async function openPage() {
  const game = await (await piped(bytesOf($("description").textContent), new DecompressionStream("gzip"))).json();
  if (game.sheet) $("sheet").innerHTML = game.sheet;
  window.app = new App(new Rules(game, await Engine.load(game.engine)));
  await app.openAddress();
  document.body.classList.remove("stopped");
}

openPage().catch((error) => ($("cause").textContent = `This browser could not start the game: ${error}`));
