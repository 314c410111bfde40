
const MOVES_RECALLED = 6;

// Shows a match, and reports what people do to the `actions`.
class Screen {
  #cells = [];

  constructor(rules, actions) {
    Object.assign(this, { rules, actions, game: rules.game });
    this.picture = this.game.board && new Picture(this.game.board);
    document.body.classList.toggle("no-board", !this.picture);
    if (this.picture) this.#mountBoard();
    this.#mountSeats();
  }

  #mountBoard() {
    const { board } = this.game;
    $("board").innerHTML = board.sprites.frame;
    const svg = $("board").firstElementChild;
    $("board").style.setProperty("--shape", svg.viewBox.baseVal.width / svg.viewBox.baseVal.height);
    for (const each of svg.querySelectorAll(".rw-cell")) this.#cells.push(each);
    const numbers = new Map(board.names.map((name, cell) => [name, cell]));
    const cellOf = (target) => numbers.get(target?.closest(".rw-cell")?.dataset.cell) ?? null;
    this.cellOf = cellOf;
    const placeOf = (event) => {
      const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(svg.getScreenCTM().inverse());
      return [x, y];
    };
    let [from, hovers] = [null, false];
    svg.onpointerdown = (event) => ([from, hovers] = [event.button ? null : cellOf(event.target), event.pointerType === "mouse"]);
    svg.onpointermove = (event) => event.pointerType === "mouse" && this.actions.point(cellOf(event.target), placeOf(event));
    svg.onpointerleave = (event) => event.pointerType === "mouse" && this.actions.point(null);
    svg.onpointerup = ({ target }) => {
      if (hovers && from !== null && ![null, from].includes(cellOf(target))) this.actions.drag(from, cellOf(target));
    };
    svg.onclick = (event) => {
      const isAimed = hovers && event.detail > 0; // a screen reader clicks without a pointer
      if (cellOf(event.target) !== null) this.actions.press(cellOf(event.target), isAimed ? placeOf(event) : null, isAimed);
    };
    svg.oncontextmenu = (event) => {
      if (!this.game.turns || !hovers) return;
      event.preventDefault();
      this.actions.turn(1);
    };
    svg.onkeydown = (event) => {
      if (!["Enter", " "].includes(event.key) || cellOf(event.target) === null) return;
      event.preventDefault();
      this.actions.press(cellOf(event.target), null, false);
    };
    refill($("key"), board.key.map(([picture, meaning]) => fact(meaning, [], picture)));
  }

  #mountSeats() {
    this.seats = this.game.players.map((player, seat) => {
      const levels = Object.entries(this.game.levels).map(([level, name]) => [level, `Computer, ${name}`]);
      const options = [[PERSON, "Person"], ...levels].map(([value, name]) => element("option", { value }, name));
      const onchange = ({ target }) => this.actions.sit(seat, target.value);
      const who = element("select", { "aria-label": `Who plays ${player}`, onchange }, ...options);
      const [badge, facts] = [span("badge"), element("div", { className: "facts" })];
      const line = element("div", { className: "line" }, icon(this.game.emblems[seat]), span("player", player), badge, who);
      $("seats").append(element("section", { className: "seat card", "aria-label": player }, line, facts));
      return { who, badge, facts };
    });
  }

  show({ match, input, note, problem }) {
    const { position } = match;
    const { state, path, outcome } = position;
    const isThinking = !input && !position.isChance && !problem && position.moves.length > 1;
    const mover = this.game.players[position.mover];
    $("status").textContent = isThinking ? `${mover} is thinking` : position.isChance && !input ? "Chance moves" : position.status;
    $("note").textContent = problem || position.fault || note || this.#lately(match);
    $("note").classList.toggle("fault", Boolean(problem || position.fault));
    document.body.dataset.waits = input ? "person" : position.moves.length && !problem ? "machine" : "nobody";
    this.seats.forEach(({ who, badge, facts }, seat) => {
      who.value = match.seats[seat];
      const going = position.isOut(seat) ? "dropped out" : position.mover === seat ? "to move" : "";
      badge.textContent = !outcome ? going : outcome.winner === seat ? "winner" : "";
      refill(facts, factsOf(this.rules, state, seat));
    });
    const holder = input || !match.seats.includes(PERSON) ? position.mover : match.seats.indexOf(PERSON);
    const tools = this.#tools(input);
    const inTray = tools.map((tool) => this.game.kinds[tool]?.name);
    const lastChance = path.findLast((each) => each.before.isChance)?.move;
    refill($("shared"), [lastChance && chanceFact(this.rules, state, lastChance), ...factsOf(this.rules, state, null, inTray)]);
    refill($("tray"), position.moves.length ? this.#tray(state, input, tools, holder) : []);
    refill($("question"), input?.chooser ? this.#question(input) : []);
    this.#showMoves(path);
    $("undo").disabled = !match.earlier;
    $("redo").disabled = !match.canRedo;
    $("ended").hidden = !position.isOver;
    $("modes").hidden = match.hasPersonMoved || match.seats.length < 2 || position.isOver;
    $("alone").ariaPressed = match.seats.includes(PERSON) && match.seats.some((seat) => seat !== PERSON);
    $("together").ariaPressed = match.seats.every((seat) => seat === PERSON);
    if (this.picture) this.#showBoard(sceneOf(this.rules, state, outcome), input);
  }

  // The moves since this person's last one, which whoever opens a link has not seen.
  #lately(match) {
    const { position } = match;
    const moves = position.path.filter((each) => !each.before.isChance);
    const others = moves.slice(moves.findLastIndex((each) => each.before.mover !== moves.at(-1).before.mover) + 1);
    if (!others.length) return "";
    const texts = others.slice(-MOVES_RECALLED).map((each) => each.move.text);
    return `${this.game.players[others[0].before.mover]} played ${others.length > MOVES_RECALLED ? "… " : ""}${texts.join(", ")}`;
  }

  #showMoves(path) {
    const row = ({ before, move }) => element("li", {}, icon(!before.isChance && this.game.emblems[before.mover]), move.text);
    const list = $("moves");
    const kept = path.findLastIndex((each, at) => each === this.listed?.[at]) + 1;
    while (list.children.length > kept) list.lastChild.remove();
    list.append(...path.slice(kept).map(row));
    if (kept < path.length) list.scrollTop = list.scrollHeight;
    this.listed = path;
  }

  #showBoard(scene, input) {
    for (const [cell, mark] of input?.marks ?? []) scene.marks.set(cell, mark);
    $("board").querySelector(".below").innerHTML = this.picture.below(scene);
    $("board").querySelector(".above").innerHTML = this.picture.above(scene);
    for (const each of this.#cells) {
      const cell = this.cellOf(each);
      each.firstElementChild.textContent = this.picture.words(scene, cell);
      each.setAttribute("aria-label", each.firstElementChild.textContent);
      each.dataset.mark = scene.marks.get(cell) ?? "";
      each.tabIndex = ["legal", "selected"].includes(each.dataset.mark) ? 0 : -1;
    }
    this.showGhost(input);
  }

  showGhost(input) {
    const move = input?.preview;
    if (move === this.ghost) return;
    this.ghost = move;
    $("board").querySelector(".ghost").innerHTML = move ? this.picture.pieces(this.#placed(move, input.position.mover)) : "";
  }

  #placed({ action, cells }, seat) {
    const piece = `${this.game.kinds[action.kind].isNeutral ? "" : seat}/${action.kind}/${action.ports}`;
    return new Map(cells.map((cell) => [cell, [piece]]));
  }

  #icon(seat, name) {
    const icons = this.game.holdings.icons[seat];
    return Object.hasOwn(icons, name) ? icons[name] : "";
  }

  #tools(input) {
    const usable = input?.tools ?? [];
    const tools = [...this.game.placed, ...Object.keys(VERBS).filter((verb) => usable.includes(verb) && usable.length > 1)];
    return tools.length > 1 || this.game.turns ? tools : [];
  }

  #tray(state, input, tools, holder) {
    const { actions, game } = this;
    const isCrowded = tools.length > game.holdings.mostNamed;
    const choices = tools.map((tool) => {
      const name = game.kinds[tool]?.name ?? VERBS[tool];
      const [isHeld, stock] = [input?.tool === tool, stockOf(this.rules, state, holder, name)];
      const picture = isHeld && input.canTurn ? this.picture.icon(this.#placed(input.held, holder)) : this.#icon(holder, name);
      const properties = { className: "choice", disabled: !input?.tools.includes(tool), title: name, "aria-label": name, "aria-pressed": isHeld };
      if (isCrowded && stock === "×0") return null;
      const words = isCrowded && picture ? [stock !== "×1" && span("stock", stock)] : [spaced(name), span("stock", stock)];
      return button(properties, () => actions.hold(tool), icon(picture), ...words);
    });
    const said = input?.onlyChoice ? [] : unique([...game.words, ...(input?.words ?? [])]);
    const say = (word) => button({ className: "choice say", disabled: !input?.words.includes(word) }, () => actions.say(word), spaced(word));
    const roll = input?.position.isChance && input.position.moves[0].action.verb;
    return [
      ...choices,
      ...said.map(say),
      roll && button({ className: "choice say" }, actions.draw, roll),
      game.turns && button({ disabled: !input?.canTurn, title: "R, or a right click" }, () => actions.turn(1), "Turn"),
      game.flips && button({ disabled: !input?.canFlip, title: "F" }, actions.flip, "Flip"),
      input?.isTrying && button({ className: "main" }, actions.confirm, "Place"),
    ];
  }

  #question({ chooser, canCancel, position }) {
    const isCrowded = chooser.answers.size > this.game.holdings.mostNamed;
    const answers = [...chooser.answers.keys()].map((value) => {
      const [picture, words] = [this.#icon(position.mover, value), spaced(value)];
      const properties = { className: "choice", title: words, "aria-label": words, "data-value": value };
      return button(properties, () => this.actions.answer(value), icon(picture), picture && isCrowded ? "" : words);
    });
    return [span("asked", `Choose: ${spaced(chooser.question)}`), ...answers, canCancel && button({}, this.actions.cancel, "Cancel")];
  }
}
