// Past games, and wins per player.

import { change, state, tryTo } from "../api.js";
import { button, confirmed, fileButton, go, h, link, name, region, toast } from "../dom.js";

const PAGE = 30;

function when(began) {
  const date = new Date(began);
  return isNaN(date) ? "No date" : date.toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
}

export function games() {
  const content = region(".stack");
  let shown = PAGE;
  let version;

  async function remove(game) {
    if (!(await confirmed("Delete this game?", "Its scores and pictures go for good.", "Delete it"))) return;
    await change(`games/${game.id}`, "DELETE");
    load();
  }

  async function importRecord(file) {
    const answer = await tryTo("games", { method: "POST", body: file });
    if (answer) toast(`Games added: ${answer.added}.${answer.added < answer.held ? ` Here already: ${answer.held - answer.added}.` : ""}`);
    load();
  }

  const entry = (game) => h("li.panel",
    h(".words",
      h("h3", game.winners.length ? [name(game.winners.join(" and ")), " won"] : game.id === state.game ? "Being played" : "Not finished"),
      h("p", Object.entries(game.scores).map(([who, points], i) => [i > 0 && " · ", name(who), ` ${points}`])),
      h("p.hint", `${when(game.began)}, ${game.rounds} round${game.rounds === 1 ? "" : "s"}`)),
    h(".row",
      link("Scores", `#sheet?game=${game.id}`),
      game.id !== state.game && button(game.winners.length ? "Reopen" : "Continue", async () => (await change(`games/${game.id}/resume`)) && go()),
      button("Delete", () => remove(game))));

  async function load() {
    const past = await tryTo("games");
    const more = () => {
      shown += PAGE;
      load();
    };
    if (!past) return;
    content.show([past, shown, state.game], () => [
      past.players.length > 0 && h("section.panel", h("h2", "Wins"), h("ol.ranking", past.players.map((player) =>
        h("li", h("span.name", name(player.name)), h("span", h("strong", player.wins), ` of ${player.played}`))))),
      past.games.length ? h("ol.stack", past.games.slice(0, shown).map(entry)) : h("p.panel", "No games yet."),
      h(".row", past.games.length > shown && button("Show more", more), fileButton("Import a record", {}, importRecord)),
    ]);
  }

  function update(now) {
    if (version !== (version = JSON.stringify([now.game, now.scores]))) load();
  }
  return { title: "Past games", content, update };
}
