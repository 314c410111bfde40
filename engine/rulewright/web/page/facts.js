
// What is shown beside the board: scores, stocks, variables, decks and dice.

function fractionText(top, bottom = 1n) {
  if (top % bottom === 0n) return String(top / bottom);
  return 10n ** 18n % bottom === 0n ? String(Number(top) / Number(bottom)) : `${top}/${bottom}`;
}

function fact(label, values, picture = "", layout = "") {
  const shown = [values].flat().map((value) => span("value", value));
  return element("div", { className: `fact ${layout}`, title: label }, icon(picture), span("name", label), ...shown);
}

// Of a seat, or with null of all players together. Stocks of the kinds in `elsewhere` are left out.
function factsOf(rules, state, seat, elsewhere = []) {
  const { holdings, board } = rules.game;
  const fields = rules.engine.unpack(state);
  const held = seat === null ? holdings.shared : holdings.players[seat];
  const icons = new Map(Object.entries(holdings.icons[seat ?? Number(state[rules.constants.MOVER])]));
  const stocks = held.filter(({ type }) => type === "STOCK").map((each) => fields[each.fields[0]]);
  const isASet = stocks.length > holdings.mostNamed && stocks.every((count) => count <= 1n);
  const several = (label, names) => (names.length ? fact(label, names, "", "cells") : fact(label, "none"));
  return held.map(({ type, name, label, fields: places }) => {
    const parts = places.map((place) => fields[place]);
    switch (type) {
      case "SCORE": {
        const score = rules.engine.query("score", state)?.[seat];
        return score !== undefined && fact(label, String(Number(score.toFixed(3))));
      }
      case "STOCK":
        if (elsewhere.includes(name) || (isASet && !parts[0])) return null;
        return fact(label, String(parts[0]), icons.get(name), isASet ? "picture" : "");
      case "DECK":
        return fact(`cards in ${label}`, String(parts.reduce((sum, part) => sum + countOf(part), 0)));
      case "NUMBER":
        return fact(label, fractionText(...parts));
      case "DIRECTIONS":
        return several(label, holdings.directions.filter((_, at) => parts[at]));
      case "CELL":
      case "REGION": {
        const names = rules.cellsOf(parts[0]).map((cell) => board.names[cell]);
        return several(label, names.sort((a, b) => a.length - b.length || (a < b ? -1 : 1)));
      }
      default: {
        const [value, text] = holdings.values[type][parts[0]];
        return fact(label, text, icons.get(value), icons.has(value) ? "pictured" : "");
      }
    }
  });
}

function stockOf(rules, state, seat, name) {
  const { players, shared } = rules.game.holdings;
  const stock = [...players[seat], ...shared].find((each) => each.type === "STOCK" && each.name === name);
  return stock && `×${rules.engine.unpack(state)[stock.fields[0]]}`;
}

// The last roll, or the last card unless a variable shows it.
function chanceFact(rules, state, { action, outcome }) {
  if (action.cards) {
    const { players, shared, values } = rules.game.holdings;
    const fields = rules.engine.unpack(state);
    const cards = [...players.flat(), ...shared].filter(({ type }) => type === "CARD");
    const onShow = cards.map((each) => values.CARD[fields[each.fields[0]]][0]);
    return onShow.includes(action.cards[outcome]) ? null : fact("last card", action.cards[outcome]);
  }
  const sides = action.faces.length;
  const faces = Array.from({ length: action.dice }, (_, die) => action.faces[Math.floor(outcome / sides ** die) % sides]).reverse();
  const dice = faces.map((face) => icon(action.pictures[face]));
  return element("div", { className: "fact die" }, ...dice, span("name", "last roll"), span("value", faces.join(" ")));
}
