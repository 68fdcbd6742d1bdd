// People come and go.

import { undoButton } from "../actions.js";
import { send } from "../api.js";
import { ask, button, h, name, region } from "../dom.js";

const field = (label, attributes) => h("label.field", label, h("input", { required: true, ...attributes }));

function askFor(title, fields, yes) {
  return ask(title, (answer) => {
    const onsubmit = (event) => {
      event.preventDefault();
      answer(Object.fromEntries(new FormData(event.target)));
    };
    return h("form.stack", { onsubmit }, fields, h("button.primary", yes));
  });
}

async function rename(player) {
  const given = await askFor("Rename", field("Name", { name: "name", maxlength: 40, value: player, autofocus: true }), "Rename");
  if (given) send({ event: "rename", player, ...given });
}

async function join() {
  const given = await askFor("Someone joins", [
    field("Name", { name: "player", maxlength: 40, autofocus: true }),
    field("Starting score", { name: "score", type: "number", inputmode: "numeric", min: 0, placeholder: 0, required: false }),
  ], "Join");
  if (given) send({ event: "join", ...given });
}

function entry(player, place, present) {
  const who = player.name;
  const act = (label, onclick, more) => button(label, onclick, "", { "aria-label": `${label}: ${who}`, ...more });
  const move = (by) => () => {
    const order = present.map((other) => other.name);
    order.splice(place + by, 0, ...order.splice(place, 1));
    send({ event: "seats", players: order });
  };
  return h(`li.panel.seat-${player.seat % 10}`,
    h(".words", h("h2", name(who)), h("p.hint", `${player.score} points`, { "sitting-out": ", sits out", eliminated: ", out" }[player.status])),
    h(".row",
      button("↑", move(-1), "icon", { "aria-label": `Move up: ${who}`, disabled: place === 0 }),
      button("↓", move(1), "icon", { "aria-label": `Move down: ${who}`, disabled: place === present.length - 1 }),
      act("Rename", () => rename(who)),
      player.status === "playing" && act("Sit out", () => send({ event: "sit-out", player: who })),
      player.status === "sitting-out" && act("Play again", () => send({ event: "join", player: who })),
      act("Leave", () => send({ event: "leave", player: who }))));
}

export function players() {
  const content = region(".stack");
  const update = (now) => content.show([now.players, now.undo], () => [
    h("p.hint", "In seating order, going left. Someone who joins is dealt in at the next round."),
    h("ol.stack", now.players.filter((player) => player.status !== "gone").map(entry)),
    h(".row", button("Add a player", join, "primary"), undoButton(now)),
  ]);
  return { title: "Players", content, update };
}
