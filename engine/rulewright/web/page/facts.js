
// What is shown beside the board: scores, stocks, variables, hands, decks and dice.

function fractionText(top, bottom = 1n) {
  if (top % bottom === 0n) return String(top / bottom);
  return 10n ** 18n % bottom === 0n ? String(Number(top) / Number(bottom)) : `${top}/${bottom}`;
}

const decimalText = (number) => String(Number(number.toFixed(3)));

// The words for what a stock, a variable or a deck holds in these fields.
function textsOf(rules, { type, name, fields: places }, fields) {
  const { holdings, board, engine } = rules.game;
  const parts = places.map((place) => fields[place]);
  switch (type) {
    case "STOCK":
    case "NUMBER":
      return [fractionText(...parts)];
    case "DECK":
    case "PILE":
      return holdings.decks[name].filter(([at]) => has(parts[Math.floor(at / engine.width)], at % engine.width)).map(([, card]) => card);
    case "DIRECTIONS":
      return holdings.directions.filter((_, at) => parts[at]);
    case "CELL":
    case "REGION":
      return rules.cellsOf(parts[0]).map((cell) => board.names[cell]);
    default:
      return [holdings.values[type][parts[0]].name];
  }
}

// A value is a text, or an element.
function fact(label, values, picture = "", layout = "") {
  const shown = [values].flat().map((value) => (typeof value === "string" ? span("value", value) : value));
  return element("div", { className: `fact ${layout}`, title: label }, icon(picture), span("name", label), ...shown);
}

function card(words, picture) {
  return element("span", { className: "value", title: words }, icon(picture), span(picture ? "unprinted" : "", words));
}

function iconOf(game, seat, name) {
  const icons = game.holdings.icons[seat];
  return Object.hasOwn(icons, name) ? icons[name] : "";
}

// Of a seat, or with null of all players together.
function factsOf(sight, seat, isWanted = () => true) {
  const { rules, fields } = sight;
  const { holdings } = rules.game;
  const all = (seat === null ? holdings.shared : holdings.players[seat]).filter((held) => held.label);
  const pictureOf = (name) => iconOf(rules.game, seat ?? sight.position.mover, name);
  const stocks = all.filter(({ type }) => type === "STOCK").map((each) => fields[each.fields[0]]);
  const isASet = stocks.length > holdings.mostNamed && stocks.every((count) => count <= 1n);
  const backs = (label, count) => fact(label, Array.from({ length: count }, () => card("unseen", holdings.back)), "", "pile");

  function pile(label, cards, isSeen) {
    const sorts = groupBy(cards, spaced);
    if (!cards.length) return fact(label, "none");
    if (!isSeen) return cards.length > holdings.mostBacks ? fact(label, `${cards.length} unseen`) : backs(label, cards.length);
    if (cards.length <= Math.max(holdings.mostBacks, 2 * sorts.size)) {
      return fact(label, cards.map((each) => card(spaced(each), pictureOf(each))), "", "pile");
    }
    return fact(label, [...sorts].map(([name, copies]) => `${name} ×${copies.length}`).join(", "));
  }

  return all.filter(isWanted).map((held) => {
    const { type, name, label, owner } = held;
    if (type === "SCORE") {
      const score = rules.engine.query("score", sight.state)?.[seat];
      return score !== undefined && sight.knows(`score ${seat}`) && fact(label, decimalText(score));
    }
    const [texts, isSeen] = [textsOf(rules, held, fields), sight.sees(name, owner)];
    if (type === "DECK") return fact(`cards in ${label}`, String(texts.length));
    if (type === "PILE") return pile(label, texts, isSeen);
    if (type === "STOCK") return isSeen && !(isASet && texts[0] === "0") && fact(label, texts, pictureOf(name), isASet ? "picture" : "");
    if (!isSeen) return backs(label, 1);
    if (type === "NUMBER") return fact(label, texts);
    if (type in holdings.values) {
      const picture = pictureOf(texts[0]);
      return fact(label, holdings.values[type][fields[held.fields[0]]].shown, picture, picture && "pictured");
    }
    return texts.length ? fact(label, texts.sort((a, b) => a.length - b.length || (a < b ? -1 : 1)), "", "cells") : fact(label, "none");
  });
}

function stockOf(sight, seat, name) {
  const { players, shared } = sight.rules.game.holdings;
  const stock = [...players[seat], ...shared].find((each) => each.type === "STOCK" && each.name === name && each.label);
  return stock && sight.sees(name, stock.owner) && `×${sight.fields[stock.fields[0]]}`;
}

// The last roll, or the last card unless it is on show elsewhere.
function chanceFact(sight, { action, outcome }) {
  if (action.cards) {
    const { players, shared } = sight.rules.game.holdings;
    const holders = [...players.flat(), ...shared].filter(({ type, label }) => label && ["CARD", "PILE"].includes(type));
    const onShow = holders.flatMap((held) => (sight.sees(held.name, held.owner) ? textsOf(sight.rules, held, sight.fields) : []));
    return onShow.includes(action.cards[outcome]) ? null : fact("last card", action.cards[outcome]);
  }
  const sides = action.faces.length;
  const faces = Array.from({ length: action.dice }, (_, die) => action.faces[Math.floor(outcome / sides ** die) % sides]).reverse();
  const dice = faces.map((face) => icon(action.pictures[face]));
  return element("div", { className: "fact die" }, ...dice, span("name", "last roll"), span("value", faces.join(" ")));
}
