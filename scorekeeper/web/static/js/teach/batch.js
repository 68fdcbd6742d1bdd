// Cards that have just been shown, each beside the name suggested for it. One tap keeps them all.

import { button, h } from "../dom.js";
import { drawnFace, faceTitle, pickFace } from "./pictures.js";
import { capital, cardCount, t, tn } from "../words.js";

const LEFT_OUT = "none";

function tile(deck, card, tap) {
  const crop = () => h("img.card", { src: `/api/decks/${deck.id}/batches/${deck.batch.id}/${card.number}`, alt: "" });
  async function rename() {
    const face = await pickFace(deck, crop(), card.face ?? deck.batch.asked[0], [[t("Leave it out"), LEFT_OUT]]);
    if (face) await tap({ do: "name", number: card.number, face });
  }
  const called = card.face ? capital(faceTitle(card.face)) : t("Left out");
  const note = card.new ? card.fault && `${capital(card.fault)}.` : card.face && t("I have this one.");
  return h("li", button([
    h("span.beside", { "aria-hidden": true }, crop(), card.face ? drawnFace(deck, card.face) : h("span.card.face-down", "?")),
    h("span", called), note && h("small", note),
  ], rename, !card.new ? "known" : card.fault ? "faulty" : ""));
}

function advice({ cards, asked, refused }) {
  const fresh = cards.filter((card) => card.new).length;
  if (refused) return t("The others are kept. Tap a card to name it otherwise, or go on and show these again.");
  const miscounted = fresh > 0 && fresh < asked.length && [t("I asked for {asked} and found {fresh} new, so look closely.", { asked: asked.length, fresh }), " "];
  return [miscounted, t("Tap a wrong one to put it right, and those after it follow.")];
}

/** `send` takes a tap on the deck, and `groups` draws a button for each colour. */
export function batchPanel(deck, send, groups) {
  const { id, cards, refused } = deck.batch;
  const tap = (what) => send({ ...what, batch: id });
  const good = cards.filter((card) => card.new && !card.fault).length;
  const discard = button(refused ? t("Go on") : t("Show them again"), () => tap({ do: "discard" }), good ? "" : "primary.big");
  return [
    h("section.panel",
      h("h2", refused ? tn("{count} card could not be learned", "{count} cards could not be learned", cards.length) : good ? t("Are these names right?") : t("There is nothing to learn here")),
      h("p.hint", advice(deck.batch)),
      h("ol.shown", cards.map((card) => tile(deck, card, tap))),
      !refused && cards.length > 1 && h("details", h("summary", t("They are all wrong")), h(".stack",
        h(".row", button(t("They lie the other way round"), () => tap({ do: "turn" }))),
        h("p.hint", t("Or they lie in order, and are:")), groups((ask) => tap({ do: "in-order", ask }))))),
    h(".bottom", discard, good > 0 && button(t("Yes, learn {cards}", { cards: cardCount(good) }), () => tap({ do: "keep" }), "primary.big")),
  ];
}
