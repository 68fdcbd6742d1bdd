// The decks, as the page was given them, and the one that is being played with.

import { state } from "./api.js";

const given = document.getElementById("decks");
const { usual, decks, colors, cards } = JSON.parse(given.textContent);
given.remove(); // the page names no card that it does not show

export const deckNamed = (edition) => decks[edition];
export const usualDeck = decks[usual];
export const deck = () => decks[state.setup?.edition] ?? usualDeck;
export const sideInPlay = () => deck().sides.find((side) => side.name === state.side) ?? deck().sides[0];

/** The side that shows a card. A card that this deck lacks is looked for in the others. An old game may hold one that none has. */
export function sideOf(card, from = deck()) {
  const preferred = from === deck() ? [sideInPlay()] : [];
  return [...preferred, ...[from, ...Object.values(decks)].flatMap((one) => one.sides)].find((side) => side.cards.includes(card)) ?? from.sides[0];
}

export const does = (card, effect) => cards[card].effects.includes(effect);
export const isWild = (card) => Boolean(card) && cards[card].wild;

/** What a card shows. A themed deck's extra wild goes by the family's name for it. */
export function faceOf(card) {
  const own = does(card, "SPECIAL") && state.setup?.special.name;
  return own ? { ...cards[card], title: own, mark: own } : cards[card];
}

export const title = (card) => faceOf(card).title;
export const colorOf = (name) => colors[name];

/** The properties by which the style sheet paints something in a colour, or in black if there is none. */
export const ink = (name) => ({ "--ink": colors[name]?.ink ?? "var(--black)", "--on-ink": colors[name]?.on_ink ?? "#fff" });
