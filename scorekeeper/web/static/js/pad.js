// The score pad, which takes the pile's place where no camera watches and no card has been tapped in.

import { h, name } from "./dom.js";
import { eachEvent, loaded } from "./load.js";
import { table } from "./screens/sheet.js";
import { t } from "./words.js";

export const padFacts = (now) => [now.game, now.round, now.dealer, now.needed];

export function pad({ game, round, dealer, needed }) {
  function rounds(sheet) {
    const written = table({ ...sheet, rows: [...sheet.rows, { label: round, gains: [] }] }, { game, events: sheet.events });
    requestAnimationFrame(() => written.scrollTo(written.scrollLeft, written.scrollHeight)); // the totals are at its foot
    return written;
  }
  return h(".pad",
    h(".pad-head", h("h2", t("{player} deals", { player: name(dealer) })), h("p", needed ?? t("Play, then tap who went out."))),
    loaded(() => `games/${game}/sheet`, rounds, { version: (now) => [eachEvent(now), now.players], selector: ".rounds" }));
}
