// Settling a challenge: by the table's word, or by a photo that nobody else sees.

import { change, newId, send, state } from "../api.js";
import { colorChips, colorWord } from "../cards.js";
import { colorOf, deck, ink, title } from "../deck.js";
import { button, fileButton, h, leaveFor, name, PHOTO, region } from "../dom.js";
import { cardCount, t, tc } from "../words.js";

export function challenge() {
  const panel = region("section.panel");
  const number = state.pile[0]?.number;
  let named = null;
  let note = "";

  async function judge(photo, color) {
    note = t("Reading the hand…");
    update(state);
    const answer = await change(`challenge?${new URLSearchParams({ color, game: state.game, of: number, id: newId() })}`, { body: photo });
    note = answer?.doubt ?? "";
    update(state);
  }

  function question(color, { accused, victim, holds }) {
    const wildCounts = state.setup.rules?.includes("wild-counts");
    const settle = (guilty) => () => send({ event: "challenge", guilty, color });
    const facts = () => ({ accused: accused ? name(accused) : tc("subject", "its player"), matching: colorOf(color).card, cards: holds === null ? t("the hand") : t("the {cards}", { cards: cardCount(holds) }) });
    return [
      accused && victim && h("p.lead", t("{victim} challenges {accused}.", { victim: name(victim), accused: name(accused) })),
      h("h2", t("The {colour} before was", { colour: deck().colorWord })),
      h("p.in-force.ink", ink(color), colorWord(color)),
      h("p.lead", wildCounts ? t("Does {accused} hold a {matching} or a wild?", facts()) : t("Does {accused} hold a {matching}?", facts())),
      h(".row", button(t("Yes: a bluff"), settle(true), "big.danger"), button(t("No: fair play"), settle(false), "big.primary")),
      h("p.hint", t("Or keep the hand secret: {accused} spreads {cards} out, with no other card in view, and takes a photo here or on a joined phone. Only the verdict is shown, and the photo is not kept.", facts())),
      fileButton(t("Photograph the hand"), PHOTO, (photo) => judge(photo, color)),
      h("p.lead", { role: "status" }, note),
    ];
  }

  function update(now) {
    if (!now.challengeable || now.pile[0].number !== number) return void (location.hash === "#challenge" && leaveFor(""));
    const color = now.challengeable.colorBefore ?? named;
    const choose = (chosen) => {
      named = chosen;
      update(state);
    };
    panel.show([color, note, now.challengeable], () => (color ? question(color, now.challengeable) : [h("h2", t("What was the {colour} before the {card}?", { colour: deck().colorWord, card: title(now.top) })), colorChips(choose)]));
  }

  return { title: t("Challenge"), content: panel, update };
}
