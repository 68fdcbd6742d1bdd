// A round play by play, for settling disputes.

import { misread, putUnder, ruleKind, undoOf } from "../actions.js";
import { send, state } from "../api.js";
import { picture } from "../cards.js";
import { button, h, link, name } from "../dom.js";
import { eachEvent, loaded } from "../load.js";
import { replayButton } from "../replay.js";
import { putRight } from "../turns.js";
import { locale, t } from "../words.js";

const VERDICTS = { legal: t("OK"), illegal: t("Wrong"), unchecked: t("Not checked") };

function clock(at) {
  const time = new Date(at ?? NaN);
  return !Number.isNaN(time.getTime()) && h("time", { datetime: time.toISOString() }, time.toLocaleTimeString(locale), " ");
}

function whoButton(one, seen) {
  const { player, guess, swap } = one.who;
  const label = guess ? t("Who: perhaps {player}, {what}", { player, what: one.what }) : t("Who: {player}, {what}", { player, what: one.what });
  return button([name(player), guess && "?", swap && [" ⇄ ", name(swap)]], () => putRight(one, one.who, seen), `whose.${guess ? "unsure" : ""}`, { "aria-label": label });
}

function entry(one, seen) {
  return h(`li.panel.${one.undone ? "undone" : one.verdict}`,
    one.card && picture(one),
    h(".words",
      h("p", one.undone ? t("Undone: {what}.", { what: one.what }) : one.sentence),
      !one.undone && h("p.hint", clock(one.at), h("span.tag", VERDICTS[one.verdict]), " ", ruleKind(one), one.corrected && [", ", t("corrected")]),
      one.bluff && h("p.notice", one.bluff)),
    one.who && whoButton(one, seen),
    h(".row", replayButton(one), one.undone
      ? button(t("Restore"), () => send({ event: "undo", of: one.undoneBy }, seen), "", { "aria-label": t("Restore {what}", { what: one.what }) })
      : [
        one.card && button(t("Misread"), () => misread(one, seen), "", { "aria-label": t("Misread: {what}", { what: one.what }) }),
        one.played && button(t("+ Under"), () => putUnder(one, seen), "", { "aria-label": t("Add a card under the {card}", { card: one.what }) }),
        undoOf(one, seen),
      ]));
}

export function timeline(params) {
  const { game } = state;
  const round = Number(params.get("round")) || Math.max(1, state.round - (state.pile.length ? 0 : 1));
  const content = loaded(() => `timeline/${round}`, ({ plays, events }) => [
    h(".row",
      round > 1 && link(["‹ ", t("Round {round}", { round: round - 1 })], `#timeline?round=${round - 1}`),
      round < state.round && link([t("Round {round}", { round: round + 1 }), " ›"], `#timeline?round=${round + 1}`),
      round === state.round && state.pile.length > 1 && button(t("Take back the top card"), () => send({ event: "take-back" }, { game, events }))),
    plays.length ? h("ol.stack", plays.map((one) => entry(one, { game, events }))) : h("p.panel", t("Nothing has been played in this round yet.")),
    plays.some((one) => one.picture && !one.replay) && h("p.hint", t("Older replays are no longer kept.")),
  ], { version: (now) => [eachEvent(now), now.replays] });
  return { title: t("Plays in round {round}", { round }), content };
}
