// Showing a deck its cards, a batch at a time.

import { call, change, send, state } from "../api.js";
import { colorOf } from "../deck.js";
import { askFor, button, confirmed, field, fileButton, h, leaveFor, link, name, PHOTO, region } from "../dom.js";
import { loaded } from "../load.js";
import { preview } from "../preview.js";
import { batchPanel } from "../teach/batch.js";
import { facesPanel } from "../teach/faces.js";
import { fitsTheGame } from "../teach/offer.js";
import { drawnFace } from "../teach/pictures.js";
import { undoButton } from "../teach/undo.js";
import { capital, t, tn } from "../words.js";

const PATIENCE_MS = 60_000; // a batch takes seconds on an old laptop
const SHOWING_MS = 1000;

export function teach(params) {
  const path = `decks/${encodeURIComponent(params.get("deck"))}`;
  const [live, busy] = [preview(t("What the camera sees")), region("p.notice.busy", { role: "status" })];
  let wish = ""; // a colour or a face to be asked for next
  let isShowing = false;

  async function work(words, where, options) {
    busy.show(words, () => words);
    body.inert = true;
    const answer = await change(where, { patienceMs: PATIENCE_MS, ...options });
    body.inert = false;
    busy.show("", () => null);
    return answer;
  }

  function wishFor(wanted) {
    wish = wanted;
    body.refresh();
    document.getElementById("screen").scrollTop = 0;
  }

  async function tap(what) {
    const answer = await work(what.do === "keep" ? t("Learning…") : "", path, { body: JSON.stringify(what) });
    if (answer && ["keep", "complete"].includes(what.do)) wishFor("");
    return answer;
  }

  const show = (how, photo) => work(t("Looking at the cards…"), `${path}/${how}?ask=${wish}`, { body: photo });
  const groups = (deck) => (choose) => h(".row", Object.keys(deck.groups).map((group) => button(capital(colorOf(group)?.title ?? t("Wilds")), () => choose(group))));

  function request(deck) {
    const { asked } = deck;
    const filming = state.camera.shows;
    return h("section.panel",
      h("h2", tn("Lay out this card", "Lay out these {count} cards, in this order", asked.length)),
      asked.some((face) => deck.show_again.includes(face)) && h("p.notice", deck.why_again),
      h("ol.asked", asked.map((face) => h("li", drawnFace(deck, face)))),
      h("p.hint", asked.length > 1 ? t("In rows, as you read, with a little room between them. One of each is enough.") : t("Face up, with nothing over it.")),
      h(".row.ways", filming && button(t("They are under the camera"), () => show("look"), "primary.big"),
        fileButton(t("Take a photo"), PHOTO, (photo) => show("photo", photo), filming ? "big" : "primary.big"),
        wish && button(t("Not now"), () => wishFor(""))),
      filming && live,
      !deck.extras && h("details", h("summary", deck.faces.length ? t("Show a colour again, or another first") : t("Show other cards first")), groups(deck)(wishFor)));
  }

  function uses(deck, kind) {
    const use = async () => (state.setup.taught === deck.id || (await send({ event: "change", taught: deck.id }))) && leaveFor("");
    const inThisGame = fitsTheGame(deck, state) && params.get("for") !== "start";
    return h(".row", inThisGame && button(t("Play on with it"), use, kind), link(t("New game with it"), `#start?taught=${deck.id}`, inThisGame ? "" : kind));
  }

  function allKnown(deck) {
    return h("section.panel", h("h2", t("I know this deck now")), h("p.hint", t("Clear its cards from the table before you play.")), uses(deck, "primary.big"),
      !deck.extras && h("details", h("summary", t("Show a colour again")), groups(deck)(wishFor)));
  }

  function heading(deck) {
    async function rename() {
      const given = await askFor(t("Rename the deck"), field(t("Name"), { name: "name", value: deck.name, maxlength: 40, required: true, autofocus: true }), [t("Rename")]);
      if (given) await tap({ do: "rename", name: given.name });
    }
    async function remove() {
      const sure = await confirmed(t("Delete this deck?"), t("Its pictures go, and the camera will no longer know it. Games and scores stay."), t("Delete the deck"));
      if (sure && (await change(path, { patienceMs: PATIENCE_MS, body: JSON.stringify({ do: "delete" }) }))) leaveFor("shelf");
    }
    return h(".heading.of-deck", h("h2.deck-name", name(deck.name)), undoButton(deck), button(t("Rename"), rename), button(t("Delete"), remove));
  }

  function page(deck) {
    const wantsCards = deck.asked.length > 0;
    isShowing ||= wantsCards || Boolean(deck.batch); // the last of them lie there until this screen is left
    if (deck.batch) return batchPanel(deck, tap, groups(deck));
    return [
      heading(deck),
      wantsCards ? request(deck) : allKnown(deck),
      facesPanel(deck, tap, wishFor),
      wantsCards && deck.faces.length > 0 && uses(deck, ""),
    ];
  }

  const body = loaded(() => `${path}?ask=${wish}`, page, { version: (now) => [now.shelf, now.batches, now.camera.shows, now.game], patienceMs: PATIENCE_MS });
  // Cards that are laid out to be taught must not be refereed.
  const timer = setInterval(() => isShowing && !document.hidden && call("decks/showing", { method: "POST" }).catch(() => null), SHOWING_MS);
  function leave() {
    clearInterval(timer);
    live.stop();
  }
  return { title: t("Show it your deck"), content: [busy, body], leave };
}
