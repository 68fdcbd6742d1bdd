// A taught deck's faces, as they were shown and as they are drawn. Its back is one of them.

import { pickCard } from "../cards.js";
import { deckNamed, sideOf, title } from "../deck.js";
import { button, h } from "../dom.js";
import { drawCard } from "../drawing.js";
import { capital, t, tc } from "../words.js";

const BACK = "back";

export const faceTitle = (face) => (face === BACK ? tc("card", "back") : title(face));
export const drawnFace = (deck, face) => (face === BACK ? h("span.card.face-down", capital(faceTitle(BACK))) : drawCard(face, deckNamed(deck.edition)));
export const taughtFace = (deck, face) => h("img.card", { src: `/api/decks/${deck.id}/faces/${face}?${deck.revision}`, alt: "" });

const fan = (cards) => h("span.fan", { "aria-hidden": true }, cards);
export const drawnCover = (cards, edition) => fan(cards.map((card) => drawCard(card, deckNamed(edition))));
export const taughtCover = (deck) => fan(deck.cover.map((face) => taughtFace(deck, face)));

/** Ask which of a deck's faces a picture shows. `others` are more answers, as [label, answer]. */
export function pickFace(deck, picture, near, others = []) {
  const from = deckNamed(deck.edition);
  const answers = from.sides.length === 1 ? [[t("It is the back"), BACK], ...others] : others;
  const more = (answer) => h(".row.in-question", picture, answers.map(([label, value]) => button(label, () => answer(value))));
  return pickCard(t("Which card is this?"), { from, more, side: near && near !== BACK ? sideOf(near, from) : from.sides[0] });
}
