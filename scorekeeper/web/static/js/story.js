// A won game's story, as the server tells it.

import { h, name } from "./dom.js";
import { animalOf } from "./looks.js";
import { listed, t } from "./words.js";

const PICTURES = { round: "💥", comeback: "🚀", "draw-fours": "+4", bluffs: "😇" };

export function story({ story: chapters, players }) {
  const told = (feat) => h(".feat",
    h("span.animals", feat.players.map((who) => animalOf(players.find((player) => player.name === who)))),
    h("p", h("strong", listed(feat.players.map(name))), " ", feat.words));
  return chapters.length > 0 && h("section.story", { "aria-label": t("The story of the game") }, chapters.map(({ kind, title, feats }) =>
    h(`.panel.chapter.${kind}`, h("h3", h("span.picture", { "aria-hidden": true }, PICTURES[kind]), title), feats.map(told))));
}
