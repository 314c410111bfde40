
const SLOT = /\ufffc+/g;
const filled = (markup, text) => markup.replace(SLOT, () => text);
// The first layer of every sprite, then the second, so that neighbours join.
const layered = (sprites) =>
  Array.from({ length: Math.max(...sprites.map((each) => each.length)) }, (_, at) => sprites.map((each) => each[at]).join("")).join("");

// The pieces on each cell from the top down, as the keys of their sprites.
function stacksOf(rules, fields) {
  const { board } = rules.game;
  const planes = (places) => places.map((place) => fields[place]);
  const stacks = new Map();
  for (const [owner, place] of board.owners) {
    for (const cell of rules.cellsOf(fields[place])) {
      const at = board.positions[cell];
      const holds = (field) => field !== null && has(fields[field], at);
      const kind = holds(board.faceDown) ? UNKNOWN : Math.max(0, board.kinds.findIndex(holds));
      const below = Array.from({ length: digitsAt(planes(board.buried), at) }, (_, depth) => {
        const code = digitsAt(planes(board.stacks[cell]), depth);
        return `${board.owners[code % board.owners.length][0]}/${Math.floor(code / board.owners.length)}/0`;
      });
      stacks.set(cell, [`${owner}/${kind}/${digitsAt(planes(board.ports), at)}`, ...below]);
    }
  }
  return stacks;
}

function sceneOf(sight) {
  const { rules, fields, position } = sight;
  const { board } = rules.game;
  const numbers = board.numbers.filter(({ name }) => sight.sees(name));
  const winning = position.outcome?.winners ? sight.regions(`winning ${position.outcome.rule}`).flat() : [];
  return {
    stacks: stacksOf(rules, fields),
    numberLabels: numbers.map(({ label }) => label),
    numbers: board.positions.map((at) => numbers.map((each) => digitsAt(each.fields.map((place) => fields[place]), at))),
    tints: board.tints.map(({ name, owner, field }) => (sight.sees(name, owner) ? rules.cellsOf(fields[field]) : [])),
    regions: sight.regions(`regions ${position.mover}`),
    marks: new Map([...rules.cellsOf(fields[board.last]).map((cell) => [cell, "last"]), ...winning.map((cell) => [cell, "winning"])]),
  };
}

// Arranges the sprites that were drawn when the page was made. It has no shape or colour of its own.
class Picture {
  constructor(board) {
    Object.assign(this, { board, sprites: board.sprites, cells: board.sprites.cells });
  }

  #stencil(cell) {
    return this.sprites.stencils[this.cells[cell].stencil];
  }

  #shift(cell) {
    const [[x, y], [left, top]] = [this.cells[cell].at, this.cells[this.cells[cell].stencil].at];
    return [x - left, y - top];
  }

  #on(cell, markup, raised = 0) {
    const [x, y] = this.#shift(cell);
    return markup ? `<g transform="translate(${x.toFixed(1)} ${(y - raised).toFixed(1)})">${markup}</g>` : "";
  }

  // The sides that only one of the cells has.
  #outer(cells) {
    const sides = groupBy(cells.flatMap((cell) => this.cells[cell].sides), (side) => side);
    return [...sides].filter(([, each]) => each.length === 1).map(([side]) => side);
  }

  #lines(sides) {
    return sides.map((side) => this.sprites.sides[side]).join("");
  }

  // The cells' part of the board's rim.
  #rim(cells) {
    const whole = this.sprites.rims.filter(([own]) => own.every((cell) => cells.includes(cell)));
    const rest = cells.filter((cell) => !whole.some(([own]) => own.includes(cell)));
    const rim = new Set(this.#outer([...this.cells.keys()]));
    return this.#lines(this.#outer(rest).filter((side) => rim.has(side))) + whole.map(([, line]) => line).join("");
  }

  below(scene) {
    const regions = scene.regions.map((cells, number) => this.#region(cells, number) + this.sprites.overRegions[number]);
    return regions.join("") + this.#tints(scene, 0);
  }

  #region(cells, number) {
    const [how, stroke] = this.sprites.outlines[number];
    const isOutlined = ["outline", "sides"].includes(how) && cells.every((cell) => this.cells[cell].sides.length);
    const paint = isOutlined
      ? filled(stroke, how === "sides" ? this.#rim(cells) : this.#lines(this.#outer(cells)))
      : cells.map((cell) => this.cells[cell].regions[number]).join("");
    const { places } = this.board;
    let written = [...cells].sort((a, b) => places[a][0] - places[b][0] || places[a][1] - places[b][1]);
    if (cells.length && this.#stencil(cells[0]).texts[number].length === 1) {
      const middle = this.middle(cells);
      written = [least(written, (cell) => [distance(this.cells[cell].at, middle)])];
    }
    const texts = written.map((cell, place) => this.#on(cell, this.#stencil(cell).texts[number][place]));
    return paint + texts.join("");
  }

  #tints(scene, part) {
    const each = (cells, number) => cells.map((cell) => this.#on(cell, this.#stencil(cell).tints[number][part]));
    return scene.tints.flatMap(each).join("");
  }

  above(scene) {
    const captions = this.cells.map((each, cell) => (each.keepsCaption || !scene.stacks.has(cell) ? each.caption : ""));
    const marks = [...groupBy(scene.marks, ([, mark]) => mark).values()].map((alike) =>
      layered(alike.map(([cell, mark]) => this.#mark(cell, mark, scene.stacks.get(cell)?.[0]))),
    );
    const numbers = scene.numbers.map((each, cell) => this.#numbers(cell, each, scene.stacks.has(cell)));
    return [...captions, this.pieces(scene.stacks), this.#tints(scene, 1), ...marks, ...numbers].join("");
  }

  #mark(cell, mark, top) {
    const under = !top ? "" : this.sprites.pieces[top].isWall ? " wall" : " piece";
    return this.#stencil(cell).marks[mark + under].map((layer) => this.#on(cell, layer));
  }

  #numbers(cell, numbers, isOnPiece) {
    if (!numbers.length) return "";
    const text = numbers.some(Boolean) ? numbers.join("/") : "";
    const { onPiece, alone } = this.#stencil(cell).numbers;
    const heaps = alone[text.length];
    return this.#on(cell, filled(isOnPiece ? onPiece[text.length] : (heaps[numbers[0]] ?? heaps.at(-1)), text));
  }

  pieces(stacks) {
    const about = ([, [top]]) => this.sprites.pieces[top];
    const formOf = ([cell, [top]]) => this.#stencil(cell).forms[top];
    const groups = groupBy([...stacks].sort(([a], [b]) => a - b), (each) => `${formOf(each)} ${about(each).look}`);
    const stonesLast = [...groups.values()].sort(([a], [b]) => (formOf(a) === "stone") - (formOf(b) === "stone"));
    const drawn = stonesLast.flatMap((group) => {
      const bodies = groupBy(formOf(group[0]) === "body" ? group : [], ([, [top]]) => top);
      const rims = [...bodies.values()].map((body) => filled(about(body[0]).rim, this.#lines(this.#outer(body.map(([cell]) => cell)))));
      return [layered(group.map(([cell, stack]) => this.#sprite(cell, stack[0], this.#variant(cell, stack, stacks)))), ...rims];
    });
    return [...drawn, ...[...stacks].map(([cell, stack]) => this.#stack(cell, stack))].join("");
  }

  #sprite(cell, piece, variant) {
    const { pieces } = this.#stencil(cell);
    return (pieces[`${piece} ${variant}`] ?? pieces[piece]).map((layer) => this.#on(cell, filled(layer, this.cells[cell].name)));
  }

  #variant(cell, stack, stacks) {
    const { pieces, menOnASpike } = this.sprites;
    if (pieces[stack[0]].isWall) return `joints ${this.cells[cell].ends.map((end) => +(stacks.get(end)?.[0] === stack[0])).join("")}`;
    if (menOnASpike) return `height ${Math.min(stack.length, menOnASpike) - 1}`;
    return unique(stack).length > 1 ? "mixed" : "";
  }

  #stack(cell, stack) {
    if (stack.length < 2) return "";
    const { badges, thicknesses, layers } = this.#stencil(cell).stacks;
    let below = [];
    if (this.sprites.menOnASpike) {
      const men = stack.slice(1, this.sprites.menOnASpike).reverse();
      below = men.flatMap((piece, height) => this.#sprite(cell, piece, `height ${height}`));
    } else if (unique(stack).length > 1) {
      const seen = stack.slice(0, thicknesses.length - 1).reverse();
      below = seen.map((piece, height) => this.#on(cell, layers[piece][seen.length], height * thicknesses[seen.length]));
    }
    return below.join("") + this.#on(cell, badges[stack.length]);
  }

  middle(cells) {
    return [0, 1].map((axis) => cells.reduce((sum, cell) => sum + this.cells[cell].at[axis], 0) / cells.length);
  }

  // The pieces alone, in a picture of their own.
  icon(stacks) {
    const boxes = [...stacks.keys()].map((cell) => {
      const [[left, top, width, height], [x, y]] = [this.#stencil(cell).box, this.#shift(cell)];
      return [left + x, top + y, left + x + width, top + y + height];
    });
    const [left, top, right, bottom] = [Math.min, Math.min, Math.max, Math.max].map((pick, side) => pick(...boxes.map((box) => box[side])));
    const opening = this.sprites.frame.match(/<svg[^>]*>/)[0].replace(/ (viewBox|role|aria-label)="[^"]*"/g, "");
    return `${opening.slice(0, -1)} viewBox="${left} ${top} ${right - left} ${bottom - top}">${this.pieces(stacks)}</svg>`;
  }

  // What a screen reader says about a cell.
  words(scene, cell) {
    const { board, sprites } = this;
    const stack = scene.stacks.get(cell)?.map((piece) => sprites.pieces[piece].words).join(", on ");
    const notes = [
      stack ?? (scene.numberLabels.length ? "" : "empty"),
      ...scene.numberLabels.map((label, number) => `${label} ${scene.numbers[cell][number]}`),
      ...this.cells[cell].notes,
      ...board.regions.filter((_, number) => scene.regions[number].includes(cell)),
      ...board.tints.filter((_, number) => scene.tints[number].includes(cell)).map(({ label }) => label),
      sprites.markWords[scene.marks.get(cell)],
    ];
    return `${board.names[cell]}: ${notes.filter(Boolean).join("; ")}`;
  }
}
