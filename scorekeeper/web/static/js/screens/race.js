// Everyone's race to the target. A player's tile is also the button for "went out".

import { correct } from "../actions.js";
import { openCount } from "../count/taps.js";
import { button, h } from "../dom.js";
import { fittedName } from "../names.js";

const STATUS = { "sitting-out": "Sits out", eliminated: "Out" };

/** With turns: one tap says who really played the top card, or who its player traded hands with. */
function sideButton({ turns, pile }, who) {
  if (!turns?.playedBy) return null;
  const played = turns.playedBy === who;
  const trade = turns.trade && !played;
  const label = trade ? `Traded hands with ${who}` : `Played by ${who}`;
  // A name that is tapped in afterwards says the turn was a guess, so it must not raise an alarm.
  const set = trade ? { swap: who } : { player: who, camera: true };
  return button(trade ? "Trade" : played ? "Played" : "Me", () => played || correct(pile[0].number, set), "side", { "aria-label": label, "aria-pressed": played });
}

function tile(now, player) {
  const { name: who, score, seat, status } = player;
  const cards = now.hands?.[who];
  const takes = now.turns?.takes?.player === who && now.turns.takes.count;
  const notes = [
    STATUS[status], now.turn === who && "Turn", takes && `Takes ${takes}`,
    cards !== undefined && `${cards} card${cards === 1 ? "" : "s"}`, now.dealer === who && "Dealer",
    player.partner && `with ${player.partner}`,
  ].filter(Boolean);
  const face = [
    h("span.who", fittedName(who, now.players), notes.length > 0 && h("small", notes.join(" · "))),
    h("span.score", score),
    h("span.track", { "--share": Math.max(0, Math.min(1, score / now.target)) }),
  ];
  const playing = status === "playing";
  return h(`li.seat-${seat % 10}.${now.turn === who ? "turn" : ""}`,
    playing
      ? button(face, () => openCount(now.round, { winner: seat }), "tile", { "aria-label": `${who} went out. ${[`${score} points`, ...notes].join(", ")}` })
      : h(".tile.resting", face),
    playing && sideButton(now, who));
}

export function race(now) {
  const players = now.players.filter((player) => player.status !== "gone");
  return [
    h("h2", h("span", now.turns?.trade ? "Who traded hands?" : "Tap who went out"), h("span.goal", `${now.ownCards ? "Limit" : "Goal"} ${now.target}`)),
    h(`ol.scrolls.${players.length > 4 ? "crowd" : "few"}`, players.map((player) => tile(now, player))),
  ];
}
