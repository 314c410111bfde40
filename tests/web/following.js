// Enters each move of a game by the page's own input, and reports what the page knows and shows on the way.
async ({ texts, looks }) => {
  const { rules, screen } = app;
  const match = new Match(rules, rules.game.players.map(() => "human"));

  function enter(input, { action, cells, origin, stem, text }) {
    let made;
    if (action.verb === "say") made = input.onlyChoice ? undefined : input.say(stem);
    else {
      input.hold(action.kind ?? action.verb);
      if (origin !== null && input.origin !== origin) input.press(origin, null, true);
      // A piece with a shape lies with its middle nearest to the pointer.
      const at = input.picture.middle(cells);
      input.point(cells[0], at);
      for (let turns = 0; action.kind !== null && turns < 70 && input.preview.stem !== stem; turns++) input.turn();
      made = input.press(cells[0], at, true);
    }
    while (!made && input.chooser) {
      made = input.answer([...input.chooser.answers].find(([, moves]) => moves.some((each) => each.text === text))[0]);
    }
    return made;
  }

  async function pixels(svg) {
    const image = Object.assign(new Image(), { src: `data:image/svg+xml,${encodeURIComponent(svg)}` });
    await image.decode();
    const canvas = new OffscreenCanvas(image.width, image.height).getContext("2d", { willReadFrequently: true });
    canvas.drawImage(image, 0, 0);
    return canvas.getImageData(0, 0, image.width, image.height);
  }

  // Colour values that nothing within a pixel of the other picture comes near. Sprites are placed less exactly than that.
  function strays({ data, width }, other) {
    const around = [-1, 0, 1].flatMap((row) => [-1, 0, 1].map((column) => 4 * (row * width + column)));
    let count = 0;
    for (let at = 0; at < data.length; at++) {
      if (Math.abs(data[at] - other.data[at]) < 40) continue;
      const near = around.map((step) => other.data[at + step] ?? other.data[at]);
      count += data[at] < Math.min(...near) - 40 || data[at] > Math.max(...near) + 40;
    }
    return count;
  }

  async function shown([viewer, expected]) {
    screen.show({ match, viewer, input: null, note: "", problem: "" });
    const read = (parent) =>
      [...parent.querySelectorAll(".fact")].map((fact) => [...fact.querySelectorAll(".name, .value")].map((it) => it.title || it.textContent));
    const facts = [...document.querySelectorAll(".seat"), document.getElementById("shared")].map(read);
    const log = new Sight(match.position, viewer).log.map(({ text, revealed }) => [text, revealed.sort()]);
    if (!expected) return { facts, log };
    const board = document.querySelector("#board > svg");
    const words = Object.fromEntries([...board.querySelectorAll(".rw-cell")].map((it) => [it.dataset.cell, it.getAttribute("aria-label")]));
    const [own, other] = [await pixels(new XMLSerializer().serializeToString(board)), await pixels(expected)];
    return { facts, log, words, differing: own.data.length === other.data.length ? strays(own, other) + strays(other, own) : -1 };
  }

  const steps = [];
  for (const [number, text] of [...texts, null].entries()) {
    const { position } = match;
    const views = [];
    for (const look of looks[number] ?? []) views.push(await shown(look));
    steps.push({
      fields: rules.engine.unpack(position.state).map(String),
      moves: position.moves.map((move) => [move.code, move.text]),
      status: position.isChance ? "" : position.status(true),
      fault: position.fault,
      views,
    });
    // Playwright takes seconds to hand over so many small values.
    if (text === null) return JSON.stringify(steps, (_, value) => value ?? null);
    const move = position.moves.find((each) => each.text === text);
    const made = !move || position.isChance ? move : enter(new MoveInput(position, screen.picture), move);
    if (made?.text !== text) throw new Error(`Move ${number + 1}, ${text}, came out as ${made?.text}`);
    match.play(made);
  }
};
