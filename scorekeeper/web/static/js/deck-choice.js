// "Which deck?": a picture for each deck, each preset and each deck that the family has taught.

import { h, link, region } from "./dom.js";
import { drawnCover, taughtCover } from "./teach/pictures.js";
import { t } from "./words.js";

const isSet = (preset, choices) =>
  preset.edition === choices.edition && preset.hand_size === Number(choices.hand_size) && preset.rules.every((rule) => choices.rules.includes(rule));

function taughtOption(offer, deck) {
  const { title } = offer.editions.find((one) => one.value === deck.edition);
  const known = deck.missing.length ? t("The camera does not know {count} of its cards yet.", { count: deck.missing.length }) : t("The camera knows it.");
  const text = `${t("Your own {deck} deck.", { deck: title })} ${known}`;
  return { title: deck.name, text, edition: deck.edition, rules: [], taught: deck };
}

/** Each option has a title, a text, an edition, and a cover or a taught deck. A preset also has rules and a hand size. */
const optionsIn = (offer) =>
  [...offer.taught.map((deck) => taughtOption(offer, deck)), ...offer.editions.map((one) => ({ ...one, edition: one.value, rules: [] })), ...offer.presets];

/** Writes into `choices` and calls `changed`. Call `follow` on it when something else has changed them. */
export function deckChoice(offer, choices, changed) {
  const options = optionsIn(offer);
  const own = () => options.find(({ taught }) => taught && taught.id === choices.taught);
  const chosen = () => own() ?? offer.presets.find((preset) => isSet(preset, choices)) ?? options.find((option) => !option.taught && option.edition === choices.edition);
  if (!own()) choices.taught = undefined; // it has been deleted

  function choose(option) {
    const before = chosen(); // a preset's rules leave with it
    choices.edition = option.edition;
    choices.taught = option.taught?.id;
    choices.rules = [...new Set([...choices.rules.filter((rule) => !before.rules.includes(rule)), ...option.rules])];
    choices.hand_size = option.hand_size ?? (before.hand_size ? offer.usual.hand_size : choices.hand_size);
    changed();
  }

  const radios = options.map((option) => h("input", { type: "radio", name: "deck", oninput: () => choose(option) }));
  const teach = link(t("Show it your deck"), "#shelf", "teach");
  const about = region("p.hint");
  const element = h("fieldset.which", h("legend", t("Which deck?")),
    h(".decks", options.map((option, i) => h("label.choice",
      radios[i],
      option.taught ? taughtCover(option.taught) : drawnCover(option.cover, option.edition),
      h("strong", h("bdi", option.title)))), teach),
    about);
  element.follow = () => {
    radios[options.indexOf(chosen())].checked = true;
    teach.href = `#shelf?edition=${choices.edition}&for=start`;
    about.show(chosen().text, () => chosen().text);
  };
  element.follow();
  return element;
}
