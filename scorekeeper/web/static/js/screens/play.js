// The one screen that stays up during play.

import { cameraIsLive, correct, misread, undoButton } from "../actions.js";
import { send, state } from "../api.js";
import { capital, colorChips, colorWord, drawCard, isWild, pickCard, picture, title } from "../cards.js";
import { button, h, link, name, region } from "../dom.js";
import { race } from "./race.js";

async function tapInCard() {
  const card = await pickCard(state.top ? "Which card was played?" : "Which card starts the round?", state);
  if (card) send({ event: state.top ? "play" : "start", card });
}

function alarmPanel({ alarm, top }) {
  const compared = alarm.cards.map((play, i) => h("figure",
    h(".frame", picture(play)),
    h("figcaption", `${i ? "on " : ""}${title(play.card)}`),
    button("Misread", () => misread(play), "", { "aria-label": `Misread: it is not a ${title(play.card)}` })));
  return h(".alarm",
    h(".words", { role: "alert" }, h("h2", alarm.sentence), h("p", alarm.todo, " ", h("span.tag", `${alarm.rule} rule`))),
    h(".compared", compared),
    h(".row",
      alarm.reason !== "flip-again" && top && button("Taken back", () => send({ event: "take-back" })),
      button("Let it stay", () => correct(alarm.number, { allowed: true }))));
}

function direction(way) {
  return h(`.direction.${way < 0 ? "back" : ""}`,
    h("svg.stroke", { viewBox: "0 0 24 24", "aria-hidden": true }, h("path", { d: "M20 12a8 8 0 1 1-3-6.2M18 1.5l-.5 4.8-4.7-.6" })),
    way < 0 ? "Anticlockwise" : "Clockwise");
}

function pilePanel(now) {
  const [top, ...earlier] = now.pile;
  if (!top) {
    const how = cameraIsLive(now) ? "Turn over the first card." : "Play, then tap who went out.";
    return h(".waiting", h(".empty-spot"), h("h2", name(now.dealer), " deals"), h("p", how));
  }
  return h(".pile",
    button([drawCard(top.card), !top.sure && h("span.doubt", "Not sure")], () => misread(top), "bare.top", { "aria-label": `Top card: ${title(top.card)}. Tap to correct it` }),
    h(".facts",
      h(`p.in-force.ink.${now.color ?? "black"}`, now.color ? colorWord(now.color) : "Colour?"),
      direction(now.direction),
      earlier.length > 0 && h("ol.recent", { "aria-label": "The last few plays" }, earlier.map((play) => h("li", drawCard(play.card))))));
}

function notices(now) {
  const { challengeable, unscored, top, turns } = now;
  const round = unscored.at(-1);
  const plainPlay = now.verdict === "legal" && now.pile[0]?.number === now.events; // the card on screen says it all
  const quiet = plainPlay && now.todo === "Play on.";
  return [
    challengeable
      ? h(".notice.four", h("strong", `${capital(title(top))}! `, turns?.takes ? [name(turns.takes.player), " takes "] : "Take ", challengeable.count), link("Challenge", "#challenge", "primary"))
      : top && !quiet && !(round && isWild(top)) && h(`p.notice.${now.challenge ? "ruled" : ""}`, h("span", !plainPlay && `${now.sentence} `, h("strong", now.todo))),
    isWild(top) && colorChips((color) => send({ event: "color", color }), now.color),
    now.queries.map((query) => h("p.notice", query)),
    round && !challengeable && h(".notice", h("strong", `Round ${round} has no points yet.`),
      link("Score it", `#score?round=${round}`, "primary"), button("Skip", () => send({ event: "no-score", round }))),
  ];
}

function controls(now) {
  const { turns, turn } = now;
  return [
    turns && h(".row",
      button("Drew", () => send({ event: "draw", player: turn }), "", { "aria-label": `Drew: ${turn}` }),
      button("UNO!", () => send({ event: "uno", player: turns.caller }), "primary", { "aria-label": `UNO! ${turns.caller}` }),
      button("Caught", () => send({ event: "catch", player: turns.playedBy }), "", { disabled: !turns.playedBy })),
    h(".row", undoButton(now), button("+ Card", tapInCard, "", { "aria-label": "Add a card" }), link("Plays", "#timeline"), link("Scores", "#sheet")),
  ];
}

export function play() {
  const stage = h("section.stage", { "aria-label": "The discard pile" });
  const [pile, notes, players, buttons] = [".centre", ".notices", "section.race", ".controls"].map((selector) => region(selector));
  stage.append(pile, notes);
  function update(now) {
    stage.className = `stage ${now.alarm ? "wrong" : now.color ?? ""}`;
    pile.show(now.alarm ?? [now.pile, now.color, now.direction, now.dealer, cameraIsLive(now)], () => (now.alarm ? alarmPanel(now) : pilePanel(now)));
    notes.show(now.events, () => !now.alarm && notices(now));
    players.show([now.players, now.hands, now.turn, now.turns, now.dealer, now.round, now.target, now.turns && now.pile[0]], () => race(now));
    buttons.show([now.undo, now.turns, now.turn], () => controls(now));
  }
  return { content: [stage, players, buttons], update };
}
