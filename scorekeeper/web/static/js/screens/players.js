// People come and go.

import { givePoints, undoButton } from "../actions.js";
import { send, state } from "../api.js";
import { askFor, button, field, h, menu, name, region } from "../dom.js";

async function rename(player) {
  const seen = state;
  const given = await askFor("Rename", field("Name", { name: "name", maxlength: 40, value: player, required: true, autofocus: true }), ["Rename"]);
  if (given) send({ event: "rename", player, name: given.name }, seen);
}

async function join() {
  const seen = state;
  const places = seen.players.filter((player) => player.status !== "eliminated").map((player) => [player.name, player.name]);
  const who = field("Name", { name: "player", maxlength: 40, required: true, autofocus: true });
  const place = menu("Takes the place of", "replaces", [["", "Nobody"], ...places]);
  const score = field("Starting score", { name: "score", type: "number", inputmode: "numeric", min: 0, max: 999999, placeholder: seen.ownCards ? "Level with the highest" : 0 });
  const note = h("p.notice", { hidden: true });
  function oninput() {
    const typed = who.control.value.trim().toLowerCase();
    const back = seen.players.find((player) => player.name.toLowerCase() === typed && player.status === "sitting-out");
    const old = place.control.value;
    note.textContent = old ? `They take over ${old}'s seat and points.` : back ? `${back.name} comes back, and keeps ${back.score} points.` : "";
    note.hidden = !note.textContent;
    score.hidden = score.control.disabled = !note.hidden;
  }
  const given = await askFor("Someone joins", h(".stack", { oninput }, who, place, score, note), ["Join"]);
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
  const notes = [{ "sitting-out": "sits out", eliminated: "out" }[player.status], now.dealer === who && "dealer", player.partner && `with ${player.partner}`];
  return h(`li.panel.seat-${player.seat % 10}`,
    h(".words", h("h2", name(who)), h("p.hint", [`${player.score} points`, ...notes].filter(Boolean).join(", "))),
    h(".row",
      button("↑", move(-1), "icon", { "aria-label": `Move up: ${who}`, disabled: place === 0 }),
      button("↓", move(1), "icon", { "aria-label": `Move down: ${who}`, disabled: place === present.length - 1 }),
      act("Rename", () => rename(who)),
      act("Points", () => givePoints(who)),
      player.status === "playing" && button("Deals", () => send({ event: "change", dealer: who }), "", { "aria-label": `Deals: ${who}`, disabled: now.dealer === who }),
      player.status === "playing" ? act("Sit out", () => send({ event: "sit-out", player: who })) : act("Play again", () => send({ event: "join", player: who })),
      act("Leave", () => send({ event: "leave", player: who }))));
}

export function players() {
  const content = region(".stack");
  const update = (now) => content.show([now.players, now.dealer, now.undo], () => [
    h("p.hint", "In seating order, going left. Someone who joins is dealt in at the next round.", now.ownCards && " Whoever sits a round out takes its highest score."),
    h("ol.stack", now.players.filter((player) => player.status !== "gone").map((...place) => entry(now, ...place))),
    h(".row", button("Add a player", join, "primary"), undoButton(now)),
  ]);
  return { title: "Players", content, update };
}
