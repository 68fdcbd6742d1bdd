// Showing a deck its cards, a batch at a time.

import { plural } from "../actions.js";
import { call, change, send, state } from "../api.js";
import { capital } from "../cards.js";
import { askFor, button, confirmed, field, fileButton, h, leaveFor, link, name, PHOTO, region } from "../dom.js";
import { loaded } from "../load.js";
import { preview } from "../preview.js";
import { batchPanel } from "../teach/batch.js";
import { facesPanel } from "../teach/faces.js";
import { fitsTheGame } from "../teach/offer.js";
import { drawnFace } from "../teach/pictures.js";

const PATIENCE_MS = 60_000; // a batch takes seconds on an old laptop
const SHOWING_MS = 1000;

export function teach(params) {
  const path = `decks/${encodeURIComponent(params.get("deck"))}`;
  const [live, busy] = [preview("What the camera sees"), region("p.notice.busy", { role: "status" })];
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
    const answer = await work(what.do === "keep" ? "Learning…" : "", path, { body: JSON.stringify(what) });
    if (answer && what.do === "keep") wishFor("");
    return answer;
  }

  const show = (how, photo) => work("Looking at the cards…", `${path}/${how}?ask=${wish}`, { body: photo });
  const groups = (deck) => (choose) => h(".row", Object.keys(deck.groups).map((group) => button(capital(group), () => choose(group))));

  function request(deck) {
    const { asked } = deck;
    const filming = state.camera.shows;
    return h("section.panel",
      h("h2", asked.length > 1 ? `Lay out these ${plural(asked.length)}, in this order` : "Lay out this card"),
      h("ol.asked", asked.map((face) => h("li", drawnFace(deck, face)))),
      h("p.hint", asked.length > 1 ? "In rows, as you read, with a little room between them. One of each is enough." : "Face up, with nothing over it."),
      h(".row.ways", filming && button("They are under the camera", () => show("look"), "primary.big"),
        fileButton("Take a photo", PHOTO, (photo) => show("photo", photo), filming ? "big" : "primary.big")),
      filming && live,
      !deck.extras && h("details", h("summary", "Show other cards first"), groups(deck)(wishFor)));
  }

  function uses(deck, kind) {
    const use = async () => (state.setup.taught === deck.id || (await send({ event: "change", taught: deck.id }))) && leaveFor("");
    const inThisGame = fitsTheGame(deck, state) && params.get("for") !== "start";
    return h(".row", inThisGame && button("Play on with it", use, kind), link("New game with it", `#start?taught=${deck.id}`, inThisGame ? "" : kind));
  }

  function heading(deck) {
    async function rename() {
      const given = await askFor("Rename the deck", field("Name", { name: "name", value: deck.name, maxlength: 40, required: true, autofocus: true }), ["Rename"]);
      if (given) await tap({ do: "rename", name: given.name });
    }
    async function remove() {
      const sure = await confirmed("Delete this deck?", "Its pictures go, and the camera will no longer know it. Games and scores stay.", "Delete the deck");
      if (sure && (await change(path, { patienceMs: PATIENCE_MS, body: JSON.stringify({ do: "delete" }) }))) leaveFor("shelf");
    }
    return h(".heading", h("h2.deck-name", name(deck.name)), button("Rename", rename), button("Delete", remove));
  }

  function page(deck) {
    const wantsCards = deck.asked.length > 0;
    isShowing ||= wantsCards || Boolean(deck.batch); // the last of them lie there until this screen is left
    if (deck.batch) return batchPanel(deck, tap, groups(deck));
    return [
      heading(deck),
      wantsCards ? request(deck) : h("section.panel", h("h2", "I know this deck now"), h("p.hint", "Clear its cards from the table before you play."), uses(deck, "primary.big")),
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
  return { title: "Show it your deck", content: [busy, body], leave };
}
