import { send, state } from "../api.js";
import { usualDeck } from "../deck.js";
import { drawCard } from "../drawing.js";
import { button, confirmed, h, leaveFor, link } from "../dom.js";

async function finish() {
  const seen = state;
  const who = seen.leaders.join(" and ");
  const result = seen.leaders.length > 1 ? `${who} share the win.` : `${who} leads, and wins.`;
  const uncounted = seen.unscored.length || seen.counts.some((count) => count.unsaved) ? " A round that has no points yet does not count." : "";
  if ((await confirmed("Stop the game now?", result + uncounted, "Stop the game")) && (await send({ event: "finish" }, seen))) leaveFor("");
}

export function menu() {
  const face = (label, card) => [h("span", { "aria-hidden": true }, drawCard(card, usualDeck)), label];
  const place = (label, hash, card) => link(face(label, card), hash, "big");
  return {
    title: "Menu",
    content: [
      h("nav.places",
        state.game && [place("Scores", "#sheet", "yellow-5"), place("Plays", "#timeline", "blue-reverse"), place("Players", "#players", "green-draw2")],
        place("Rules", "#rules", "red-skip"),
        state.game && place("Change the rules", "#change", "wild-custom"),
        state.game && !state.winners.length && button(face("Stop early", "blue-skip"), finish, "big"),
        place("Camera", "#camera", "blue-0"), place("Our decks", "#shelf", "wild-swap"), place("Add a screen", "#connect", "yellow-draw2"),
        place("Past games", "#games", "green-reverse"), place("New game", "#start", "wild")),
      h("p.hint", "An unofficial companion. UNO is a trademark of Mattel. Free software under the GNU AGPL, version 3 or later."),
    ],
  };
}
