// A round play by play, for settling disputes.

import { misread, putUnder, undo } from "../actions.js";
import { send, state } from "../api.js";
import { picture } from "../cards.js";
import { button, h, link, name } from "../dom.js";
import { eachEvent, loaded } from "../load.js";
import { replayButton } from "../replay.js";
import { putRight } from "../turns.js";

const VERDICTS = { legal: "OK", illegal: "Wrong", unchecked: "Not checked" };

function clock(at) {
  const time = new Date(at ?? NaN);
  return !Number.isNaN(time.getTime()) && h("time", { datetime: time.toISOString() }, time.toLocaleTimeString(), " ");
}

function whoButton(one, seen) {
  const { player, guess, swap } = one.who;
  const label = `Who: ${guess ? "perhaps " : ""}${player}, ${one.what}`;
  return button([name(player), guess && "?", swap && [" ⇄ ", name(swap)]], () => putRight(one, one.who, seen), `whose.${guess ? "unsure" : ""}`, { "aria-label": label });
}

function entry(one, seen) {
  return h(`li.panel.${one.undone ? "undone" : one.verdict}`,
    one.card && picture(one),
    h(".words",
      h("p", one.undone ? `Undone: ${one.what}.` : one.sentence),
      !one.undone && h("p.hint", clock(one.at), h("span.tag", VERDICTS[one.verdict]), ` ${one.rule} rule`, one.corrected && ", corrected"),
      one.bluff && h("p.notice", one.bluff)),
    one.who && whoButton(one, seen),
    h(".row", replayButton(one), one.undone
      ? button("Restore", () => send({ event: "undo", of: one.undoneBy }, seen), "", { "aria-label": `Restore ${one.what}` })
      : [
        one.card && button("Misread", () => misread(one, seen), "", { "aria-label": `Misread: ${one.what}` }),
        one.played && button("+ Under", () => putUnder(one, seen), "", { "aria-label": `Add a card under the ${one.what}` }),
        button([h("span", "Undo "), h("small", one.what)], () => undo(one.number, one.what, seen), "undo", { "aria-label": `Undo ${one.what}` }),
      ]));
}

export function timeline(params) {
  const { game } = state;
  const round = Number(params.get("round")) || Math.max(1, state.round - (state.pile.length ? 0 : 1));
  const content = loaded(() => `timeline/${round}`, ({ plays, events }) => [
    h(".row",
      round > 1 && link(`‹ Round ${round - 1}`, `#timeline?round=${round - 1}`),
      round < state.round && link(`Round ${round + 1} ›`, `#timeline?round=${round + 1}`),
      round === state.round && state.pile.length > 1 && button("Take back the top card", () => send({ event: "take-back" }, { game, events }))),
    plays.length ? h("ol.stack", plays.map((one) => entry(one, { game, events }))) : h("p.panel", "Nothing has been played in this round yet."),
    plays.some((one) => one.picture && !one.replay) && h("p.hint", "Older replays are no longer kept."),
  ], { version: (now) => [eachEvent(now), now.replays] });
  return { title: `Plays in round ${round}`, content };
}
