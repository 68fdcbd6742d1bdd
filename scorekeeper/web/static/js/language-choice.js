// Choosing this screen's language.

import { h, menu } from "./dom.js";
import { languages, t } from "./words.js";

export function languageChoice() {
  const onchange = ({ target }) => location.assign(`/language?code=${target.value}`);
  // The globe is for someone who cannot read the label.
  return h(".language", { onchange }, menu(["🌐 ", t("Language")], "language", [["", t("As the browser")], ...languages.offered], languages.chosen ?? ""));
}
