// The parts of a heap, what was left out of it, and the dialogs that change them.

import { cardGrid, pickCard } from "../cards.js";
import { deck, sideOf, title } from "../deck.js";
import { drawCard } from "../drawing.js";
import { ask, button, h, name, region } from "../dom.js";

const ids = (cards) => cards.map((one) => one.id);

function chip(one, onclick, label = one.card ? title(one.card) : "A card that could not be read") {
  return button(
    [one.card ? drawCard(one.card) : h("span.unread", "?"), h("small", one.doubt ?? one.points)],
    onclick, `bare.${one.doubt ? "unsure" : ""}`, { "aria-label": one.doubt && one.card ? `${label}, not sure` : label });
}

async function changeCard(one, others, tap, side) {
  const more = (answer) => h(".row",
    button("Remove this card", () => answer({ do: "remove", of: [one.id] }), "danger"),
    one.card && one.doubt && button("It is right", () => answer(one.card), "primary"),
    one.card && others.map((other) => button(["It is ", name(other.name), "'s"], () => answer({ do: "include", holder: other.seat, of: [one.id] }), "whose", { "aria-label": `It is ${other.name}'s` })));
  const chosen = await pickCard(one.card ? `Change the ${title(one.card)}` : "Which card is it?", { more, side: one.card ? sideOf(one.card) : side });
  if (chosen) tap(chosen.do ? chosen : { do: "rename", of: one.id, card: chosen });
}

function part(shown, others, tap, side) {
  const clear = button("Clear", () => tap({ do: "clear", part: shown.id }), "", { "aria-label": `Clear ${shown.title}` });
  return h(`section.part.${shown.repeated ? "repeated" : ""}`, { "aria-label": shown.title },
    h(".heading",
      h("h3", shown.title, ": ", shown.typed.includes("+") && `${shown.typed.replaceAll("+", " + ")} = `, shown.repeated ? "not counted" : shown.points),
      clear),
    shown.repeated && h(".notice",
      h("span", `These ${shown.points} points look like the same cards again.`),
      button("Count them too", () => tap({ do: "besides", part: shown.id }))),
    !shown.repeated && shown.cards.length > 0 && h(".leftovers", shown.cards.map((one) => chip(one, () => changeCard(one, others, tap, side)))));
}

function question({ why, cards }, holder, tap) {
  const count = (some) => () => tap({ do: "include", holder, of: ids(some) });
  const several = cards.length > 1;
  return h("section.part.question", { role: "alert" },
    h("h3", several ? "Are these leftovers too?" : "Is this a leftover too?"),
    h("p", why),
    h(".leftovers", cards.map((one) => chip(one, count([one]), `Count the ${title(one.card)}`))),
    h(".row", button(several ? "Count them" : "Count it", count(cards), "primary"), button("No", () => tap({ do: "remove", of: ids(cards) }))));
}

async function showLeftOut(cards, holder, tap) {
  const one = await ask("Left out", (answer) => [
    h("p", "These are on the pile, were removed, or were counted last round. Tap one to count it."),
    h(".leftovers", cards.map((card) => chip(card, () => answer(card), `Count the ${title(card.card)}`))),
  ]);
  if (one) tap({ do: "include", holder, of: [one.id] });
}

/** The side on which the round ended. If nobody followed it, that of the cards counted so far. */
export function sideFor(count, heap) {
  const counted = [heap, ...count.heaps].flatMap((one) => one.parts).flatMap((one) => one.cards).find((one) => one.card);
  return deck().sides[count.side] ?? (counted ? sideOf(counted.card) : deck().sides[0]);
}

/** Where too many cards put a player out: who was, to be put right with a tap. */
export const knockOuts = ({ limit, points, players }, nameOf, tap) => h("section.stack", { "aria-label": "Knocked out" },
  h("p", h("strong", `Knocked out with ${limit} cards?`), ` Each is worth ${points}. Leave their cards out.`),
  h(".row", players.map(({ seat, out }) => button([name(nameOf(seat)), out && h("span", `: ${points}`)], () => tap({ do: "knocked-out", player: seat, out: !out }), "whose",
    { "aria-pressed": out, "aria-label": `Knocked out: ${nameOf(seat)}` }))));

export const parts = (count, heap, others, tap) => [
  count.questions.map((asked) => question(asked, heap.holder, tap)),
  heap.advice && h("p.advice", heap.advice),
  heap.parts.filter((shown) => shown.typed || shown.cards.length).map((shown) => part(shown, others, tap, sideFor(count, heap))),
  count.leftOut.length > 0 && h(".row", button(`Left out: ${count.leftOut.length}`, () => showLeftOut(count.leftOut, heap.holder, tap))),
];

/** Answers the cards that were tapped. Nothing is added until Done. */
export function tapCards(side) {
  const cards = [];
  const said = region("span.tapped", { role: "status" });
  const tell = () => said.show(cards, () => cards.length > 0 && `${cards.length} tapped, the last a ${title(cards.at(-1))}`);
  const then = (work) => (card) => {
    work(card);
    tell();
  };
  return ask("Tap each card", (answer) => [
    h(".row.nowrap", button("Done", () => answer(cards), "primary"), button("⌫", then(() => cards.pop()), "", { "aria-label": "Take the last one back" }), said),
    h("div", { "data-repeats": true }, cardGrid(then((card) => cards.push(card)), side)),
  ]);
}
