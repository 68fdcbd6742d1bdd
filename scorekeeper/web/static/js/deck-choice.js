// "Which deck?": a picture for each edition and preset. If the family has taught decks of the chosen edition, a second row
// shows which of them the camera reads. A special wild's name belongs to the cards that it was given with.

import { h, link, region } from "./dom.js";
import { howMuchIsKnown } from "./teach/faces.js";
import { drawnCover, taughtCover } from "./teach/pictures.js";
import { t } from "./words.js";

const UNTAUGHT = "none";

const isSet = (preset, choices) =>
  preset.edition === choices.edition && preset.hand_size === Number(choices.hand_size) && preset.rules.every((rule) => choices.rules.includes(rule));

/** Each option has a title, a text, an edition and a cover. A preset also has rules and a hand size. */
const optionsIn = (offer) => [...offer.editions.map((one) => ({ ...one, edition: one.value, rules: [] })), ...offer.presets];

const tile = (radio, cover, title) => h("label.choice", radio, cover, h("strong", h("bdi", title)));

function describe(deck, edition) {
  const isKnown = !deck.missing.length && !deck.given_up.length;
  const known = isKnown ? t("The camera knows it.") : `${howMuchIsKnown(deck)}.`;
  return `${t("Your own {deck} deck.", { deck: edition.title })} ${known}`;
}

/**
 * Writes into `choices` and calls `changed`. Call `follow` on it when something else has changed them.
 * `choices.picked` holds the cards that the family has picked on this screen, by edition. Otherwise the edition's usual deck is used.
 */
export function deckChoice(offer, choices, changed) {
  const options = optionsIn(offer);
  const chosen = () => offer.presets.find((preset) => isSet(preset, choices)) ?? options.find((option) => option.edition === choices.edition);
  const ownDecks = () => offer.taught.filter((deck) => deck.edition === choices.edition || (deck.id === choices.picked[choices.edition] && deck.editions.includes(choices.edition)));
  const ownerOfSpecial = () => (choices.taught && choices.taught !== UNTAUGHT ? choices.taught : choices.edition);
  const playedAsAnotherEdition = offer.taught.some((deck) => deck.id === choices.taught && deck.edition !== choices.edition);
  choices.picked ??= playedAsAnotherEdition ? { [choices.edition]: choices.taught } : {};
  choices.specials ??= {}; // by their owners

  /** Apply a change that may bring other cards, and let the special wild follow them. */
  function changeCards(change) {
    const wasUntaught = ownerOfSpecial() === choices.edition;
    const [editionBefore, specialBefore] = [choices.edition, choices.special];
    if (specialBefore.name || specialBefore.text || ownerOfSpecial() in choices.specials) choices.specials[ownerOfSpecial()] = specialBefore;
    change();
    const picked = choices.picked[choices.edition];
    const deck = picked === UNTAUGHT ? null : (ownDecks().find((one) => one.id === picked) ?? ownDecks().find((one) => one.usual));
    choices.taught = deck?.id ?? (ownDecks().length ? UNTAUGHT : undefined);
    // A family may name their wild first, and teach it afterwards.
    const isTheNamedWild = wasUntaught && editionBefore === choices.edition && deck?.faces.includes("wild-special") && !deck.special.name && !(deck.id in choices.specials);
    if (isTheNamedWild) [choices.specials[deck.id], choices.specials[choices.edition]] = [specialBefore, {}];
    choices.special = choices.specials[ownerOfSpecial()] ?? deck?.special ?? {};
  }

  function choose(option) {
    const before = chosen(); // a preset's rules leave with it
    changeCards(() => (choices.edition = option.edition));
    choices.rules = [...new Set([...choices.rules.filter((rule) => !before.rules.includes(rule)), ...option.rules])];
    choices.hand_size = option.hand_size ?? (before.hand_size ? offer.usual.hand_size : choices.hand_size);
    changed();
    if (ownDecks().length) cards.scrollIntoView({ block: "nearest" });
  }

  function whichCards(edition) {
    const radio = (id) => h("input", { type: "radio", name: "cards", checked: id === choices.taught, oninput: () => changed(changeCards(() => (choices.picked[choices.edition] = id))) });
    return h("fieldset", h("legend", t("Which cards are on the table?")), h(".decks",
      ownDecks().map((deck) => tile(radio(deck.id), taughtCover(deck), deck.name)),
      tile(radio(UNTAUGHT), drawnCover(edition.cover, edition.value), offer.need_teaching.includes(edition.value) ? t("Other cards") : t("Standard cards"))));
  }

  const radios = options.map((option) => h("input", { type: "radio", name: "deck", oninput: () => choose(option) }));
  const teach = link(t("Show it your deck"), "#shelf", "teach");
  const [cards, about] = [region(".which-cards"), region("p.hint")];
  const element = h("fieldset.which", h("legend", t("Which deck?")),
    h(".decks", options.map((option, i) => tile(radios[i], drawnCover(option.cover, option.edition), option.title)), teach),
    cards, about);
  element.follow = () => {
    const edition = offer.editions.find((one) => one.value === choices.edition);
    const deck = ownDecks().find((one) => one.id === choices.taught);
    const text = deck ? describe(deck, edition) : chosen().text;
    radios[options.indexOf(chosen())].checked = true;
    teach.href = `#shelf?edition=${choices.edition}&for=start`;
    cards.show([choices.edition, ownDecks().length], () => ownDecks().length > 0 && whichCards(edition));
    about.show(text, () => text);
  };
  /** Choose a taught deck, together with its edition. */
  element.pick = (deck) => changeCards(() => {
    choices.edition = deck.edition;
    choices.picked[deck.edition] = deck.id;
  });
  changeCards(() => {}); // decks may have been taught, chosen or deleted since these choices were made
  return element;
}
