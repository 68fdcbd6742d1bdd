// The family's own decks: choosing one for the game in hand, and beginning to teach another.

import { change, send, state } from "../api.js";
import { button, h, leaveFor, link, name, region } from "../dom.js";
import { loaded } from "../load.js";
import { howMuchIsKnown } from "../teach/faces.js";
import { fitsTheGame } from "../teach/offer.js";
import { drawnCover, taughtCover } from "../teach/pictures.js";
import { undoButton } from "../teach/undo.js";
import { t } from "../words.js";

const PATIENCE_MS = 30_000;

const use = (taught) => async () => (await send({ event: "change", taught })) && leaveFor("");

export function shelf(params) {
  const forAGame = params.get("for") !== "start";
  const place = (deck) => `teach?deck=${deck.id}${forAGame ? "" : "&for=start"}`;
  let edition = params.get("edition") ?? state.setup?.edition;

  function shelved(deck) {
    const inUse = forAGame && state.setup?.taught === deck.id;
    return h("li.panel", taughtCover(deck),
      h(".words", h("h2", name(deck.name)), h("p.hint", inUse && [t("This game's deck."), " "], howMuchIsKnown(deck))),
      forAGame && !inUse && deck.faces.length > 0 && fitsTheGame(deck, state) && button(t("Play on with it"), use(deck.id), "primary"),
      link(t("Open"), `#${place(deck)}`, "", { "aria-label": t("Open {deck}", { deck: deck.name }) }));
  }

  function newDeck(editions) {
    const ways = region(".stack");
    const begin = (extras) => async () => {
      const deck = await change("decks", { body: JSON.stringify({ edition, extras }), patienceMs: PATIENCE_MS });
      if (deck) leaveFor(place(deck));
    };
    function choose(one) {
      edition = one.value;
      ways.show(one.extras, () => [
        h(".row.ways", button(t("Show it every card"), begin(false), "primary.big"), one.extras && button(t("Only an extra card or two"), begin(true), "big")),
        h("p.hint", t("One of each card, a colour at a time. It takes a few minutes, once."), one.extras && [" ", t("If the numbers look like ordinary UNO cards, the extra ones are enough.")]),
      ]);
    }
    const chosen = editions.find((one) => one.value === edition) ?? editions[0];
    choose(chosen);
    return h("section.panel",
      h("fieldset.which", h("legend", t("A new deck. Which game is it?")), h(".decks", editions.map((one) => h("label.choice",
        h("input", { type: "radio", name: "edition", checked: one === chosen, oninput: () => choose(one) }), drawnCover(one.cover, one.value), h("strong", one.title))))),
      ways);
  }

  const page = ({ decks, deleted, editions }) => [
    deleted.map((deck) => h(".notice", h("span", t("{deck} was deleted.", { deck: name(deck.name) })), undoButton(deck))),
    h("ol.stack", decks.map(shelved)),
    forAGame && state.setup?.taught && h(".row", button(t("Play on with standard cards"), use("none"))),
    newDeck(editions),
  ];
  return { title: t("Our decks"), content: loaded(() => "decks", page, { version: (now) => [now.shelf, now.batches, now.game, now.setup?.taught] }) };
}
