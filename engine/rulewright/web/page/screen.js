
const MOVES_RECALLED = 6;

// Shows a match, and reports what people do to the `actions`.
class Screen {
  #cells = [];
  listed = [];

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

  show({ match, viewer, input, handover, note, problem }) {
    const { position } = match;
    const { players, secrets, kinds } = this.game;
    const sight = new Sight(position, viewer);
    const { log } = sight;
    const isAutomatic = position.moves.length > 0 && !match.isForAPerson() && !problem;
    const isThinking = isAutomatic && match.seats[position.mover] !== PERSON && (secrets || position.moves.length > 1);
    const automatic = position.isChance ? "Chance moves" : isThinking && `${players[position.mover]} is thinking`;
    $("status").textContent = (isAutomatic && automatic) || position.status(sight.seesMoves);
    $("note").textContent = problem || position.fault || note || this.#lately(log, viewer);
    $("note").classList.toggle("fault", Boolean(problem || position.fault));
    document.body.dataset.waits = isAutomatic ? "machine" : match.isForAPerson() ? "person" : "nobody";
    this.#showSeats(match, sight);
    const seated = Number.isInteger(viewer) ? viewer : match.seats.indexOf(PERSON);
    const holder = input || seated < 0 ? position.mover : seated;
    const tools = this.#tools(input);
    const isInTray = ({ type, name }) => type === "STOCK" && tools.some((tool) => kinds[tool]?.name === name);
    const lastChance = log.findLast((each) => each.isChance)?.move;
    refill($("shared"), [lastChance && chanceFact(sight, lastChance), ...factsOf(sight, null, (held) => !isInTray(held))]);
    const isSecret = ({ type, name }) =>
      type !== "STOCK" && sight.sees(name, viewer) && secrets.needs[`held ${name} ${viewer}`]?.some((needs) => needs?.length !== 0);
    refill($("own"), secrets && Number.isInteger(viewer) ? factsOf(sight, viewer, isSecret) : []);
    refill($("handover"), handover ? this.#handover(match) : []);
    refill($("tray"), position.moves.length && !handover ? this.#tray(sight, input, tools, holder) : []);
    refill($("question"), input?.chooser ? this.#question(input) : []);
    this.#showMoves(log);
    $("undo").disabled = !match.earlier;
    $("redo").disabled = !match.canRedo;
    $("ended").hidden = !position.isOver;
    $("unveil").hidden = !sight.secrets;
    $("modes").hidden = match.hasPersonMoved || match.seats.length < 2 || position.isOver;
    $("alone").setAttribute("aria-pressed", match.seats.includes(PERSON) && match.seats.some((seat) => seat !== PERSON));
    $("together").setAttribute("aria-pressed", match.seats.every((seat) => seat === PERSON));
    if (this.picture) this.#showBoard(sceneOf(sight), input);
  }

  #showSeats({ position, seats }, sight) {
    const { outcome } = position;
    this.seats.forEach(({ who, badge, facts }, seat) => {
      who.value = seats[seat];
      const going = position.isOut(seat) ? "dropped out" : position.mover === seat ? "to move" : "";
      badge.textContent = !outcome ? going : outcome.winners?.seats.includes(seat) ? "winner" : "";
      const partners = this.game.sides.find((side) => side.seats.includes(seat)).seats.filter((each) => each !== seat);
      refill(facts, [
        partners.length && fact("plays with", listing(partners.map((each) => this.game.players[each]))),
        outcome?.payoffs && fact("payoff", decimalText(outcome.payoffs[seat])),
        ...factsOf(sight, seat),
      ]);
    });
  }

  #handover({ position, seats }) {
    const player = this.game.players[position.mover];
    const isAlone = seats.filter((seat) => seat === PERSON).length === 1;
    return [
      span("asked", isAlone ? "Your secrets show once you press this." : `Hand the screen to ${player}, or send a link.`),
      button({ className: "main" }, this.actions.takeScreen, `I am ${player}`),
    ];
  }

  // The last player's moves, which whoever opens a link has not seen, and all that was revealed since the viewer's own.
  #lately(log, viewer) {
    const moves = log.filter((each) => !each.isChance);
    const last = moves.slice(moves.findLastIndex((each) => each.mover !== moves.at(-1).mover) + 1);
    const texts = last.slice(-MOVES_RECALLED).map((each) => each.text);
    const played = last.length && `${this.game.players[last[0].mover]} played ${last.length > MOVES_RECALLED ? "… " : ""}${texts.join(", ")}`;
    const own = log.findLastIndex((each) => !each.isChance && (each.mover === viewer || !Number.isInteger(viewer)));
    const revealed = log.slice(Math.max(own, 0)).flatMap((each) => each.revealed);
    return [played, revealed.length && `Shown: ${revealed.join("; ")}`].filter(Boolean).join(". ");
  }

  #showMoves(log) {
    const rows = log.map(({ isChance, mover, text, revealed }) => [isChance ? "" : this.game.emblems[mover], text + revealed.map((line) => ` (${line})`).join("")]);
    const list = $("moves");
    const kept = [...rows, []].findIndex((row, at) => !this.listed[at]?.every((part, place) => part === row[place]));
    while (list.children.length > kept) list.lastChild.remove();
    list.append(...rows.slice(kept).map(([emblem, text]) => element("li", {}, icon(emblem), text)));
    if (kept < rows.length) list.scrollTop = list.scrollHeight;
    this.listed = rows;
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

  #tools(input) {
    const usable = input?.tools ?? [];
    const tools = [...this.game.placed, ...Object.keys(VERBS).filter((verb) => usable.includes(verb) && usable.length > 1)];
    return tools.length > 1 || this.game.turns ? tools : [];
  }

  #tray(sight, input, tools, holder) {
    const { actions, game } = this;
    const isCrowded = tools.length > game.holdings.mostNamed;
    const choices = tools.map((tool) => {
      const name = game.kinds[tool]?.name ?? VERBS[tool];
      const [isHeld, stock] = [input?.tool === tool, stockOf(sight, holder, name)];
      const picture = isHeld && input.canTurn ? this.picture.icon(this.#placed(input.held, holder)) : iconOf(this.game, holder, name);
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
      const [picture, words] = [iconOf(this.game, position.mover, value), spaced(value)];
      const properties = { className: "choice", title: words, "aria-label": words, "data-value": value };
      return button(properties, () => this.actions.answer(value), icon(picture), picture && isCrowded ? "" : words);
    });
    return [span("asked", `Choose: ${spaced(chooser.question)}`), ...answers, canCancel && button({}, this.actions.cancel, "Cancel")];
  }
}
