// Settling a challenge: by the table's word, or by a photo that nobody else sees.

import { plural } from "../actions.js";
import { change, newId, send, state } from "../api.js";
import { colorChips, colorWord } from "../cards.js";
import { deck, ink, title } from "../deck.js";
import { button, fileButton, h, leaveFor, name, PHOTO, region } from "../dom.js";

export function challenge() {
  const panel = region("section.panel");
  const number = state.pile[0]?.number;
  let named = null;
  let note = "";

  async function judge(photo, color) {
    note = "Reading the hand…";
    update(state);
    const answer = await change(`challenge?${new URLSearchParams({ color, game: state.game, of: number, id: newId() })}`, { body: photo });
    note = answer?.doubt ?? "";
    update(state);
  }

  function question(color, { accused, victim, holds }) {
    const wildCounts = state.setup.rules?.includes("wild-counts");
    const settle = (guilty) => () => send({ event: "challenge", guilty, color });
    return [
      accused && victim && h("p.lead", name(victim), " challenges ", name(accused), "."),
      h("h2", `The ${deck().colorWord} before was`),
      h("p.in-force.ink", ink(color), colorWord(color)),
      h("p.lead", "Does ", accused ? name(accused) : "its player", ` hold ${/^[aeiou]/.test(color) ? "an" : "a"} ${color} card${wildCounts ? " or a wild" : ""}?`),
      h(".row", button("Yes: a bluff", settle(true), "big.danger"), button("No: fair play", settle(false), "big.primary")),
      h("p.hint", "Or keep the hand secret. ", accused ? name(accused) : "Its player", ` spreads ${holds === null ? "it" : `the ${plural(holds)}`} out, `, "with no other card in view, and takes a photo here or on a joined phone. Only the verdict is shown, and the photo is not kept."),
      fileButton("Photograph the hand", PHOTO, (photo) => judge(photo, color)),
      h("p.lead", { role: "status" }, note),
    ];
  }

  function update(now) {
    if (!now.challengeable || now.pile[0].number !== number) return void (location.hash === "#challenge" && leaveFor(""));
    const color = now.challengeable.colorBefore ?? named;
    const choose = (chosen) => {
      named = chosen;
      update(state);
    };
    panel.show([color, note, now.challengeable], () => (color ? question(color, now.challengeable) : [h("h2", `What was the ${deck().colorWord} before the ${title(now.top)}?`), colorChips(choose)]));
  }

  return { title: "Challenge", content: panel, update };
}
