// Cards that have just been shown, each beside the name suggested for it. One tap keeps them all, unless something looks wrong or would be replaced.

import { ask, button, confirmed, h } from "../dom.js";
import { drawnFace, faceTitle, pickFace, taughtFace } from "./pictures.js";
import { capital, cardCount, listed, t, tn } from "../words.js";

const LEFT_OUT = "none";

const titles = (faces) => listed(faces.map(faceTitle));
const hasTooMany = ({ found, asked, refused }) => !refused && found > asked.length;
const sharedNames = ({ cards }) => [...new Set(cards.filter((card) => card.shares_name).map((card) => card.face))];

function noteOn(card) {
  if (!card.new) return card.face && t("I have this one.");
  if (card.fault) return `${capital(card.fault)}.`;
  if (card.shares_name) return t("Another card has this name too.");
  return card.was && t("It was learned as the {card}.", { card: faceTitle(card.was) });
}

function tile(deck, card, tap) {
  const { batch } = deck;
  const crop = () => h("img.card", { src: `/api/decks/${deck.id}/batches/${batch.id}/${card.number}`, alt: "" });
  const call = (face) => tap({ do: "name", number: card.number, face });
  async function rename() {
    const face = await pickFace(deck, crop(), card.face ?? batch.asked[0], [[t("Leave it out"), LEFT_OUT]]);
    if (face) await call(face);
  }
  const called = card.face ? capital(faceTitle(card.face)) : t("Left out");
  const note = noteOn(card);
  const isSuspect = card.shares_name || (card.new && card.fault);
  return h("li", button([
    h("span.beside", { "aria-hidden": true }, crop(), card.face ? drawnFace(deck, card.face) : h("span.card.face-down", "?")),
    h("span", called), note && h("small", note),
  ], rename, isSuspect ? "faulty" : card.new ? "" : "known"),
  hasTooMany(batch) && card.new && button(t("Leave it out"), () => call(LEFT_OUT), "leave-out", { "aria-label": t("Leave out the {card}", { card: faceTitle(card.face) }) }));
}

/** What makes the names doubtful, as sentences. */
function warnings(batch) {
  const shared = sharedNames(batch);
  return [
    hasTooMany(batch) && t("I asked for {cards} and found {found}. Find the first picture that does not match its name, and leave it out if it does not belong.", { cards: cardCount(batch.asked.length), found: batch.found }),
    shared.length > 0 && t("More than one card has the same name: {cards}. I would take them all for that card.", { cards: titles(shared) }),
  ].filter(Boolean);
}

function advice({ cards, asked, refused }) {
  const fresh = cards.filter((card) => card.new).length;
  if (refused) return t("The others are kept. Tap a card to name it otherwise, or go on and show these again.");
  const miscounted = fresh > 0 && fresh < asked.length && [t("I asked for {asked} and found {fresh} new, so look closely.", { asked: asked.length, fresh }), " "];
  return [miscounted, t("Tap a wrong one to put it right, and those after it follow.")];
}

/** Ask before learning cards whose names are doubtful, or that take the place of others. */
function mayKeep(deck, forgets) {
  const { replaces } = deck.batch;
  const doubts = warnings(deck.batch);
  const isPlain = !doubts.length && !replaces.length && !forgets.length;
  return isPlain || ask(doubts.length ? t("Learn them all the same?") : t("Replace what I learned?"), (answer) => [
    doubts.map((doubt) => h("p", doubt)),
    replaces.length > 0 && h("p", tn("This replaces my picture of {count} card.", "This replaces my pictures of {count} cards.", replaces.length)),
    forgets.length > 0 && [
      h("p", t("I no longer trust these pictures, and will ask again for: {cards}.", { cards: titles(forgets) })),
      h(".row.in-question", forgets.map((face) => taughtFace(deck, face))),
    ],
    button(doubts.length ? t("Learn them") : t("Replace"), () => answer(true), doubts.length ? "danger" : "primary"),
  ], { leave: t("Look again") });
}

function heading({ cards, refused }, good) {
  if (refused) return tn("{count} card could not be learned", "{count} cards could not be learned", cards.length);
  if (good) return t("Are these names right?");
  return cards.every((card) => card.face && !card.new) ? t("I know these cards by these names") : t("There is nothing to learn here");
}

/** `send` takes a tap on the deck, and `groups` draws a button for each colour. */
export function batchPanel(deck, send, groups) {
  const { batch } = deck;
  const { id, cards, refused, forgets, duplicates } = batch;
  const tap = (what) => send({ ...what, batch: id });
  const good = cards.filter((card) => card.new && !card.fault).length;
  const doubts = refused ? [] : warnings(batch);
  const keep = async () => (await mayKeep(deck, forgets)) && tap({ do: "keep" });
  const overrule = async () => (await mayKeep(deck, [...new Set([...forgets, ...duplicates])])) && tap({ do: "keep", overrule: true });
  async function discard() {
    const sure = !good || (await confirmed(t("Drop these cards?"), t("They have not been learned yet."), t("Drop them")));
    if (sure) await tap({ do: "discard" });
  }
  return [
    h("section.panel",
      h("h2", heading(batch, good)),
      doubts.map((doubt) => h("p.notice.name-warning", { role: "alert" }, doubt)),
      h("p.hint", advice(batch)),
      h("ol.shown", cards.map((card) => tile(deck, card, tap))),
      duplicates.length > 0 && h(".row", button(t("These names are right, and the old ones are wrong"), overrule)),
      !refused && cards.length > 1 && h("details", { open: !good }, h("summary", t("They are all wrong")), h(".stack",
        h(".row", button(t("They lie the other way round"), () => tap({ do: "turn" }))),
        h("p.hint", t("Or they lie in order, and are:")), groups((group) => tap({ do: "in-order", ask: group }))))),
    h(".bottom",
      button(refused ? t("Go on") : t("Show them again"), discard, good ? "" : "primary.big"),
      good > 0 && button(t("Yes, learn {cards}", { cards: cardCount(good) }), keep, doubts.length ? "" : "primary.big")),
  ];
}
