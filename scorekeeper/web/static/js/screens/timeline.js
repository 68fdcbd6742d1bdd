// A round play by play, for settling disputes.

import { follow, misread } from "../actions.js";
import { send, state } from "../api.js";
import { picture } from "../cards.js";
import { button, h, link, region } from "../dom.js";

const VERDICTS = { legal: "OK", illegal: "Wrong", unchecked: "Not checked" };

function entry(one) {
  const undo = (number) => () => send({ event: "undo", of: number });
  return h(`li.panel.${one.undone ? "undone" : one.verdict}`,
    one.card && picture(one),
    h(".words",
      h("p", one.undone ? `Undone: ${one.what}.` : one.sentence),
      !one.undone && h("p.hint", h("span.tag", VERDICTS[one.verdict]), ` ${one.rule} rule`, one.corrected && ", corrected")),
    h(".row", one.undone
      ? button("Restore", undo(one.undoneBy), "", { "aria-label": `Restore ${one.what}` })
      : [
        one.card && button("Misread", () => misread(one), "", { "aria-label": `Misread: ${one.what}` }),
        button("Undo", undo(one.number), "", { "aria-label": `Undo ${one.what}` }),
      ]));
}

export function timeline(params) {
  const round = Number(params.get("round")) || Math.max(1, state.round - (state.top ? 0 : 1));
  const content = region(".stack");
  const update = follow(content, () => `timeline/${round}`, ({ plays: entries }) => [
    h(".row",
      round > 1 && link(`‹ Round ${round - 1}`, `#timeline?round=${round - 1}`),
      round < state.round && link(`Round ${round + 1} ›`, `#timeline?round=${round + 1}`),
      round === state.round && state.pile.length > 1 && button("Take back the top card", () => send({ event: "take-back" }))),
    entries.length ? h("ol.stack", entries.map(entry)) : h("p.panel", "Nothing has been played in this round yet."),
  ]);
  return { title: `Plays in round ${round}`, content, update };
}
