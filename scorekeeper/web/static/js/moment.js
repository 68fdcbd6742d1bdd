// A round has been won. For a few seconds its winner has the middle of the play screen, and nothing waits for that.

import { button, h } from "./dom.js";
import { animalOf, inColor } from "./looks.js";

const MOMENT_MS = 6000;
const SPARKS = 14;

let shown = null;

/** `changed` is called when the moment has passed. */
export function beginMoment(now, changed) {
  const { call, players, pile } = now;
  const player = players.find((one) => one.seat === call?.winner);
  const end = () => {
    if (shown?.call !== call) return;
    shown = null;
    changed();
  };
  shown = player && !pile.length ? { call, player, end } : null;
  if (shown) setTimeout(end, MOMENT_MS);
}

export const endMoment = () => (shown = null);
export const momentFacts = () => shown?.call;

export function moment() {
  if (!shown) return null;
  const { call, player, end } = shown;
  const sparks = Array.from({ length: SPARKS }, (_, i) => h("i", { "--turn": `${(i * 360) / SPARKS}deg` }));
  return button([h("span.hero", { "aria-hidden": true }, sparks, animalOf(player)), h("strong", call.headline), " ", h("span", call.ahead)], end, "moment", inColor(player));
}
