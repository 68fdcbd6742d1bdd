// "Which deck?": a picture for each deck and each preset.

import { deckNamed } from "./deck.js";
import { h, region } from "./dom.js";
import { drawCard } from "./drawing.js";

const isSet = (preset, choices) =>
  preset.edition === choices.edition && preset.hand_size === Number(choices.hand_size) && preset.rules.every((rule) => choices.rules.includes(rule));

/** Each option has a title, a text, the cards of its cover and an edition. A preset also has rules and a hand size. */
const optionsIn = (offer) => [...offer.editions.map((one) => ({ ...one, edition: one.value, rules: [] })), ...offer.presets];

/** Writes into `choices` and calls `changed`. Call `follow` on it when something else has changed them. */
export function deckChoice(offer, choices, changed) {
  const options = optionsIn(offer);
  const chosen = () => offer.presets.find((preset) => isSet(preset, choices)) ?? options.find((option) => option.edition === choices.edition);

  function choose(option) {
    const before = chosen(); // a preset's rules leave with it
    choices.edition = option.edition;
    choices.rules = [...new Set([...choices.rules.filter((rule) => !before.rules.includes(rule)), ...option.rules])];
    choices.hand_size = option.hand_size ?? (before.hand_size ? offer.usual.hand_size : choices.hand_size);
    changed();
  }

  const radios = options.map((option) => h("input", { type: "radio", name: "deck", oninput: () => choose(option) }));
  const about = region("p.hint");
  const element = h("fieldset.which", h("legend", "Which deck?"),
    h(".decks", options.map((option, i) => h("label.choice",
      radios[i],
      h("span.fan", { "aria-hidden": true }, option.cover.map((card) => drawCard(card, deckNamed(option.edition)))),
      h("strong", option.title)))),
    about);
  element.follow = () => {
    radios[options.indexOf(chosen())].checked = true;
    about.show(chosen().text, () => chosen().text);
  };
  element.follow();
  return element;
}
