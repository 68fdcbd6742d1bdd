// Past games, and wins per player.

import { change, state } from "../api.js";
import { button, confirmed, fileButton, go, h, link, name, toast } from "../dom.js";
import { loaded } from "../load.js";

const PAGE = 30;

function when(began) {
  const date = new Date(began);
  return isNaN(date) ? "No date" : date.toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
}

async function remove(game) {
  if (await confirmed("Delete this game?", "Its scores and pictures go for good.", "Delete it")) change(`games/${game.id}`, { method: "DELETE" });
}

async function importRecord(file) {
  const answer = await change("games", { body: file });
  if (!answer) return;
  const known = answer.held - answer.added - answer.continued;
  toast([`Games added: ${answer.added}.`, answer.continued && `Brought up to date: ${answer.continued}.`, known && `Here already: ${known}.`].filter(Boolean).join(" "));
}

function heading(game) {
  if (game.fault) return "Set aside: it cannot be read";
  return game.winners.length ? [name(game.winners.join(" and ")), " won"] : game.id === state.game ? "Being played" : "Not finished";
}

const entry = (game) => h("li.panel",
  h(".words",
    h("h3", heading(game)),
    h("p", Object.entries(game.scores).map(([who, points], i) => [i > 0 && " · ", name(who), ` ${points}`])),
    h("p.hint", `${when(game.began)}, ${game.rounds} round${game.rounds === 1 ? "" : "s"}`),
    game.fault && h("p.hint", `To rescue it, export its record, mend the file and import that. The fault is in ${game.fault}`)),
  h(".row",
    game.fault ? link("Export the record", `/api/games/${game.id}/record`, "", { download: true }) : link("Scores", `#sheet?game=${game.id}`),
    !game.fault && game.id !== state.game && button(game.winners.length ? "Reopen" : "Continue", async () => (await change(`games/${game.id}/resume`)) && go()),
    button("Delete", () => remove(game))));

export function games() {
  let shown = PAGE;
  const more = () => {
    shown += PAGE;
    content.refresh();
  };
  const content = loaded(() => "games", (past) => [
    past.players.length > 0 && h("section.panel", h("h2", "Wins"), h("ol.ranking", past.players.map((player) =>
      h("li", h("span.name", name(player.name)), h("span", h("strong", player.wins), ` of ${player.played}`))))),
    past.games.length ? h("ol.stack", past.games.slice(0, shown).map(entry)) : h("p.panel", "No games yet."),
    past.games.length > shown && h(".row", button("Show more", more)),
  ], { version: (now) => [now.game, now.scores, now.winners, now.archive, shown] });
  return { title: "Past games", content: [content, h(".row", fileButton("Import a record", {}, importRecord))] };
}
