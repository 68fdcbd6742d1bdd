// People come and go.

import { givePoints, undoButton } from "../actions.js";
import { send, state } from "../api.js";
import { askFor, button, field, h, menu, name, region } from "../dom.js";
import { lookButton } from "../look-choice.js";
import { inColor } from "../looks.js";
import { pointCount, t, tc } from "../words.js";

async function rename(player) {
  const seen = state;
  const given = await askFor(t("Rename"), field(t("Name"), { name: "name", maxlength: 40, value: player, required: true, autofocus: true }), [t("Rename")]);
  if (given) send({ event: "rename", player, name: given.name }, seen);
}

async function join() {
  const seen = state;
  const places = seen.players.filter((player) => player.status !== "eliminated").map((player) => [player.name, player.name]);
  const who = field(t("Name"), { name: "player", maxlength: 40, required: true, autofocus: true });
  const place = menu(t("Takes the place of"), "replaces", [["", t("Nobody")], ...places]);
  const score = field(t("Starting score"), { name: "score", type: "number", inputmode: "numeric", min: 0, max: 999999, placeholder: seen.ownCards ? t("Level with the highest") : 0 });
  const note = h("p.notice", { hidden: true });
  function oninput() {
    const typed = who.control.value.trim().toLowerCase();
    const back = seen.players.find((player) => player.name.toLowerCase() === typed && player.status === "sitting-out");
    const old = place.control.value;
    note.textContent = old ? t("They take over {player}'s seat and points.", { player: old }) : back ? t("{player} comes back, and keeps {points}.", { player: back.name, points: pointCount(back.score) }) : "";
    note.hidden = !note.textContent;
    score.hidden = score.control.disabled = !note.hidden;
  }
  const given = await askFor(t("Someone joins"), h(".stack", { oninput }, who, place, score, note), [tc("add a player", "Join")]);
  if (given) send({ event: "join", player: given.player, replaces: given.replaces, score: given.score }, seen);
}

function entry(now, player, place, present) {
  const who = player.name;
  const act = (label, onclick) => button(label, onclick, "", { "aria-label": `${label}: ${who}` });
  const move = (by) => () => {
    const order = present.map((other) => other.name);
    order.splice(place + by, 0, ...order.splice(place, 1));
    send({ event: "seats", players: order });
  };
  const notes = [{ "sitting-out": t("sits out"), eliminated: t("out") }[player.status], now.dealer === who && t("dealer"), player.partner && t("with {name}", { name: player.partner })];
  return h("li.panel", inColor(player),
    lookButton(player, [...present].sort((a, b) => a.seat - b.seat).map((other) => other.name)),
    h(".words", h("h2", name(who)), h("p.hint", [pointCount(player.score), ...notes].filter(Boolean).join(", "))),
    h(".row",
      button("↑", move(-1), "icon", { "aria-label": `${t("Move up")}: ${who}`, disabled: place === 0 }),
      button("↓", move(1), "icon", { "aria-label": `${t("Move down")}: ${who}`, disabled: place === present.length - 1 }),
      act(t("Rename"), () => rename(who)),
      act(t("Points"), () => givePoints(who)),
      player.status === "playing" && button(t("Deals"), () => send({ event: "change", dealer: who }), "", { "aria-label": `${t("Deals")}: ${who}`, disabled: now.dealer === who }),
      player.status === "playing" ? act(t("Sit out"), () => send({ event: "sit-out", player: who })) : act(t("Play again"), () => send({ event: "join", player: who })),
      act(t("Leave"), () => send({ event: "leave", player: who }))));
}

export function players() {
  const content = region(".stack");
  const update = (now) => content.show([now.players, now.dealer, now.undo], () => [
    h("p.hint", t("In seating order, going left. Someone who joins is dealt in at the next round."), now.ownCards && [" ", t("Whoever sits a round out takes its highest score.")]),
    h("ol.stack", now.players.filter((player) => player.status !== "gone").map((...place) => entry(now, ...place))),
    h(".row", button(t("Add a player"), join, "primary"), undoButton(now)),
  ]);
  return { title: t("Players"), content, update };
}
