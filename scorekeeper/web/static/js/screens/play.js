// The one screen that stays up during play.

import { addCard, askForDiscards, correct, howMany, misread, putUnder, ruleKind, undoButton } from "../actions.js";
import { send, state } from "../api.js";
import { colorChips, colorWord, picture, sideName } from "../cards.js";
import { deck, ink, isWild, sideInPlay, title } from "../deck.js";
import { drawCard } from "../drawing.js";
import { openCount, playOn } from "../count/taps.js";
import { ask, button, h, link, name, region } from "../dom.js";
import { moment, momentFacts } from "../moment.js";
import { fittedName } from "../names.js";
import { pad, padFacts } from "../pad.js";
import { replayButton } from "../replay.js";
import { measureRoom } from "../room.js";
import { deckNotice, offerFacts } from "../teach/offer.js";
import { putRight } from "../turns.js";
import { race } from "./race.js";
import { capital, t, tc } from "../words.js";

const MOST_DRAWN = 24; // at one go; the button stays for more

function alarmPanel({ alarm, pile }) {
  const [wrong] = alarm.cards;
  const compared = alarm.cards.map((play, i) => h("figure",
    h(".frame", picture(play)),
    h("figcaption", i ? t("on {card}", { card: title(play.card) }) : title(play.card)),
    button(t("Misread"), () => misread(play), "", { "aria-label": t("Misread: it is not a {card}", { card: title(play.card) }) })));
  async function otherColor() {
    const seen = state;
    const color = await ask(t("Which {colour} was named?", { colour: deck().colorWord }), (answer) => colorChips(answer, alarm.namedColor.color));
    if (color) correct(alarm.namedColor.number, { color }, seen);
  }
  function mistake() {
    if (alarm.who) return button(t("Not so"), () => putRight(wrong, alarm.who), "", { "aria-label": t("Not so: another player, or something was missed") });
    if (alarm.namedColor) return button(t("Other {colour}", { colour: deck().colorWord }), otherColor);
    return wrong.played && button(t("Missed one"), () => putUnder(wrong), "", { "aria-label": t("Missed one: add a card under it") });
  }
  return h(".alarm",
    h(".words", { role: "alert" }, h("h2", alarm.sentence), h("p", alarm.todo, " ", h("span.tag", ruleKind(alarm)))),
    h(".compared", compared),
    h(".row",
      replayButton(wrong),
      wrong.played && pile.length > 0 && button(t("Taken back"), () => send({ event: "take-back" })),
      button(t("Let it stay"), () => correct(alarm.number, { allowed: true })),
      mistake()));
}

function direction(way) {
  return h(`.direction.${way < 0 ? "back" : ""}`,
    h("svg.stroke", { viewBox: "0 0 24 24", "aria-hidden": true }, h("path", { d: "M20 12a8 8 0 1 1-3-6.2M18 1.5l-.5 4.8-4.7-.6" })),
    way < 0 ? t("Anticlockwise") : t("Clockwise"));
}

function pilePanel(now) {
  const [top, ...earlier] = now.pile;
  if (!top && !(now.camera.shows && deck().refereed)) return pad(now);
  if (!top) {
    return h(".waiting", h(".empty-spot"), h("h2", t("{player} deals", { player: name(now.dealer) })), h("p", t("Turn over the first card.")));
  }
  if (now.turnUp) {
    return h(".pile",
      button(t("Which card came up?"), addCard, "turn-up.primary"),
      h(".facts", h("p.in-force.ink", ink(), sideName(sideInPlay())), direction(now.direction),
        button(drawCard(top.card), () => misread(state.pile[0]), "bare.recent", { "aria-label": t("Last card: {card}. Tap to correct it", { card: title(top.card) }) })));
  }
  return h(".pile",
    button([drawCard(top.card), !top.sure && h("span.doubt", t("Not sure"))], () => misread(state.pile[0]), "bare.top", { "aria-label": t("Top card: {card}. Tap to correct it", { card: title(top.card) }) }),
    h(".facts",
      h("p.in-force.ink", ink(now.color), now.color ? colorWord(now.color) : capital(t("{colour}?", { colour: deck().colorWord }))),
      direction(now.direction),
      earlier.length > 0 && h("ol.recent", { "aria-label": t("The last few plays") }, earlier.map((play) => h("li", drawCard(play.card))))));
}

/** The camera thinks that the round is over, but is not sure. */
function endQuestion({ counts, players, round }) {
  const count = counts.find((one) => one.asking && one.round === round);
  if (!count) return null;
  const winner = players.find((player) => player.seat === count.winner);
  return h(".notice.lead", { role: "alert" },
    h("strong", winner ? t("Did {player} go out?", { player: name(winner.name) }) : t("Did someone go out?")),
    button(t("Yes"), () => openCount(round, { winner: count.winner }), "primary"),
    button(t("No"), () => playOn(round)));
}

function roundNotice({ counts, unscored, turns, players, round: current }) {
  const count = counts.find((one) => one.unsaved);
  if (count) {
    const words = count.editing ? t("The change to round {round} is not saved yet.", { round: count.round }) : t("Round {round} is being counted.", { round: count.round });
    return h(".notice", h("span", h("strong", words), " ", count.outcome), link(t("Go on"), `#score?round=${count.round}`, "primary"));
  }
  const winner = players.find((player) => player.seat === turns?.wentOut);
  if (winner) {
    return h(".notice", h("strong", turns.lastOneLeft ? t("{player} is the last one left.", { player: name(winner.name) }) : t("{player} went out.", { player: name(winner.name) })),
      button(tc("verb", "Count"), () => openCount(current, { winner: winner.seat }), "primary"),
      !turns.lastOneLeft && button(t("Not yet"), () => send({ event: "holds", player: winner.name })));
  }
  const round = unscored.at(-1);
  return round && h(".notice", h("strong", t("Round {round} has no points yet.", { round })),
    button(t("Score it"), () => openCount(round), "primary"), button(tc("verb", "Skip"), () => send({ event: "no-score", round })));
}

function penalty({ challengeable, turns, stack }) {
  const facts = { victim: turns?.takes && name(turns.takes.player), colour: deck().colorWord, count: challengeable.count };
  if (challengeable.until) return facts.victim ? t("{victim} draws until the {colour} comes", facts) : t("Draw until the {colour} comes", facts);
  if (stack?.otherwise) return facts.victim ? t("{victim} takes {count} if stacked", facts) : t("Take {count} if stacked", facts);
  return facts.victim ? t("{victim} takes {count}", facts) : t("Take {count}", facts);
}

function notices(now, redraw) {
  const { challengeable, top, turns } = now;
  const question = endQuestion(now);
  const pending = question ?? (!challengeable && roundNotice(now));
  // There is room for two things beside the colours, and a verdict comes first.
  const said = now.notices.filter((notice) => notice.decided || !(pending && isWild(top)));
  return [
    challengeable && h(".notice.four", h("strong", capital(t("{card}!", { card: title(top) })), " ", penalty(now)), link(tc("verb", "Challenge"), "#challenge", "primary")),
    said.map((notice) => h(`p.notice.${notice.decided ? "ruled" : ""}`, h("span", notice.sentence, " ", h("strong", notice.todo)))),
    turns?.reminders.map(({ sentence, number }) => h(".notice", h("strong", sentence), button(tc("cards", "Taken"), () => correct(number, { untaken: false }), "", { "aria-label": `${tc("cards", "Taken")}. ${sentence}` }))),
    now.revealed.map((sentence) => h("p.notice.ruled", h("strong", sentence))),
    isWild(top) && colorChips((color) => send({ event: "color", color }), now.color),
    now.queries.map((query) => h("p.notice", query)),
    pending || (!challengeable && !isWild(top) && said.length < 2 && deckNotice(now, () => redraw(state))),
  ];
}

async function drewUntil(player) {
  const seen = state;
  const count = await howMany(t("How many cards did {player} draw?", { player }), 1, MOST_DRAWN, t("Leave out any that are counted already, such as the 2 for a wrong challenge."));
  if (count) await send({ event: "draw", player, count }, seen);
}

async function discarded() {
  const seen = state;
  const count = await askForDiscards(seen.turns.laid.card, seen);
  if (count !== undefined) await correct(seen.turns.laid.number, { count }, seen);
}

function controls(now) {
  const { turns, stack } = now;
  const whose = (word, label, player, onclick, kind = "") =>
    button([h("span", word), h("small", fittedName(player, now.players))], onclick, `named.${kind}`, { "aria-label": `${label} ${player}` });
  const named = (word, label, event, player, kind) => whose(word, label, player, () => send({ event, player }), kind);
  // A camera sees the draws, though not how many cards each brings. Each tile's choices still have the button.
  const drawers = turns && !now.alarm?.turn ? turns.drawers.filter(({ until }) => until || !now.camera.shows) : [];
  function drawer({ player, owes, until }) {
    if (until) return whose(t("Drew…"), t("Drew how many:"), player, () => drewUntil(player), now.doubtful.includes(player) ? "primary" : "");
    return owes ? named(t("Took one"), t("Took one of the penalty:"), "draw", player) : named(t("Drew"), t("Drew:"), "draw", player);
  }
  return [
    h(`.row.calls.${turns ? "kept" : ""}`,
      drawers.map(drawer),
      turns?.discards && whose(t("Under it…"), t("Discarded how many:"), turns.playedBy, discarded, "primary"),
      turns?.callers.map((player) => named("UNO!", "UNO!", "uno", player, "primary")),
      turns?.catchable && named(t("Caught"), t("Caught:"), "catch", turns.catchable),
      stack?.otherwise && button(t("Not stacked: {count}", { count: stack.otherwise }), () => correct(stack.number, { stacked: false })),
      stack?.open && button(t("Cards taken"), () => send({ event: "draw" }))),
    h(".row", undoButton(now), deck().refereed && [button(t("+ Card"), addCard, "", { "aria-label": t("Add a card") }), link(t("Plays"), "#timeline")], link(t("Scores"), "#sheet")),
  ];
}

export function play() {
  const stage = h("section.stage", { "aria-label": t("The discard pile") });
  const [pile, notes, players, buttons] = [".centre", ".notices", "section.race", ".controls"].map((selector) => region(selector));
  stage.append(pile, notes);
  measureRoom(pile);
  function update(now) {
    stage.className = `stage ${now.alarm?.who ? "gentle" : now.alarm ? "wrong" : ""}`;
    stage.style.setProperty("--ink", now.color ? ink(now.color)["--ink"] : "");
    const drawn = now.pile.map(({ card, number, sure }) => [card, number, sure]); // its replay, a moment later, must not make a card land again
    pile.show(now.alarm ?? [drawn, now.turnUp, now.setup.special, now.color, now.direction, now.camera.shows, !now.pile.length && padFacts(now), momentFacts()], () => (now.alarm ? alarmPanel(now) : moment() ?? pilePanel(now)));
    notes.show([now.events, now.counts.map((count) => [count.round, count.unsaved, count.outcome, count.asking, count.winner]), offerFacts(now)], () => !now.alarm && notices(now, update));
    players.show([now.players, now.knocked_out, now.hands, now.doubtful, now.turn, now.turn_in_doubt, now.alarm?.turn, now.turns, now.dealer, now.round, now.target, now.turns && now.pile[0]], () => race(now));
    buttons.show([now.undo, now.doubtful, now.turns, now.stack, now.players, now.alarm?.turn, now.camera.shows], () => controls(now));
  }
  return { content: [stage, players, buttons], update };
}
