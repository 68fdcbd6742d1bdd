// A new game: names, and everything else folded away.

import { send, state, tryTo } from "../api.js";
import { drawCard } from "../cards.js";
import { button, go, h, link, name, region, remembered, toast } from "../dom.js";
import { invitation } from "./connect.js";

const MAX_PLAYERS = 10;

function choice(type, group, option, checked) {
  return h("label.choice",
    h("input", { type, name: group, value: option.value, checked }),
    h("span", h("strong", option.title), h("small", option.text)));
}

function ruleFields(offer, last) {
  const edition = last.edition ?? "classic";
  const scoring = last.scoring ?? "winner";
  const group = (legend, ...fields) => h("fieldset", h("legend", legend), fields);
  const number = (label, field, more) => h("label.field", label, h("input", { type: "number", inputmode: "numeric", name: field, max: 999999, ...more }));
  const values = region(".values");
  const showValues = (chosen) => values.show(chosen, () => offer.values[chosen].map((card) =>
    number(card.title, `points-${card.symbol}`, { min: 0, placeholder: card.points, value: last.points?.[card.symbol] })));
  showValues(edition);
  const onchange = ({ target }) => {
    const fields = target.form.elements;
    if (target.name === "edition") showValues(target.value);
    if (target.name === "edition" && offer.suggested[target.value]) fields.scoring.value = offer.suggested[target.value];
    if (target.name === "scoring" || offer.suggested[target.value]) fields.target.value = offer.targets[fields.scoring.value];
  };
  const turns = { value: "on", title: "Follow turns", text: "Also shows whose turn it is and how many cards each holds. Needs a tap for each draw." };
  return h("div", { onchange },
    group("Edition", offer.editions.map((option) => choice("radio", "edition", option, option.value === edition))),
    group("House rules", offer.rules.map((option) => choice("checkbox", "rules", option, last.rules?.includes(option.value)))),
    group("Scoring", offer.scorings.map((option) => choice("radio", "scoring", option, option.value === scoring)),
      number("Target: the score that ends the game", "target", { min: 1, value: last.target ?? offer.targets[scoring] })),
    group("Turns", choice("checkbox", "turns", turns, last.turns)),
    group("Points, if yours differ", values));
}

function rulesIn(form) {
  const data = new FormData(form);
  const edited = [...data].filter(([key, value]) => key.startsWith("points-") && value !== "");
  return {
    edition: data.get("edition"), rules: data.getAll("rules"), scoring: data.get("scoring"), target: data.get("target"),
    turns: data.has("turns"), points: edited.length ? Object.fromEntries(edited.map(([key, value]) => [key.slice(7), value])) : null,
  };
}

export function start() {
  const seated = [];
  let offered = [];
  const seats = region("ol.seats");
  const offers = region(".offers");
  const field = h("input", { id: "new-name", maxlength: 40, autocomplete: "off", autocapitalize: "words", enterkeyhint: "next", placeholder: "Name" });
  const rules = h("details.panel", h("summary", "Edition, house rules and scoring"));
  const cameraLine = region(".camera-line");

  function redraw() {
    const unseat = (who) => () => {
      seated.splice(seated.indexOf(who), 1);
      redraw();
    };
    const rest = offered.filter((who) => !seated.includes(who)).slice(0, 12);
    seats.show(seated, () => seated.map((who, seat) =>
      h(`li.seat-${seat}`, button([name(who), h("span", "×")], unseat(who), "seated", { "aria-label": `Remove ${who}` }))));
    offers.show(rest, () => rest.map((who) => button(name(who), () => seat(who), "offer", { "aria-label": `Add ${who}` })));
  }

  function seat(who) {
    if (seated.some((other) => other.toLowerCase() === who.toLowerCase())) return toast(`${who} is at the table already.`);
    if (seated.length === MAX_PLAYERS) return toast(`${MAX_PLAYERS} players at most.`);
    seated.push(who);
    redraw();
    return true;
  }

  function seatTyped() {
    const who = field.value.trim();
    if (who && !seat(who)) return false;
    field.value = "";
    return true;
  }

  async function onsubmit(event) {
    event.preventDefault();
    if (!seatTyped()) return;
    if (seated.length < 2) return toast("Add at least two players.");
    if (!(await send({ event: "game", players: seated, ...rulesIn(form) }))) return;
    remembered.set("setup", state.setup);
    go();
  }

  field.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || !field.value.trim()) return;
    event.preventDefault();
    seatTyped();
  });
  const add = () => {
    seatTyped();
    field.focus();
  };
  const form = h("form", { onsubmit },
    h("section.panel",
      h(".hero", { "aria-hidden": true }, ["red-5", "yellow-reverse", "green-0", "blue-skip", "wild-draw4"].map(drawCard)),
      h("h2", h("label", { for: "new-name" }, "Who is playing?")),
      h("p.hint", "Add everyone in the order they sit, going left. The last one deals first."),
      seats, h(".row.nowrap", field, button("Add", add)), offers,
      h("button.primary.big", "Start")),
    rules);
  tryTo("setup").then((offer) => {
    if (!offer) return;
    offered = offer.names;
    rules.append(ruleFields(offer, state.setup ?? remembered.get("setup", {})));
    redraw();
  });

  return {
    title: "New game",
    content: [form, h("aside", h("section.panel", h("h2", "Camera"), cameraLine), invitation({ onlyHere: true }))],
    update: ({ camera }) => cameraLine.show(camera, () => [h("p", camera.advice), link("Set up the camera", "#camera")]),
  };
}
