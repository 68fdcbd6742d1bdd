// Colours and cards to look at and to pick from. A colour always comes with its own shape and its name.

import { colorOf, deck, faceOf, ink, sideInPlay, title } from "./deck.js";
import { ask, button, h, region } from "./dom.js";
import { drawCard } from "./drawing.js";
import { capital, t } from "./words.js";

export const shape = (color) => h("svg.shape", { viewBox: "0 0 24 24", "aria-hidden": true }, h("path", { d: colorOf(color).shape }));
export const colorWord = (color) => [shape(color), capital(colorOf(color).title)];
export const sideName = (side) => capital(t("{side} side", { side: side.title }));
export const colorChips = (choose, chosen) =>
  h(".chips", sideInPlay().colors.map((color) => button(colorWord(color), () => choose(color), "ink", { "aria-pressed": color === chosen, ...ink(color) })));

/** The camera's picture of a played card, or its drawing if there is none. */
export function picture(play) {
  if (!play.picture) return drawCard(play.card);
  const onerror = () => image.replaceWith(drawCard(play.card));
  const image = h("img.card", { src: `/api/pictures/${play.picture}`, alt: t("The camera's picture of the {card}", { card: title(play.card) }), onerror });
  return image;
}

function suits(side, choose) {
  const rows = [...side.colors, null].map((color) => [color, side.cards.filter((card) => faceOf(card).color === color)]);
  const across = 1 + Math.max(...rows.map(([, cards]) => cards.length));
  return rows.map(([color, cards]) => h(".suit", { "--across": across },
    h("span.suit-name", { "--letters": (color ? colorOf(color).title : t("Wilds")).length }, color ? colorWord(color) : t("Wilds")),
    cards.map((card) => button(drawCard(card, { sides: [side] }), () => choose(card), "bare"))));
}

/** Every card of one side, one tap each. The other side, if there is one, is a tap away. */
export function cardGrid(choose, first = sideInPlay(), { sides } = deck()) {
  const grid = region(".card-grid");
  const show = (shown) => grid.show(shown.name, () => [
    sides.length > 1 && h(".row.ways", sides.map((side) => button(sideName(side), () => show(side), "", { "aria-pressed": side === shown }))),
    suits(shown, choose),
  ]);
  show(sides.includes(first) ? first : sides.find((side) => side === sideInPlay()) ?? sides[0]);
  return grid;
}

export const pickCard = (heading, { more = () => null, side, from } = {}) => ask(heading, (answer) => [more(answer), cardGrid(answer, side, from)]);
