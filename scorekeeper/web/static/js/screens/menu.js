import { state } from "../api.js";
import { drawCard } from "../cards.js";
import { h, link } from "../dom.js";

export function menu() {
  const places = [
    state.game && ["Scores", "#sheet", "yellow-5"], state.game && ["Plays", "#timeline", "blue-reverse"],
    state.game && ["Players", "#players", "green-draw2"], ["Rules", "#rules", "red-skip"],
    ["Camera", "#camera", "blue-0"], ["Add a screen", "#connect", "yellow-draw2"],
    ["Past games", "#games", "green-reverse"], ["New game", "#start", "wild"],
  ].filter(Boolean);
  return {
    title: "Menu",
    content: [
      h("nav.places", places.map(([label, hash, card]) => link([h("span", { "aria-hidden": true }, drawCard(card)), label], hash, "big"))),
      h("p.hint", "An unofficial companion. UNO is a trademark of Mattel. Free software under the GNU AGPL, version 3 or later."),
    ],
  };
}
