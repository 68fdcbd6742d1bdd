// What a taught deck has and lacks. A face can be given another name, shown again or removed.

import { ask, button, h } from "../dom.js";
import { drawnFace, faceTitle, pickFace, taughtFace } from "./pictures.js";
import { capital, t, tc } from "../words.js";

async function mend(deck, face, tap, askFor) {
  const action = await ask(capital(faceTitle(face)), (answer) => h(".row.in-question", taughtFace(deck, face), h(".stack",
    button(t("It is another card"), () => answer("swap")), button(t("Show it again"), () => answer("again")), button(t("Remove it"), () => answer("remove"), "danger"))));
  if (action === "again") askFor(face);
  if (action === "remove") await tap({ do: "remove", face });
  const other = action === "swap" && (await pickFace(deck, taughtFace(deck, face), face));
  if (other) await tap({ do: "swap", face, other });
}

export function facesPanel(deck, tap, askFor) {
  const asked = Object.values(deck.groups);
  const rows = [...asked, deck.faces.filter((face) => !asked.flat().includes(face))].filter((row) => row.length);
  const tile = (face) => (deck.faces.includes(face)
    ? button(taughtFace(deck, face), () => mend(deck, face, tap, askFor), "bare", { "aria-label": t("Known: {card}", { card: faceTitle(face) }) })
    : button(drawnFace(deck, face), () => askFor(face), "bare.lacking", { "aria-label": t("Missing: {card}", { card: faceTitle(face) }) }));
  const counts = { known: deck.faces.length, missing: deck.missing.length || tc("cards", "none") };
  return h("section.panel",
    h("h2", deck.extras ? t("Known: {known}, and the standard cards. Missing: {missing}.", counts) : t("Known: {known}. Missing: {missing}.", counts)),
    h("p.hint", t("The pale ones are missing. Tap any card to show it, or to put it right.")),
    rows.map((row) => h(".faces", row.map(tile))),
    deck.faces.length > 0 && deck.missing.length > 0 && h(".row", button(t("Our deck has no others"), () => tap({ do: "complete" }))));
}
