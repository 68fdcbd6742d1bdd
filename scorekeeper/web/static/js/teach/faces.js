// What a taught deck has and lacks. A face can be given another name, shown again or removed.

import { capital } from "../cards.js";
import { ask, button, h } from "../dom.js";
import { drawnFace, faceTitle, pickFace, taughtFace } from "./pictures.js";

async function mend(deck, face, tap, askFor) {
  const action = await ask(capital(faceTitle(face)), (answer) => h(".row.in-question", taughtFace(deck, face), h(".stack",
    button("It is another card", () => answer("swap")), button("Show it again", () => answer("again")), button("Remove it", () => answer("remove"), "danger"))));
  if (action === "again") askFor(face);
  if (action === "remove") await tap({ do: "remove", face });
  const other = action === "swap" && (await pickFace(deck, taughtFace(deck, face), face));
  if (other) await tap({ do: "swap", face, other });
}

export function facesPanel(deck, tap, askFor) {
  const asked = Object.values(deck.groups);
  const rows = [...asked, deck.faces.filter((face) => !asked.flat().includes(face))].filter((row) => row.length);
  const tile = (face) => (deck.faces.includes(face)
    ? button(taughtFace(deck, face), () => mend(deck, face, tap, askFor), "bare", { "aria-label": `Known: ${faceTitle(face)}` })
    : button(drawnFace(deck, face), () => askFor(face), "bare.lacking", { "aria-label": `Missing: ${faceTitle(face)}` }));
  return h("section.panel",
    h("h2", `Known: ${deck.faces.length}${deck.extras ? ", and the standard cards" : ""}. Missing: ${deck.missing.length || "none"}.`),
    h("p.hint", "The pale ones are missing. Tap any card to show it, or to put it right."),
    rows.map((row) => h(".faces", row.map(tile))),
    deck.faces.length > 0 && deck.missing.length > 0 && h(".row", button("Our deck has no others", () => tap({ do: "complete" }))));
}
