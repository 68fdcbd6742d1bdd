// Everyone's race to the target. A player's tile is also the button for "went out".

import { correct } from "../actions.js";
import { openCount } from "../count/taps.js";
import { button, h } from "../dom.js";
import { animalOf, inColor } from "../looks.js";
import { fittedName } from "../names.js";
import { handChoices, playedBy } from "../turns.js";
import { cardCount, pointCount, t, tn } from "../words.js";

const STATUS = { "sitting-out": t("Sits out"), eliminated: t("Out") };

/** With turns: one tap says who really played the top card, or who its player traded hands with. */
function whoButton({ turns }, who) {
  if (!turns?.playedBy || (turns.seen && !turns.trade)) return null;
  const played = turns.playedBy === who && !turns.guess;
  const trade = turns.trade && !played && !turns.guess;
  if (trade && !turns.tradePartners.includes(who)) return null;
  const label = trade ? t("Traded hands with {player}", { player: who }) : t("Played by {player}", { player: who });
  const say = () => (trade ? correct(turns.laid.number, { swap: who }) : played || playedBy(turns.laid.number, who));
  return button(trade ? t("Trade") : played ? t("Played") : turns.playedBy === who ? t("Me?") : t("Me"), say, "side.me", { "aria-label": label, "aria-pressed": played });
}

function handButton({ hands, doubtful, turns }, who) {
  const held = hands?.[who] ?? turns?.knockedOut[who];
  if (held === undefined) return null;
  const unsure = doubtful.includes(who);
  const facts = { player: who, cards: cardCount(held) };
  const uno = turns.uno.includes(who);
  return button([h("strong", held, unsure && "?"), uno ? "UNO" : tn("card", "cards", held)], () => handChoices(who), `side.hand.${unsure ? "unsure" : uno ? "uno" : ""}`,
    { "aria-label": unsure ? t("{player} may hold {cards}. Change", facts) : t("{player} holds {cards}. Change", facts) });
}

function tile(now, player) {
  const { name: who, score, seat, status } = player;
  const cards = now.hands?.[who];
  const takes = now.turns?.takes?.player === who && now.turns.takes.count;
  const turn = now.alarm?.turn ?? now.turn; // as the alarm says it, while a card out of turn lies on the pile
  const unsure = now.turn_in_doubt && !now.alarm?.turn;
  const notes = [
    STATUS[status], now.knocked_out.includes(who) && t("Knocked out"), now.turns?.uno.includes(who) && "UNO", turn === who && (unsure ? t("Turn?") : t("Turn")), takes && t("Takes {count}", { count: takes }),
    now.dealer === who && t("Dealer"), player.partner && t("with {name}", { name: player.partner }),
  ].filter(Boolean);
  // For where the button that shows the count has had to make room.
  const held = cards !== undefined && h("span.held", cardCount(cards), now.doubtful.includes(who) && "?", notes.length > 0 && " · ");
  const face = [
    animalOf(player),
    h("span.who", fittedName(who, now.players), (held || notes.length > 0) && h("small", held, notes.join(" · "))),
    h("span.score", score),
    h("span.track", { "--share": Math.max(0, Math.min(1, score / now.target)) }),
  ];
  const playing = status === "playing";
  return h(`li.${turn !== who ? "" : unsure ? "maybe-turn" : "turn"}`, inColor(player),
    playing
      ? button(face, () => openCount(now.round, { winner: seat }), "tile", { "aria-label": `${t("{player} went out.", { player: who })} ${[pointCount(score), ...notes].join(", ")}` })
      : h(".tile.resting", face),
    playing && [handButton(now, who), whoButton(now, who)]);
}

export function race(now) {
  const players = now.players.filter((player) => player.status !== "gone");
  const question = now.turns?.guess ? t("Who played that? Tap Me") : now.turns?.trade && t("Who traded hands?");
  return [
    h("h2", h("span", question || t("Tap who went out")), h("span.goal", now.ownCards ? t("Limit {target}", { target: now.target }) : t("Goal {target}", { target: now.target }))),
    h(`ol.scrolls.${players.length > 4 ? "crowd" : "few"}.${question ? "asks" : ""}`, players.map((player) => tile(now, player))),
  ];
}
