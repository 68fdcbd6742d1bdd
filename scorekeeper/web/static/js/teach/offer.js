// The offer to learn a deck, made when the camera knows that it cannot read this one.

import { send } from "../api.js";
import { button, h, link } from "../dom.js";
import { t } from "../words.js";

let declinedIn = null; // a game

export const wantsALesson = (now) => ["untaught", "strange"].includes(now.camera.status);
export const whereToTeach = (now) => (now.taught?.why_again || (now.camera.status === "untaught" && now.taught?.id) ? `#teach?deck=${now.taught.id}` : "#shelf");
export const lessonLink = (now) => link(t("Show it your deck"), whereToTeach(now), "primary");

/** All that `deckNotice` depends on. */
export const offerFacts = (now) => [wantsALesson(now) && now.camera.advice, now.taught, declinedIn === now.game];

export function deckNotice(now, redraw) {
  const decline = () => {
    declinedIn = now.game;
    redraw();
  };
  if (now.taught?.lost) {
    return h(".notice.lesson", h("span", t("This game's deck was deleted, or is on another computer. Until you choose one, the camera accuses nobody.")),
      h(".row.nowrap", link(t("Choose"), "#shelf", "primary"), button(t("Standard cards"), () => send({ event: "change", taught: "none" }))));
  }
  const request = now.taught?.why_again ?? (wantsALesson(now) && now.camera.advice); // photos need the cards too, with no camera
  return request && declinedIn !== now.game && h(".notice.lesson", h("span", request), h(".row.nowrap", lessonLink(now), button(t("Not now"), decline)));
}

/** Whether the game in hand could be read with this deck. */
export const fitsTheGame = (deck, now) => Boolean(now.game) && !now.winners.length && deck.editions.includes(now.setup.edition);
