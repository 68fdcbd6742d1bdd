// Past games, and wins per player.

import { change, state } from "../api.js";
import { button, confirmed, fileButton, go, h, link, name, toast } from "../dom.js";
import { loaded } from "../load.js";
import { listed, locale, t, tn } from "../words.js";

const PAGE = 30;

function when(began) {
  const date = new Date(began);
  return isNaN(date) ? t("No date") : date.toLocaleString(locale, { dateStyle: "medium", timeStyle: "short" });
}

async function remove(game) {
  if (await confirmed(t("Delete this game?"), t("Its scores and pictures go for good."), t("Delete it"))) change(`games/${game.id}`, { method: "DELETE" });
}

async function importRecord(file) {
  const answer = await change("games", { body: file });
  if (!answer) return;
  const known = answer.held - answer.added - answer.continued;
  toast([t("Games added: {count}.", { count: answer.added }), answer.continued && t("Brought up to date: {count}.", { count: answer.continued }), known && t("Here already: {count}.", { count: known })].filter(Boolean).join(" "));
}

function heading(game) {
  if (game.fault) return t("Set aside: it cannot be read");
  return game.winners.length ? tn("{winners} won", "{winners} won", game.winners.length, { winners: listed(game.winners.map(name)) }) : game.id === state.game ? t("Being played") : t("Not finished");
}

const entry = (game) => h("li.panel",
  h(".words",
    h("h3", heading(game)),
    h("p", Object.entries(game.scores).map(([who, points], i) => [i > 0 && " · ", name(who), ` ${points}`])),
    h("p.hint", when(game.began), ", ", tn("{count} round", "{count} rounds", game.rounds)),
    game.fault && h("p.hint", t("To rescue it, export its record, mend the file and import that. The fault is in {place}", { place: game.fault }))),
  h(".row",
    game.fault ? link(t("Export the record"), `/api/games/${game.id}/record`, "", { download: true }) : link(t("Scores"), `#sheet?game=${game.id}`),
    !game.fault && game.id !== state.game && button(game.winners.length ? t("Reopen") : t("Continue"), async () => (await change(`games/${game.id}/resume`)) && go()),
    button(t("Delete"), () => remove(game))));

export function games() {
  let shown = PAGE;
  const more = () => {
    shown += PAGE;
    content.refresh();
  };
  const content = loaded(() => "games", (past) => [
    past.players.length > 0 && h("section.panel", h("h2", t("Wins")), h("ol.ranking", past.players.map((player) =>
      h("li", h("span.name", name(player.name)), h("span", t("{wins} of {played}", { wins: h("strong", player.wins), played: player.played })))))),
    past.games.length ? h("ol.stack", past.games.slice(0, shown).map(entry)) : h("p.panel", t("No games yet.")),
    past.games.length > shown && h(".row", button(t("Show more"), more)),
  ], { version: (now) => [now.game, now.scores, now.winners, now.archive, shown] });
  return { title: t("Past games"), content: [content, h(".row", fileButton(t("Import a record"), {}, importRecord))] };
}
