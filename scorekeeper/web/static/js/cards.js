// Cards and colours, drawn. A colour always comes with its own shape and its name.

import { ask, button, h } from "./dom.js";

const SHAPES = {
  red: "M12 2 23 21H1z",
  yellow: "M12 1l3.2 7.3 7.8.7-5.9 5.3 1.8 7.7-6.9-4.1-6.9 4.1 1.8-7.7L1 9l7.8-.7z",
  green: "M3 3h18v18H3z",
  blue: "M12 2a10 10 0 1 0 0 20 10 10 0 0 0 0-20z",
};
export const COLORS = Object.keys(SHAPES);
const TITLES = {
  skip: "Skip", reverse: "Reverse", draw2: "Draw Two", wild: "Wild", "wild-draw4": "Wild Draw Four",
  "wild-shuffle": "Shuffle Hands", "wild-swap": "Swap Hands", "wild-custom": "blank Wild",
  "wild-downpour1": "Downpour 1", "wild-downpour2": "Downpour 2",
};
const MARKS = {
  draw2: "+2", "wild-draw4": "+4", "wild-shuffle": "Shuffle", "wild-swap": "Swap", "wild-custom": "Blank",
  "wild-downpour1": "Rain 1", "wild-downpour2": "Rain 2", wild: "Wild",
};

function parts(card) {
  const [color, symbol] = card.split("-");
  return COLORS.includes(color) ? [color, symbol] : [null, card];
}

export function title(card) {
  const [color, symbol] = parts(card);
  return [color, TITLES[symbol] ?? symbol].filter(Boolean).join(" ");
}

export const isWild = (card) => card?.startsWith("wild");
export const capital = (text) => text[0].toUpperCase() + text.slice(1);

export const shape = (color) => h("svg.shape", { viewBox: "0 0 24 24", "aria-hidden": true }, h("path", { d: SHAPES[color] }));
export const colorWord = (color) => [shape(color), capital(color)];
export const colorChips = (choose, chosen) =>
  h(".chips", COLORS.map((color) => button(colorWord(color), () => choose(color), `ink.${color}`, { "aria-pressed": color === chosen })));

function sign(symbol) {
  if (symbol === "skip") return h("path.line", { d: "M28 33a11 11 0 1 0 0 22 11 11 0 0 0 0-22zM20.5 51.5l15-15" });
  if (symbol === "reverse") {
    return [-55, 125].map((angle) => h("path.sign", { d: "M-4-1.5q0-6.5 6-6.5h8v-4l10 7.5-10 7.5v-4.5z", transform: `translate(28 44) rotate(${angle})` }));
  }
  const text = MARKS[symbol] ?? symbol;
  const size = [0, 38, 27][text.length] ?? 52 / text.length + 4;
  return [
    h("text.sign", { x: 28, y: 44 + size * 0.35, "font-size": size }, text),
    "69".includes(text) && h("rect.sign", { x: 19, y: 60, width: 18, height: 3 }),
  ];
}

function quarters() {
  const wedges = ["M28 44V9a20 35 0 0 1 20 35z", "M28 44h20a20 35 0 0 1-20 35z", "M28 44v35A20 35 0 0 1 8 44z", "M28 44H8A20 35 0 0 1 28 9z"];
  return wedges.map((d, i) => h(`path.face.${COLORS[i]}`, { d }));
}

export function drawCard(card) {
  const [color, symbol] = parts(card);
  const corner = color && h("path.corner", { d: SHAPES[color], transform: "translate(6.5 6.5) scale(.42)" });
  return h(`svg.card.${color ?? "black"}`, { viewBox: "0 0 56 88", role: "img", "aria-label": title(card) },
    h("rect.paper", { width: 56, height: 88, rx: 6 }),
    h("rect.face", { x: 3, y: 3, width: 50, height: 82, rx: 4 }),
    h("g", { transform: "rotate(24 28 44)" }, color ? h("ellipse.paper", { cx: 28, cy: 44, rx: 20, ry: 35 }) : quarters()),
    sign(symbol), corner, corner && h("g", { transform: "rotate(180 28 44)" }, corner.cloneNode()));
}

/** The camera's picture of a played card, or its drawing if there is none. */
export function picture(play) {
  if (!play.picture) return drawCard(play.card);
  const onerror = () => image.replaceWith(drawCard(play.card));
  const image = h("img.card", { src: `/api/pictures/${play.picture}`, alt: `The camera's picture of the ${title(play.card)}`, onerror });
  return image;
}

/** Every card, one tap each. */
export function cardGrid(cards, choose) {
  return h(".card-grid", [...COLORS, null].map((color) =>
    h(".suit",
      h("span.suit-name", color ? colorWord(color) : "Wilds"),
      cards.filter((card) => parts(card)[0] === color).map((card) => button(drawCard(card), () => choose(card), "bare")))));
}

export const pickCard = (heading, state, more = () => null) =>
  ask(heading, (answer) => [more(answer), cardGrid(Object.keys(state.points), answer)]);
