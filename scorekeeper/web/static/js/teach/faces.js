// What a taught deck has and lacks. A face can be given another name, shown again or removed.

import { ask, button, confirmed, h } from "../dom.js";
import { drawnFace, faceTitle, pickFace, taughtFace } from "./pictures.js";
import { capital, t, tc, tn } from "../words.js";

/** How much of a deck the camera knows, in a few words. */
export function howMuchIsKnown(deck) {
  if (deck.show_again.length) return t("Cards to show again: {count}", { count: deck.show_again.length });
  if (!deck.faces.length) return t("No cards taught yet");
  if (deck.missing.length) return t("Cards missing: {count}", { count: deck.missing.length });
  return deck.given_up.length ? t("Cards that you said it lacks: {count}", { count: deck.given_up.length }) : t("All cards known");
}

async function mend(deck, face, tap, askFor) {
  const action = await ask(capital(faceTitle(face)), (answer) => h(".row.in-question", taughtFace(deck, face), h(".stack",
    deck.faces.includes(face) && button(t("It is another card"), () => answer("swap")),
    button(t("Show it again"), () => answer("again")), button(t("Remove it"), () => answer("remove"), "danger"))));
  if (action === "again") askFor(face);
  const removes = action === "remove" &&
    (await confirmed(t("Remove the {card}?", { card: faceTitle(face) }), t("I will not know this card until you show it to me again."), t("Remove it")));
  if (removes) await tap({ do: "remove", face });
  const other = action === "swap" && (await pickFace(deck, taughtFace(deck, face), face));
  if (other) await tap({ do: "swap", face, other });
}

function wayBack(deck, tap) {
  return deck.given_up.length > 0 && h(".notice.lesson",
    h("span", tn("You said that your deck lacks {count} card.", "You said that your deck lacks {count} cards.", deck.given_up.length)),
    button(t("Our deck has more cards"), () => tap({ do: "incomplete" })));
}

function noOthers(deck, tap) {
  const neverShown = deck.missing.filter((face) => !deck.show_again.includes(face)).length;
  async function giveUp() {
    const counts = { known: deck.faces.length, missing: neverShown };
    const text = t("Different cards that I know: {known}. Never shown to me: {missing}. If one of those turns up in a game, I may take it for another card and count it wrongly.", counts);
    if (await confirmed(t("Does your deck really have no others?"), text, t("It has no others"))) await tap({ do: "complete" });
  }
  return deck.faces.length > 0 && neverShown > 0 && h(".row", button(t("Our deck has no others"), giveUp));
}

export function facesPanel(deck, tap, askFor) {
  const asked = Object.values(deck.groups);
  const rows = [...asked, [...deck.faces, ...deck.show_again].filter((face) => !asked.flat().includes(face))].filter((row) => row.length);
  function tile(face) {
    const card = faceTitle(face);
    const putRight = () => mend(deck, face, tap, askFor);
    if (deck.faces.includes(face)) return button(taughtFace(deck, face), putRight, "bare", { "aria-label": t("Known: {card}", { card }) });
    if (deck.show_again.includes(face)) return button(taughtFace(deck, face), putRight, "bare.badly-cut", { "aria-label": t("To show again: {card}", { card }) });
    return button(drawnFace(deck, face), () => askFor(face), "bare.lacking", { "aria-label": t("Missing: {card}", { card }) });
  }
  const counts = { known: deck.faces.length, missing: deck.missing.length || tc("cards", "none") };
  return h("section.panel",
    h("h2", deck.extras ? t("Known: {known}, and the standard cards. Missing: {missing}.", counts) : t("Known: {known}. Missing: {missing}.", counts)),
    wayBack(deck, tap),
    h("p.hint", t("The pale ones are missing. Tap any card to show it, or to put it right.")),
    rows.map((row) => h(".faces", row.map(tile))),
    noOthers(deck, tap));
}
