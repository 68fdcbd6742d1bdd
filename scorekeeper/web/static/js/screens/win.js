// The game is won.

import { follow, undoButton } from "../actions.js";
import { send, state } from "../api.js";
import { COLORS } from "../cards.js";
import { button, h, link, name, region } from "../dom.js";
import { chart } from "./sheet.js";

const TROPHY = "M7 3h10v2h4v3a5 5 0 0 1-4.4 5A5 5 0 0 1 13 15.9V19h4v2H7v-2h4v-3.1A5 5 0 0 1 7.4 13 5 5 0 0 1 3 8V5h4zM5 7v1a3 3 0 0 0 2 2.8V7zm12 0v3.8A3 3 0 0 0 19 8V7z";

export function win() {
  const content = region(".stack");
  const confetti = h(".confetti", { "aria-hidden": true }, Array.from({ length: 36 }, (_, i) =>
    h(`i.${COLORS[i % 4]}`, { "--x": `${(i * 37) % 100}%`, "--delay": `${((i * 13) % 25) / 10}s` })));
  const update = follow(content, () => `games/${state.game}/sheet`, (sheet) => {
    const { winners, ownCards, setup } = state;
    const present = sheet.players.filter((player) => player.status !== "gone");
    const won = (player) => winners.includes(player.name);
    const ranked = [...present].sort((a, b) => won(b) - won(a) || (ownCards ? a.score - b.score : b.score - a.score));
    const rematch = () => send({ ...setup, players: present.map((player) => player.name) });
    return [
      h("section.crown",
        h("svg", { viewBox: "0 0 24 24", "aria-hidden": true }, h("path", { d: TROPHY, "fill-rule": "evenodd" })),
        h("h2", winners.map((who, i) => [i > 0 && " and ", name(who)]), winners.length > 1 ? " win!" : " wins!"),
        h(".row", button("Rematch", rematch, "primary.big"), link("New game", "#start"), link("Scores", "#sheet"), undoButton(state))),
      h(".pair",
        h("ol.panel.ranking", ranked.map((player) => h(`li.seat-${player.seat % 10}`, h("span.name", name(player.name)), h("strong", player.score)))),
        h("section.panel", chart(sheet))),
    ];
  });
  return { title: "Game over", content: [confetti, content], update };
}
